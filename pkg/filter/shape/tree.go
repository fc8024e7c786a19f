package shape

import (
	"strings"
	"unicode/utf8"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// tree omits the deepest levels of a drawn tree that would otherwise be cut to head and tail.
func tree(lines []*page.Line, c *Context) {
	if !c.Overflows && c.Intent.Has(intent.Lists|intent.Bounded) {
		return
	}
	for run := range page.Runs(lines, func(line *page.Line) bool { return branchColumn(line.Text) >= 0 }) {
		var atColumn [80]int
		for _, line := range run {
			atColumn[min(branchColumn(line.Text), len(atColumn)-1)]++
		}
		deepest, shown := 0, 0
		for column, count := range atColumn {
			if shown > 0 && shown+count > c.Threshold*2/3 {
				break
			}
			deepest, shown = column, shown+count
		}
		for _, line := range run {
			if len(run) > c.Threshold && branchColumn(line.Text) > deepest {
				if strings.Contains(line.Text, "UNMET OPTIONAL") {
					line.Level = page.Plain
				}
				line.Omit("deeper levels")
			}
		}
	}
}

// branchColumn is where a line of a tree branches off, or -1.
func branchColumn(text string) int {
	rest := strings.TrimLeft(text, "│| \u00a0")
	if !strs.HasPrefix(rest, "├─", "└─", "+-- ", "`-- ", "+--- ", `\--- `) {
		return -1
	}
	return utf8.RuneCountInString(text[:len(text)-len(rest)])
}
