package shape

import (
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

// taskRunner omits what a task runner says around its tasks: the command of
// each, its time, and the banner of the test runner.
func taskRunner(lines []*page.Line, c *Context) {
	var remarks []*page.Line
	for _, line := range lines {
		if line.Level == page.Plain && (isTaskRemark(line.Text) || c.TestRun && isBanner(line.Text)) {
			remarks = append(remarks, line)
		}
	}
	if len(remarks) >= c.scaled(4) {
		omitAll(remarks, "task runner")
	}
}

func isTaskRemark(line string) bool {
	text := page.Untagged(line)
	if len(text) == len(line) {
		return false
	}
	took, finished := strings.CutPrefix(text, "Finished in ")
	return finished && !strings.Contains(took, " ") || page.IsBlank(text) || strs.HasPrefix(text, "$ ", "cache miss, ", "cache bypass, ")
}

func isBanner(text string) bool {
	return strs.HasPrefix(text, "cachedir: ", "configfile: ", "plugins: ", "asyncio: mode=", "testpaths: ")
}

// tags gives a task's tag once, above each run of its lines.
func tags(lines []*page.Line, c *Context) {
	const fewest = 4
	if c.selected() {
		return
	}
	neighbours(lines, func(line *page.Line) string { return page.Tag(line.Text) }, func(tag string, run []*page.Line) {
		for i := 0; i < len(run) && len(run) >= fewest; i++ {
			run[i].Heading, run[i].Text = tag+"…", "…"+run[i].Text[len(tag):]
		}
	})
}
