package shape

import (
	"strings"

	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// longLines clips minified code, encoded data and other lines that no one reads
// to the end. Prose, failures and JSON stay whole while the client has room.
func longLines(lines []*page.Line, c *Context) {
	longest := c.scaled(1000)
	for _, line := range lines {
		text := line.Text
		if len(text) <= 2*longest || line.Structured {
			continue
		}
		dense := strings.Count(text, " ") < len(text)/12
		asked := c.Intent.Has(intent.Bounded) || line.Level != page.Plain
		if dense && (c.Overflows || !asked) {
			line.Abridge(page.Clip(text, longest, c.Needles))
		}
	}
}
