package strs

import (
	"strings"
	"unsafe"
)

// Needle is a text to look for in much code or prose. A search stops at each byte that is like
// the first one sought, so this one goes by its rarest byte, which is several times faster.
type Needle struct {
	text string
	rare int
}

// commonBytes are those of code and prose, the commonest first.
const commonBytes = " \t\netasrinoclpdum.h,f/g-()b1v0y\"2w_k:=x"

// NeedleOf prepares the search for a text that is not empty.
func NeedleOf(text string) Needle {
	best, bestRank := 0, -1
	for i := range len(text) {
		rank := strings.IndexByte(commonBytes, text[i])
		if rank < 0 {
			return Needle{text, i}
		}
		if rank > bestRank {
			best, bestRank = i, rank
		}
	}
	return Needle{text, best}
}

// In is strings.Contains.
func (n Needle) In(text string) bool { return n.Index(text) >= 0 }

// InBytes is bytes.Contains.
func (n Needle) InBytes(text []byte) bool {
	return n.In(unsafe.String(unsafe.SliceData(text), len(text)))
}

// Cut is strings.Cut.
func (n Needle) Cut(text string) (before, after string, found bool) {
	if i := n.Index(text); i >= 0 {
		return text[:i], text[i+len(n.text):], true
	}
	return text, "", false
}

// Index is strings.Index.
func (n Needle) Index(text string) int {
	const freeTries, bytesPerTry = 8, 16
	last := len(text) - len(n.text)
	for start, tries := 0, 0; start <= last; start, tries = start+1, tries+1 {
		if tries > freeTries+start/bytesPerTry { // In this text the byte is not rare.
			if i := strings.Index(text[start:], n.text); i >= 0 {
				return start + i
			}
			break
		}
		skipped := strings.IndexByte(text[start+n.rare:last+n.rare+1], n.text[n.rare])
		if skipped < 0 {
			break
		}
		if start += skipped; strings.HasPrefix(text[start:], n.text) {
			return start
		}
	}
	return -1
}
