package shape

import (
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

const passing page.Reason = "passing tests"

// findTestRun tells a test runner's ticks from those of any other program.
func findTestRun(lines []*page.Line, c *Context) {
	c.TestRun = c.TestRun || c.Intent.Has(intent.Tests)
	for i := 0; i < len(lines) && !c.TestRun; i++ {
		text := page.Untagged(lines[i].Text)
		c.TestRun = lines[i].Level >= page.Total && len(text) < 200 && strs.Contains(text, " assertions,", " passed", " passing", " examples,", " tests,", "Tests run: ", "Passed: ") ||
			strs.HasPrefix(text, "TAP version ", "1..", "ℹ tests ", "=== RUN ", "[ RUN      ] ", "Test run finished ") || strings.HasPrefix(text, "Ran ") && strings.Contains(text, " test")
	}
}

// passes omits the lines of passing tests, and headings that have only those below them.
func passes(lines []*page.Line, c *Context) {
	if !c.TestRun {
		return
	}
	var passed []int
	for i, line := range lines {
		// ExUnit lists a failed test as any other, above its report.
		reported := i+2 < len(lines) && strings.Contains(lines[i+2].Text, ") test ") && lines[i+1].Text == ""
		if c.isPass(line) && !reported {
			passed = append(passed, i)
		}
	}
	// Tests that the agent named are what it wants to see, unless they are too many to read.
	if len(passed) <= c.scaled(2) || c.Intent.Has(intent.NamesTests) && len(passed) <= c.scaled(c.Threshold) {
		return
	}
	for _, i := range passed {
		lines[i].Omit(passing)
		if i > 0 && page.IsTestStart(lines[i-1].Text) && !isGoTestEvent(lines[i-1].Text) {
			lines[i-1].Omit(passing)
		}
		omitAll(tapDetails(lines[i+1:]), passing)
	}
	for i, line := range lines[:len(lines)-1] {
		// A Go test whose text has all gone needs no heading.
		if strings.HasPrefix(line.Text, "=== ") && isGoTestEvent(line.Text) && isGoTestEvent(lines[i+1].Text) {
			line.Omit(passing)
		}
	}
	omitEmptyHeadings(lines)
	restoreFileHeadings(lines)
}

// restoreFileHeadings brings back a passing file's line above text that stays,
// which would else seem to be the previous file's.
func restoreFileHeadings(lines []*page.Line) {
	var heading *page.Line
	for _, line := range lines {
		switch {
		case strs.HasPrefix(line.Text, "PASS ", " PASS "):
			heading = line
		case page.IsBlank(line.Text):
		case page.Indent(line.Text) < 2:
			heading = nil
		case heading != nil && line.Visible():
			heading.Restore()
		}
	}
}

// isPass knows that Go prints no ticks, so that there they are the tested program's.
func (c *Context) isPass(line *page.Line) bool {
	return line.Level == page.Plain && page.IsPass(line.Text) && (!c.goRun || !strings.Contains(line.Text, "✓"))
}

// tapDetails returns the YAML block that follows a TAP result.
func tapDetails(rest []*page.Line) []*page.Line {
	if len(rest) > 0 && strings.TrimSpace(rest[0].Text) == "---" {
		for i, line := range rest[:min(len(rest), 6)] {
			if strings.TrimSpace(line.Text) == "..." {
				return rest[:i+1]
			}
		}
	}
	return nil
}

// omitEmptyHeadings drops the name of a suite when all that is indented below it has gone.
func omitEmptyHeadings(lines []*page.Line) {
	for i := len(lines) - 2; i >= 0; i-- {
		line, next := lines[i], lines[i+1]
		if !line.Visible() || next.Visible() || isGoTestEvent(next.Text) {
			continue
		}
		if page.IsBlank(line.Text) {
			line.Omit(passing)
			continue
		}
		indent, end := page.Indent(line.Text), i+1
		for end < len(lines) && !lines[end].Visible() && page.Indent(lines[end].Text) > indent {
			end++
		}
		if indent > 0 && end > i+1 && (end == len(lines) || page.Indent(lines[end].Text) <= indent) {
			line.Omit(passing)
		}
	}
}
