package shape

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// logs keeps the first of many log lines of one template, with a count. Warnings and failures all stay.
func logs(lines []*page.Line, c *Context) {
	const fewest, lastLines = 8, 2 // The end of a log tells the present state.
	if !c.Aggressive || c.Intent.Has(intent.Capped) {
		return
	}
	var templates groupsOf[uint64, *page.Line]
	for _, line := range lines[:max(0, len(lines)-lastLines)] {
		if _, end := page.Clock(line.Text()); end > 0 && line.Level() == page.Plain && !line.Reported() {
			templates.add(page.Template(line.Text()), line)
		}
	}
	for _, template := range templates.all {
		var variants groupsOf[uint64, *page.Line]
		for i, variant := range page.Variants(template) {
			variants.add(variant, template[i])
		}
		for _, group := range variants.all {
			if len(group) >= fewest {
				omitAll(group[1:], "like earlier ones")
				group[0].Annotate(" [" + strconv.Itoa(len(group)) + " like this]")
			}
		}
	}
}

// longLines clips minified code, encoded data and other long lines with hardly a space.
func longLines(lines []*page.Line, c *Context) {
	const kept, unreadable = 1000, 16_000 // bytes. No client has room for a line past the second.
	for _, line := range lines {
		text := line.Text()
		if len(text) <= 2*kept || !c.Aggressive && len(text) <= unreadable {
			continue
		}
		if strings.Count(text, " ") < len(text)/12 && line.Level() == page.Plain {
			line.Abridge(page.Clip(text, kept, c.Needles))
		}
	}
}

// tree omits the deepest levels of a long drawn tree.
func tree(lines []*page.Line, c *Context) {
	if !c.Overflows && c.Intent.Has(intent.Lists|intent.Capped) {
		return
	}
	for run := range page.Runs(lines, func(line *page.Line) bool { return branchColumn(line.Text()) >= 0 }) {
		if len(run) <= c.Threshold {
			continue
		}
		deepest := deepestShown(run, c.Threshold*2/3)
		for _, line := range run {
			isOptional := strings.Contains(line.Text(), "UNMET OPTIONAL")
			if branchColumn(line.Text()) > deepest && (isOptional || line.Level() == page.Plain) {
				line.Omit("deeper levels")
			}
		}
	}
}

// deepestShown is the column of the last level that fits into a number of lines. The first level always does.
func deepestShown(tree []*page.Line, room int) (deepest int) {
	var atColumn [80]int
	for _, line := range tree {
		atColumn[min(branchColumn(line.Text()), len(atColumn)-1)]++
	}
	shown := 0
	for column, count := range atColumn {
		if shown > 0 && shown+count > room {
			break
		}
		deepest, shown = column, shown+count
	}
	return deepest
}

// branchColumn is where a line of a tree branches off, or -1.
func branchColumn(text string) int {
	rest := strings.TrimLeft(text, "│| \u00a0")
	if !strs.HasPrefix(rest, "├─", "└─", "+-- ", "`-- ", "+--- ", `\--- `) {
		return -1
	}
	return utf8.RuneCountInString(text[:len(text)-len(rest)])
}
