package prose

import (
	"sort"
	"strings"
)

// shortestPassage is the least that Abridge leaves of a passage. Below it, many scraps read worse than two ends.
const shortestPassage = 160

// Abridge shortens a message that may hold pastes, and keeps the words around them. It cuts the middle
// out of the longest passages first, so a sentence between two logs stays whole. A passage is a paragraph
// or a fenced block. If there are too many for that, it keeps the two ends of the message.
func Abridge(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	parts := passages(text)
	size := func(width int) (total int) {
		for _, part := range parts {
			total += min(len(part), width)
		}
		return total
	}
	width := sort.Search(limit+1, func(width int) bool { return size(width) > limit }) - 1
	if width < shortestPassage {
		return Ends(text, limit)
	}
	var short strings.Builder
	for _, part := range parts {
		short.WriteString(Ends(part, width))
	}
	return short.String()
}

// passages splits a text after each blank line that is outside a fence, and around each fenced block.
func passages(text string) (parts []string) {
	start, at, fenced := 0, 0, false
	cut := func() { parts, start = append(parts, text[start:at]), at }
	for line := range strings.Lines(text) {
		bare := strings.TrimSpace(line)
		isFence := strings.HasPrefix(bare, "```") && strings.LastIndex(bare, "```") < len("```")
		if isFence && !fenced {
			cut()
		}
		at += len(line)
		fenced = fenced != isFence
		if !fenced && (isFence || bare == "") {
			cut()
		}
	}
	cut()
	return parts
}
