package recall

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"hookctl/internal/prose"
)

// excerptSize is about how many characters of a message a passage shows.
const excerptSize = 300

// excerpt is the part of a text around the query's words, on one line. Each gap is marked.
func (q Query) excerpt(text string) string {
	text = prose.Line(text)
	characters := []rune(text)
	if len(characters) <= excerptSize {
		return text
	}
	m, found := q.match(text)
	if !found { // The words were in a secret.
		m.closest = []place{{}}
	}
	centres := characterOffsets(text, m.closest)
	// The widest margin around the words that fits.
	margin := excerptSize
	for margin > 0 && sizeOf(around(centres, margin, len(characters))) > excerptSize {
		margin--
	}
	var out strings.Builder
	end := 0
	for _, part := range around(centres, margin, len(characters)) {
		part = part.toWholeWords(characters)
		if part.from > end {
			out.WriteString(" … ")
		}
		out.WriteString(string(characters[max(part.from, end):part.to]))
		end = part.to
	}
	if end < len(characters) {
		out.WriteString(" …")
	}
	return strings.TrimSpace(out.String())
}

// characterOffsets turns places in fold(text) into counts of characters in text.
func characterOffsets(text string, places []place) (offsets []int) {
	folded, characters := 0, 0
	for _, p := range places {
		for folded < p.at && text != "" {
			if len(text) > 1 && max(text[0], text[1]) < utf8.RuneSelf { // Plain ASCII keeps its size.
				folded, characters, text = folded+1, characters+1, text[1:]
				continue
			}
			segment := text[:max(1, norm.NFKC.NextBoundaryInString(text, true))]
			folded, characters = folded+len(fold(segment)), characters+len([]rune(segment))
			text = text[len(segment):]
		}
		offsets = append(offsets, characters)
	}
	return offsets
}

// part is a range of characters.
type part struct{ from, to int }

// around gives the ranges within a margin of the centres, which are in order, joined where they touch.
func around(centres []int, margin, size int) (parts []part) {
	for _, centre := range centres {
		next := part{max(0, centre-margin), min(size, centre+margin)}
		if last := len(parts) - 1; last >= 0 && next.from <= parts[last].to {
			parts[last].to = next.to
		} else {
			parts = append(parts, next)
		}
	}
	return parts
}

func sizeOf(parts []part) (size int) {
	for _, p := range parts {
		size += p.to - p.from
	}
	return size
}

// toWholeWords widens a part to the nearest spaces, if there are some nearby.
func (p part) toWholeWords(text []rune) part {
	const reach = 15
	for from := p.from; from >= max(0, p.from-reach); from-- {
		if from == 0 || unicode.IsSpace(text[from-1]) {
			p.from = from
			break
		}
	}
	for to := p.to; to <= min(len(text), p.to+reach); to++ {
		if to == len(text) || unicode.IsSpace(text[to]) {
			p.to = to
			break
		}
	}
	return p
}
