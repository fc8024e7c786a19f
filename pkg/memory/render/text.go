package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hookctl/internal/prose"
)

// quote marks every line, so that no heading or fence in a text is one of the file's.
func quote(text string) string {
	if text == "" {
		return ""
	}
	var quoted strings.Builder
	for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		quoted.WriteString(strings.TrimRight("> "+line, " ") + "\n")
	}
	return quoted.String()
}

// quoteWithin quotes a text in at most limit bytes, and shortens it as far as that takes.
func quoteWithin(text string, limit int) string {
	for size := limit; size > 0; {
		quoted := quote(prose.Abridge(text, size))
		if len(quoted) <= limit {
			return quoted
		}
		size = min(size, len(text)) * limit / (len(quoted) + 1)
	}
	return ""
}

// inline quotes a text within a line.
func inline(text string) string { return "“" + prose.Line(text) + "”" }

// code is a one-line text as a code span.
func code(text string) string {
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	fence := "``"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + " " + text + " " + fence
}

// section returns its text in at most limit bytes.
type section func(limit int) string

// share joins sections within a limit. Each has an equal share, and what a small
// one leaves goes to the larger ones, so that none can crowd out another.
func share(limit int, sections ...section) string {
	texts, order := make([]string, len(sections)), make([]int, len(sections))
	for i, within := range sections {
		texts[i], order[i] = within(limit), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(texts[a]), len(texts[b])) })
	for done, i := range order {
		if fair := max(0, limit/(len(sections)-done)); len(texts[i]) > fair {
			texts[i] = sections[i](fair)
		}
		limit -= len(texts[i])
	}
	return strings.Join(texts, "")
}

// titled puts a title over a text, unless that is empty.
func titled(title, text string) string {
	if text == "" {
		return ""
	}
	return title + text
}

// latest is a section that lists one-line items under a title, and leaves out the oldest if it must.
func latest(title string, items []string) section {
	return func(limit int) string {
		newestFirst := slices.Clone(items)
		slices.Reverse(newestFirst)
		lines := slices.Collect(strings.Lines(list(newestFirst, limit-len(title))))
		slices.Reverse(lines)
		return titled(title, strings.Join(lines, ""))
	}
}

// shortestItem is as far as list shortens an item.
const shortestItem = 80

// list makes bullets of one-line items. It shortens the longest until they fit,
// and leaves out the last ones only when all are as short as is still useful.
func list(items []string, limit int) string {
	const roomForNote = 30
	size := func(width int) (total int) {
		for _, item := range items {
			total += min(len(item), width) + len("- \n")
		}
		return total
	}
	width := max(limit, shortestItem)
	for width > shortestItem && size(width) > limit {
		width = max(shortestItem, width*7/8)
	}
	if size(width) > limit {
		limit -= roomForNote
	}
	var text strings.Builder
	for i, item := range items {
		line := "- " + prose.Start(item, width) + "\n"
		if text.Len()+len(line) > limit {
			return text.String() + fmt.Sprintf("- (%d more not shown)\n", len(items)-i)
		}
		text.WriteString(line)
	}
	return text.String()
}
