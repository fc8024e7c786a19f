package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/form"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

const passing page.Reason = "passed"

// passes omits the lines with which a runner starts and reports a passing test.
func passes(lines []*page.Line, c *Context) {
	const fewest = 3
	var passed []int
	for i, line := range lines {
		if line.Noise() == form.Pass && !countsFailures(line.Text()) || isExUnitPass(lines[i:]) {
			passed = append(passed, i)
		}
	}
	if len(passed) < fewest || c.wantsPasses(len(passed)) {
		return
	}
	for _, i := range passed {
		if lines[i].Form().Role == form.Starts && headsOtherText(lines[i+1:]) {
			continue
		}
		lines[i].Omit(passing)
		if i > 0 && lines[i-1].Noise() == form.BeforePass {
			lines[i-1].Omit(passing)
		}
		for k := i + 1; k < len(lines) && lines[k].Noise() == form.AfterPass; k++ {
			lines[k].Omit(passing)
		}
	}
	if c.seen[form.GoTest] {
		omitAll(idleGoStarts(lines), passing)
	}
}

// countsFailures spots totals that are written like a pass, as in "✓ 10 passed, 3 failed".
func countsFailures(text string) bool {
	for _, word := range [...]string{" fail", " FAIL"} {
		if at := strings.Index(text, word); at > 0 && strs.IsDigit(text[at-1]) {
			return true
		}
	}
	return false
}

// wantsPasses reports whether the agent picked the tests in order to see them.
// Several files that hold very many tests are a suite, not a pick.
func (c *Context) wantsPasses(count int) bool {
	picked := c.Intent.Has(intent.NamesTests) || c.Intent.Has(intent.NamesFiles) && count <= c.Threshold
	return picked && !c.Overflows
}

// isExUnitPass looks ahead, as ExUnit lists a failed test like any other, above its report.
func isExUnitPass(lines []*page.Line) bool {
	if lines[0].Noise() != form.Own || !isFrom(lines[0], form.OtherRunner) {
		return false
	}
	isReport := func(line *page.Line) bool { return strings.Contains(line.Text(), ") test ") }
	return len(lines) > 3 && !slices.ContainsFunc(lines[1:4], isReport)
}

// headsOtherText reports whether text that stays is indented below the line of a passing file.
func headsOtherText(below []*page.Line) bool {
	for _, line := range below {
		switch {
		case page.IsBlank(line.Body()):
		case page.Indent(line.Body()) < 2:
			return false
		case line.Noise() != form.Pass:
			return true
		}
	}
	return false
}
