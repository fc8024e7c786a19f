package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hookctl/internal/prose"
)

// part words something in at most limit bytes.
type part func(limit int) string

func fixed(text string) part { return func(int) string { return text } }

// share joins parts within a limit. Each has an equal share, and what a small
// one leaves goes to the larger ones, so that none can crowd out another.
func share(limit int, parts ...part) string {
	texts, order := make([]string, len(parts)), make([]int, len(parts))
	for i, word := range parts {
		texts[i], order[i] = word(limit), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(texts[a]), len(texts[b])) })
	for done, i := range order {
		if fair := max(0, limit/(len(parts)-done)); len(texts[i]) > fair {
			texts[i] = parts[i](fair)
		}
		limit -= len(texts[i])
	}
	return strings.Join(texts, "")
}

// titled puts a title over a part, unless that is empty.
func titled(title string, body part) part {
	return func(limit int) string {
		if text := body(limit - len(title)); text != "" {
			return title + text
		}
		return ""
	}
}

// list makes bullets of one-line items. It shortens the longest until they fit,
// and leaves out the last ones only when all are as short as is still useful.
func list(items []string, limit int) string {
	const shortest, roomForNote = 80, 30
	size := func(width int) (total int) {
		for _, item := range items {
			total += min(len(item), width) + len("- \n")
		}
		return total
	}
	width := max(limit, shortest)
	for width > shortest && size(width) > limit {
		width = max(shortest, width*7/8)
	}
	if size(width) > limit {
		limit -= roomForNote
	}
	var text strings.Builder
	for i, item := range items {
		line := "- " + prose.Start(item, width) + "\n"
		if text.Len()+len(line) > limit {
			return text.String() + omitted(len(items)-i)
		}
		text.WriteString(line)
	}
	return text.String()
}

func omitted(items int) string { return fmt.Sprintf("- (%d more not shown)\n", items) }

// tokens estimates on the high side what a text costs in a Read call, which
// numbers its lines. Digits, punctuation and other scripts cost more than prose.
func tokens(text string) int {
	tenths := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == ' ' || c >= 'a' && c <= 'z':
			tenths += 3
		case c == '\n':
			tenths += 30
		case c >= 0x80:
			tenths += 5
		default:
			tenths += 8
		}
	}
	return tenths / 10
}
