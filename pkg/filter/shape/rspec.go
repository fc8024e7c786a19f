package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// rspecExamples omits the passing examples of RSpec's documentation format,
// which have no mark: they are the indented lines above the reports.
func rspecExamples(lines []*page.Line, c *Context) {
	finished := slices.IndexFunc(lines, func(line *page.Line) bool {
		return strings.HasPrefix(line.Text, "Finished in ") && strings.HasSuffix(line.Text, " to load)")
	})
	if finished < 0 || c.Intent.Has(intent.NamesTests) {
		return
	}
	for i, line := range lines[:finished] {
		if strs.HasPrefix(line.Text, "Failures:", "Pending:", "An error occurred ") {
			return
		}
		indent := page.Indent(line.Text)
		isGroup := page.Indent(lines[i+1].Text) > indent
		if indent > 0 && indent%2 == 0 && !isGroup && !strs.Contains(line.Text, ":", "(PENDING") {
			line.Omit(passing)
		}
	}
}
