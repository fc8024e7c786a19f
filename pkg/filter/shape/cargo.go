package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/form"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// cargoSuites omits the frame around each suite of cargo test that has nothing to
// show but passes. The suite's totals stay, unless it ran no test while another did.
func cargoSuites(lines []*page.Line, c *Context) {
	if !c.seen[form.CargoTest] {
		return
	}
	isResult := func(line *page.Line) bool { return isCargoFrame(line) && line.Form().Role == form.Ends }
	isEmpty := func(line *page.Line) bool {
		return strings.Contains(line.Text(), " 0 passed; 0 failed; 0 ignored; 0 measured;")
	}
	anyRan := slices.ContainsFunc(lines, func(line *page.Line) bool { return isResult(line) && !isEmpty(line) })
	var results []int
	for i, line := range lines {
		if isResult(line) {
			results = append(results, i)
		}
	}
	for n, i := range results {
		empty := isEmpty(lines[i])
		if len(results) == 1 || !empty && c.wantsPasses(0) {
			continue
		}
		omitAll(quietFrame(lines[:i]), passing)
		if empty && (anyRan || n < len(results)-1) {
			lines[i].Omit("empty suites")
		}
	}
}

// cargoResults lists on one line the totals of suites that passed, where nothing is shown between them.
func cargoResults(lines []*page.Line, c *Context) {
	mayJoin := c.MayDrop && !c.wantsPasses(0)
	if !c.seen[form.CargoTest] || !mayJoin {
		return
	}
	isPlainResult := func(line *page.Line) bool {
		return line.Note() == "" && line.Heading() == "" && form.Matches(plainResult, line.Text())
	}
	isJoinable := func(line *page.Line) bool { return line.Text() == "" || isCargoFrame(line) && isPlainResult(line) }
	for run := range page.Runs(lines, isJoinable) {
		results := slices.DeleteFunc(slices.Clone(run), func(line *page.Line) bool { return line.Text() == "" })
		for group := range slices.Chunk(results, mostInBraces) {
			joinCargoResults(group)
		}
	}
}

// plainResult is the line of a suite in which every test ran and passed, as cargoTotals leaves it.
const plainResult = "test result: ok. {n} passed; 0 failed; finished in {time}"

// joinCargoResults puts the totals in the place of the last, so that one marker covers all that went above it.
func joinCargoResults(group []*page.Line) {
	const fewest, start = 3, "test result: ok. "
	if len(group) < fewest {
		return
	}
	counts := make([]string, len(group))
	for i, line := range group {
		counts[i], _, _ = strings.Cut(line.Text()[len(start):], ";")
	}
	last := group[len(group)-1]
	note := " [" + strs.Count(len(group), "suite") + ", times omitted]"
	last.Abridge(start + strings.Join(counts, ", ") + "; 0 failed" + note)
	last.Absorb(group[:len(group)-1]...)
}

func isCargoFrame(line *page.Line) bool {
	return line.Noise() == form.Own && isFrom(line, form.CargoTest)
}

// quietFrame returns the opening lines of the suite that ends the given ones, if it holds only passes.
func quietFrame(above []*page.Line) (frame []*page.Line) {
	counted := false // whether "running N tests" has been passed
	for _, line := range slices.Backward(above) {
		switch {
		case page.IsBlank(line.Body()):
			frame = append(frame, line)
		case line.Noise() == form.Pass && !counted:
		case isCargoFrame(line) && line.Form().Role == form.Starts && !counted:
			frame, counted = append(frame, line), true
		case isCargoFrame(line) && line.Form().Role == 0 && counted:
			frame = append(frame, line)
		case counted:
			return frame
		default:
			return nil
		}
	}
	return frame
}

// cargoTotals leaves the counts of ignored, measured and filtered tests out where they are zero.
func cargoTotals(lines []*page.Line, c *Context) {
	if !c.seen[form.CargoTest] || c.Intent.Has(intent.Selects) {
		return
	}
	for _, line := range lines {
		if !isCargoFrame(line) || line.Form().Role != form.Ends {
			continue
		}
		text := line.Text()
		for _, zero := range [...]string{"; 0 ignored", "; 0 measured", "; 0 filtered out"} {
			text = strings.Replace(text, zero, "", 1)
		}
		line.Reformat(text)
	}
}
