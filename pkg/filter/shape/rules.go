package shape

import (
	"strings"

	"hookctl/pkg/filter/form"
	"hookctl/pkg/filter/page"
)

// runnerRules shortens the lines that pytest and Vitest draw between reports. Unlike a
// row of dashes, these cost a token or more for each stroke.
func runnerRules(lines []*page.Line, c *Context) {
	const dotted, stroke = "_ _ _", "⎯"
	if !c.tests {
		return
	}
	for _, line := range lines {
		switch body := line.Body(); {
		case c.seen[form.Pytest] && strings.HasPrefix(body, dotted) && strings.Trim(body, "_ ") == "":
			line.Reformat(line.Tag() + dotted)
		case c.seen[form.Ticks] && strings.HasPrefix(body, stroke+stroke) && strings.HasSuffix(body, stroke):
			line.Reformat(line.Tag() + stroke + strings.Trim(body, stroke) + stroke)
		}
	}
}
