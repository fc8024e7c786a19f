package shape

import (
	"strings"

	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// tables takes the padding out of cells. Columns that only spaces separate
// become tabs, and only where every row fills every one.
func tables(lines []*page.Line, c *Context) {
	const fewestRows = 5
	if c.Intent.Has(intent.Quotes | intent.Selects) {
		return
	}
	neighbours(lines, layoutOf, func(layout string, rows []*page.Line) {
		if len(rows) < fewestRows {
			return
		}
		separator := strings.TrimRight(layout, "0")
		joint := separator
		if separator == "  " {
			joint = "\t"
		}
		for _, row := range rows {
			row.Text = strings.Join(cells(row.Text, separator), joint)
		}
	})
}

// layoutOf is a row's separator, then a zero for each cell; or "" for what is no row.
func layoutOf(line *page.Line) string {
	if line.Level == page.Detail || line.Level == page.Failure || !strings.Contains(line.Text[page.Indent(line.Text):], "  ") && !strings.Contains(line.Text, " | ") {
		return ""
	}
	for _, separator := range []string{"│", "|"} {
		if count := strings.Count(line.Text, separator); count > 1 {
			return separator + strings.Repeat("0", count)
		} else if count == 1 {
			return "" // A gutter, before source text whose indentation counts.
		}
	}
	if count := len(cells(line.Text, "  ")); count > 2 && page.Indent(line.Text) == 0 && !strings.Contains(line.Text, "\t") {
		return "  " + strings.Repeat("0", count)
	}
	return ""
}

func cells(row, separator string) (cells []string) {
	for cell := range strings.SplitSeq(row, separator) {
		bare := strings.Trim(cell, " ")
		if separator != "  " && !page.StartsWithDigit(strings.TrimPrefix(bare, "-")) {
			bare = strings.TrimPrefix(strings.TrimRight(cell, " "), " ") // Only numbers are padded on the left.
		}
		if bare != "" || separator != "  " {
			cells = append(cells, bare)
		}
	}
	return cells
}
