package shape

import (
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/form"
	"hookctl/pkg/filter/page"
)

// progress omits the steps, banners and hints of compilers, installers and task runners.
func progress(lines []*page.Line, _ *Context) {
	for i, line := range lines {
		isNoise := line.Noise() == form.Remark || line.Noise() == form.Step && !headsUnknownText(line, lines[i+1:])
		if !isNoise {
			continue
		}
		if isFrom(line, form.Git) || strs.Contains(line.Text(), "help", "--explain") && isFrom(line, form.Cargo) {
			line.Omit("hints")
		} else {
			line.Omit("progress")
		}
	}
}

// headsUnknownText reports whether the step is the last before text that may be
// about it. The very last step tells how far the command got.
func headsUnknownText(step *page.Line, below []*page.Line) bool {
	for i, line := range below {
		switch {
		case page.IsBlank(line.Body()):
		case isFrom(step, form.Tasks):
			return false // The tag of a task's lines says whose they are.
		default:
			return line.Form() == nil && !namesItsFile(below[i:])
		}
	}
	return !isFrom(step, form.Tasks)
}

// namesItsFile reports whether the lines start with a compiler's finding, which needs no heading.
func namesItsFile(lines []*page.Line) bool {
	file, _, _ := cutPlace(lines[0].Body())
	return file != "" || strings.Contains(lines[0].Body(), ": In function")
}

// watch omits the known rows of every screen but the last, where gh draws the state of a run again and again.
func watch(lines []*page.Line, c *Context) {
	if !c.seen[form.Watch] {
		return
	}
	previous := -1
	for i, line := range lines {
		if !isFrom(line, form.Watch) {
			continue
		}
		if previous >= 0 {
			for _, row := range lines[previous:i] {
				if isFrom(row, form.Watch) || isWatchRow(row.Text()) {
					row.Omit("earlier screens")
				}
			}
		}
		previous = i
	}
}

func isWatchRow(text string) bool {
	return matchesAny(text,
		"JOBS", "Triggered via {word} {text} ago", "{*|✓} {text} · {n}", "{*|✓} {text} (ID {n})", "  {*|✓} {text}",
		"{text}\t{pass|pending|skipping}\t{word}\thttp{text}")
}
