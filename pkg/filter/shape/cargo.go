package shape

import (
	"slices"
	"strings"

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
