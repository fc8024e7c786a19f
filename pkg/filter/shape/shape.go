// Package shape holds the rules that recognise a kind of text and shorten it.
// They go by the text, since one output often holds several tools' text, and use
// the command only to learn what the agent asked for.
package shape

import (
	"slices"

	"hookctl/pkg/filter/form"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// Shape is one named rule.
type Shape struct {
	Name string
	// rule gets the visible lines of one section, between protected lines.
	rule func(lines []*page.Line, c *Context)
}

// Stage is a list of shapes that apply in order. The stages are Unwrap, then
// Recognize, Noise, Sampling and Layout. They are functions, so that a hook that
// filters nothing does not build them.
type Stage []Shape

// Unwrap takes off what hides a tool's own text, and protects text that must stay exact.
func Unwrap() Stage {
	return Stage{
		{"CI log", ciLog},
		{"diff", diff},
		{"redraws", redraws},
		{"git blame", gitBlame},
		{"json", jsonDocuments},
	}
}

// Noise drops lines of known forms. It needs Recognize to have run.
func Noise() Stage {
	return Stage{
		{"watch", watch},
		{"go packages", goPackages},
		{"cargo suites", cargoSuites},
		{"passing tests", passes},
		{"go switches", goSwitches},
		{"traces", traces},
		{"pytest self", selfAddresses},
		{"candidates", candidates},
		{"progress", progress},
		{"clock", clockRepeats},
	}
}

// Sampling drops lines that are not known to be noise. It is for aggressive mode
// and, in part, for output that the client has no room for.
func Sampling() Stage { return Stage{{"tree", tree}, {"logs", logs}, {"long lines", longLines}} }

// Layout says once what several lines say. It comes last, because the lines that it
// writes have no tool's form. Without leave to drop, all that it does can be undone.
func Layout() Stage {
	return Stage{
		{"repeats", repeats},
		{"runner rules", runnerRules},
		{"findings", findings},
		{"echoes", echoes},
		{"go starts", goStarts},
		{"go passes", goPasses},
		{"go totals", goTotals},
		{"go logs", goLogs},
		{"cargo totals", cargoTotals},
		{"cargo results", cargoResults},
		{"git log", gitLog},
		{"git status", gitStatus},
		{"diff stat", diffStat},
		{"search hits", hits},
		{"ls -l", longListing},
		{"paths", paths},
		{"leads", leads},
	}
}

// Apply runs the shapes on the visible lines, and calls done after each.
func (s Stage) Apply(p *page.Page, c *Context, done func(name string)) {
	lines := p.Visible()
	for _, shape := range s {
		for start, end := 0, 0; start < len(lines); start = end + 1 {
			for end = start; end < len(lines) && !lines[end].Protected(); {
				end++
			}
			if end > start {
				shape.rule(lines[start:end:end], c)
			}
		}
		lines = stillVisible(lines)
		done(shape.Name)
	}
}

// stillVisible is slices.DeleteFunc without the call for each line, which every shape would pay.
func stillVisible(lines []*page.Line) []*page.Line {
	visible := lines[:0]
	for _, line := range lines {
		if line.Visible() {
			visible = append(visible, line)
		}
	}
	return visible
}

// Context is what shapes know besides the text.
type Context struct {
	Intent intent.Set
	// Needles are words that the command searched for.
	Needles []string
	// Threshold is the number of lines past which output counts as long.
	Threshold int
	// MayDrop gives leave to omit known noise, and Aggressive to omit more.
	MayDrop, Aggressive bool
	// Overflows means that the client would cut the output blindly.
	Overflows bool

	// seen are the tools that Recognize found.
	seen [form.Tools]bool
	// taskTags are the tags under which one of them printed.
	taskTags map[string]bool
	// tests means that one of them is a test runner, or that the command runs tests.
	tests bool
}

// TestRun reports whether the output is a test runner's.
func (c *Context) TestRun() bool { return c.tests }

// MayCut reports whether more than known noise may go, for lack of room or by the user's choice.
func (c *Context) MayCut() bool { return c.Overflows || c.Aggressive }

func (c *Context) knowsATool() bool { return slices.Contains(c.seen[:], true) }

// isFrom reports whether the line has a form of the tool's.
func isFrom(line *page.Line, tool form.Tool) bool {
	return line.Form() != nil && line.Form().Tool == tool
}

func omitAll(lines []*page.Line, reason page.Reason) {
	for _, line := range lines {
		line.Omit(reason)
	}
}

func texts(lines []*page.Line) []string {
	all := make([]string, len(lines))
	for i, line := range lines {
		all[i] = line.Text()
	}
	return all
}
