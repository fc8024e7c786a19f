package replay

import (
	"bytes"
	"slices"
	"strings"

	"hookctl/pkg/conversation"
)

// needle is a text to look for in megabytes of conversation. A search stops at each byte that is
// like the first one sought, so this one goes by its rarest byte, which is several times faster.
type needle struct {
	text string
	rare int
}

// commonBytes are those of code and prose, the commonest first.
const commonBytes = " etasrinoclpdum.h,f/g-()b1v0y\"2w_k:=x"

func needleOf(text string) needle {
	best, bestRank := 0, -1
	for i := range len(text) {
		rank := strings.IndexByte(commonBytes, text[i])
		if rank < 0 {
			return needle{text, i}
		}
		if rank > bestRank {
			best, bestRank = i, rank
		}
	}
	return needle{text, best}
}

func (n needle) in(text string) bool { return occurs(n, text, strings.IndexByte) }

// inView looks at the newest messages first, where most of what the agent uses comes from.
func (n needle) inView(view []conversation.Message) bool {
	for i := range slices.Backward(view) {
		for j := range view[i].Blocks {
			if block := &view[i].Blocks[j]; n.in(block.Text) || occurs(n, block.Input, bytes.IndexByte) {
				return true
			}
		}
	}
	return false
}

func occurs[Text string | []byte](n needle, text Text, indexByte func(Text, byte) int) bool {
	for len(text) >= len(n.text) {
		start := indexByte(text[n.rare:], n.text[n.rare])
		if start < 0 || start+len(n.text) > len(text) {
			return false
		}
		if string(text[start:start+len(n.text)]) == n.text {
			return true
		}
		text = text[start+1:]
	}
	return false
}
