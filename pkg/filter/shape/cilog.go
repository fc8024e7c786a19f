package shape

import (
	"strings"

	"hookctl/pkg/filter/page"
)

// ciLog takes the job, the step and the time off the lines of a GitHub Actions
// log, so that the other shapes see each tool's own text.
func ciLog(lines []*page.Line, c *Context) {
	const fewest = 5
	if !c.MayDrop {
		return
	}
	isStamped := func(line *page.Line) bool { _, stamp, _ := cutCIPrefix(line.Text()); return stamp != "" }
	for run := range page.Runs(lines, isStamped) {
		if len(run) < fewest || !isActionsLog(run) {
			continue
		}
		heading, previous := "", ""
		for _, line := range run {
			step, stamp, text := cutCIPrefix(line.Text())
			if heading == "" || step != previous {
				heading = strings.ReplaceAll(step, "\t", " ") + stamp + " [later times omitted]"
				previous = step
			}
			line.Abridge(text)
			line.MoveUnder(heading)
		}
	}
}

// isActionsLog tells such a log from another program's with the same kind of time stamp.
func isActionsLog(run []*page.Line) bool {
	for _, line := range run {
		if step, _, text := cutCIPrefix(line.Text()); step != "" || strings.HasPrefix(text, "##[") {
			return true
		}
	}
	return false
}

// cutCIPrefix splits "job\tstep\t2026-01-02T03:04:05.1234567Z text". A raw log
// has no job and step. Any other line has no stamp.
func cutCIPrefix(line string) (step, stamp, text string) {
	const stampSize = len("2026-01-02T03:04:05.1234567Z")
	text = strings.TrimPrefix(line, "\ufeff")
	if !page.StartsWithDigit(text) || len(text) < stampSize || text[stampSize-1] != 'Z' {
		_, text, _ = strings.Cut(line, "\t")
		_, text, _ = strings.Cut(text, "\t")
		step = line[:len(line)-len(text)]
		text = strings.TrimPrefix(text, "\ufeff")
	}
	if len(text) < stampSize || text[stampSize-1] != 'Z' {
		return "", "", ""
	}
	if start, end := page.Clock(text); start != len("2026-01-02T") || end != stampSize-1 {
		return "", "", ""
	}
	return step, text[:stampSize], strings.TrimPrefix(text[stampSize:], " ")
}
