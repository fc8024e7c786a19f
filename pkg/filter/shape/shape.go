// Package shape holds the rules that recognise a kind of text and shorten it,
// one to a file. They go by the text, since one output often holds several
// tools' text, and use the command only to learn what the agent asked for.
package shape

import (
	"slices"

	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

const (
	// Redraws names the shape after which lines read as they would on a screen.
	Redraws = "redraws"
	// TestRun names the shape that changes nothing, and tells the others of a test runner.
	TestRun = "test run"
)

// All returns the shapes in the order in which they apply.
func All() []Shape {
	return []Shape{
		{Name: "diff", rule: diff, forReads: true},
		{Name: Redraws, rule: redraws},
		{Name: "CI log", rule: ciLog},
		{Name: "git blame", rule: gitBlame},
		{Name: TestRun, rule: findTestRun},
		{Name: "json", rule: jsonDocuments, forReads: true},
		{Name: "go test", rule: goTests},
		{Name: "go packages", rule: goPackages},
		{Name: "traces", rule: traces},
		{Name: "diagnostics", rule: diagnostics},
		{Name: "progress", rule: progress, drops: true},
		{Name: "task runner", rule: taskRunner, drops: true},
		{Name: "repeats", rule: repeats},
		{Name: "rspec", rule: rspecExamples, drops: true},
		{Name: "cycles", rule: cycles},
		{Name: "echoes", rule: echoes, drops: true},
		{Name: "logs", rule: logs, drops: true},
		{Name: "passing tests", rule: passes, drops: true},
		{Name: "go passes", rule: goPasses},
		{Name: "go totals", rule: groupGoPackages},
		{Name: "rulers", rule: rulers},
		{Name: "tree", rule: tree, drops: true},
		{Name: "long lines", rule: longLines, drops: true},
		{Name: "git log", rule: gitLog, layout: true},
		{Name: "git status", rule: gitStatus, layout: true},
		{Name: "diff stat", rule: diffStat, layout: true},
		{Name: "search hits", rule: hits},
		{Name: "ls -l", rule: longListing, layout: true},
		{Name: "paths", rule: paths, layout: true},
		{Name: "tables", rule: tables, layout: true},
		{Name: "common prefix", rule: prefixes, layout: true},
		{Name: "tags", rule: tags},
	}
}

// Shape is one named rule.
type Shape struct {
	Name string
	// rule gets the visible lines of one section.
	rule func(lines []*page.Line, c *Context)
	// drops marks a rule that has no use unless it may drop text.
	drops bool
	// layout marks a rule that lays text out anew. In a failed test's report, the layout may be the failure.
	layout bool
	// forReads marks a rule that suits a file too large for the client to show.
	forReads bool
}

// Apply runs the rule on each section between verbatim lines. It returns the lines that are still visible.
func (s Shape) Apply(lines []*page.Line, c *Context) []*page.Line {
	if s.drops && !c.mayDrop() || c.Intent.Has(intent.Reads) && !s.forReads || s.layout && c.reportsFailedTest(lines) {
		return lines
	}
	for section := range page.Runs(lines, func(line *page.Line) bool { return !line.Verbatim }) {
		s.rule(section, c)
	}
	return slices.DeleteFunc(lines, func(line *page.Line) bool { return !line.Visible() })
}

// Context is what shapes know besides the text.
type Context struct {
	Intent intent.Set
	// Needles are words that the command searched for.
	Needles             []string
	Threshold, Leniency int
	// Overflows means that the client would cut the output blindly.
	Overflows bool
	// Sifted means that part of a huge output never reached the page.
	Sifted bool
	// Lossless forbids every omission.
	Lossless bool
	// TestRun is set by the shape that finds a test runner's output.
	TestRun bool
	// goRun means that the runner is Go's, where the details of failures are marked as such.
	goRun bool
}

// mayDrop is false for what the agent searched for or selected, while the client has room for it.
func (c *Context) mayDrop() bool {
	return !c.Lossless && (c.Overflows || !c.selected())
}

func (c *Context) selected() bool { return c.Intent.Has(intent.Searches | intent.Selects) }

func (c *Context) reportsFailedTest(lines []*page.Line) bool {
	return c.TestRun && slices.ContainsFunc(lines, isFailure)
}

// scaled doubles an amount to keep for each step of leniency.
func (c *Context) scaled(amount int) int { return amount << max(0, min(c.Leniency, 8)) }

func omitAll(lines []*page.Line, reason page.Reason) {
	for _, line := range lines {
		line.Omit(reason)
	}
}

func foldAll(lines []*page.Line, reason page.Reason) {
	for _, line := range lines {
		line.Fold(reason)
	}
}
