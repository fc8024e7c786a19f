package filter

import (
	"cmp"
	"slices"
	"strings"

	"hookctl/pkg/filter/page"
)

// surprises are the lines that break a habit of the text, the most surprising first.
// The text is read from both ends, since a habit shows only after a while.
func (o outline) surprises(skip []bool) (things []thing) {
	const leastSurprise = 2 // Less is often only a slow request.
	degrees := make([]int, len(o.lines))
	reader := new(page.Reader)
	for i, line := range o.lines {
		degrees[i] = reader.Surprise(line.Text())
	}
	*reader = page.Reader{}
	for i, line := range slices.Backward(o.lines) {
		degrees[i] = max(degrees[i], reader.Surprise(line.Text()))
	}
	lines := o.where(func(i int) bool { return degrees[i] >= leastSurprise && !skip[i] })
	slices.SortStableFunc(lines, func(a, b thing) int { return cmp.Compare(degrees[b.start], degrees[a.start]) })
	for _, line := range lines {
		things = append(things, line, o.recordOf(line.start))
	}
	return things
}

// recordOf is the small indented block in which a line is a field, or else the line.
func (o outline) recordOf(i int) thing {
	const mostFields = 16
	parent := o.parents[i]
	if parent < 0 || i-parent > mostFields {
		return oneLine(i)
	}
	end := parent + 1
	for end < min(len(o.lines), parent+mostFields+1) && o.parents[end] >= parent {
		end++
	}
	if end <= i || end-parent > mostFields {
		return oneLine(i)
	}
	return thing{parent, end}
}

// exceptions are all the lines that have a rare word in a place where the others have a
// common one. They are the headings of records, or the few rows with another verdict.
func (o outline) exceptions(skip []bool, wordOf func(text string) uint64) (things []thing) {
	words, counts := make([]uint64, len(o.lines)), make(map[uint64]int)
	for i, line := range o.lines {
		words[i] = wordOf(line.Text())
		counts[words[i]]++
	}
	// Exceptions are at most a tenth of the lines. If more are rare, only the rarer ones count.
	const leastFew = 8
	for few := min(largestMinority, len(o.lines)/20); ; few /= 2 {
		things = o.where(func(i int) bool { return !skip[i] && counts[words[i]] <= few })
		if len(things) <= len(o.lines)/10 {
			break
		}
		if few < leastFew {
			return nil
		}
	}
	slices.SortStableFunc(things, func(a, b thing) int {
		return cmp.Compare(counts[words[a.start]], counts[words[b.start]])
	})
	return things
}

func firstWord(text string) uint64 {
	for word := range wordHashes(text) {
		return word
	}
	return 0
}

func lastWord(text string) uint64 { return firstWord(text[strings.LastIndexAny(text, " \t,|")+1:]) }
