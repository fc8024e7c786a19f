package shape

import (
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

// redraws settles a line that carriage returns drew several times. It keeps the
// last drawing, and earlier ones that report trouble.
func redraws(lines []*page.Line, c *Context) {
	for _, line := range lines {
		line.Text = strings.TrimRight(line.Text, "\r")
		if !strings.Contains(line.Text, "\r") || !c.mayDrop() {
			continue
		}
		var kept []string
		last, overwritten := "", 0
		for frame := range strings.SplitSeq(line.Text, "\r") {
			switch {
			case page.IsBlank(frame):
				continue
			case last == "":
			case page.Classify(last) >= page.Warning && last != frame && !page.IsPass(frame):
				kept = append(kept, last)
			default:
				overwritten++
			}
			last = frame
		}
		settled := strings.Join(append(kept, strings.TrimRight(last, " ")), "\n")
		if len(kept) == 0 {
			line.Level = page.Classify(last)
		}
		if overwritten == 0 {
			line.Text = settled
		} else if marked := settled + " [" + strs.Count(overwritten, "redraw") + " omitted]"; len(marked) < len(line.Text) {
			line.Abridge(marked)
		}
	}
}
