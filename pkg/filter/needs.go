package filter

import (
	"cmp"
	"slices"

	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// needs says what to show of output that the client has no room for, the most pressing first.
func (j job) needs(o outline, testRun bool) []need {
	// In a file or among hits, the word "error" is just a word.
	literal := j.Intent.Has(intent.Reads|intent.Quotes) && j.ExitCode == 0 && !testRun
	t := troubles{inThing: make([]bool, len(o.lines))}
	if !literal {
		t = findTroubles(o, testRun)
	}
	k := findKinds(o.lines, t.inThing)
	start, end := o.stretches(t.inThing)
	filler := 100
	if j.ExitCode == 0 && !j.Intent.Has(deservesRoom) && !k.varied {
		filler = 3 // The kinds have told what there is.
	}
	opening := filler
	if !testRun && !j.Intent.Has(readsFile) { // The start of a file is kept already.
		opening = max(filler, 25) // about what the client alone would show
	}
	standouts := 30
	if k.varied {
		standouts = 10 // Scattered lines of prose are worth less than a stretch of it.
	}
	verdicts, likelyVerdicts := o.byLabel(t.verdicts)
	errors, likelyErrors := o.byLabel(t.errors)
	repeated, likelyRepeated := o.byLabel(t.repeatedErrors)
	return []need{
		{things: o.where(func(i int) bool { return o.lines[i].Kept() }), percent: 100},
		{things: o.ends(), percent: 25},
		{things: verdicts, percent: 50},
		{things: errors, percent: 70},
		{things: likelyVerdicts, percent: 20},
		{things: likelyErrors, percent: 10},
		{things: repeated, percent: 30},
		{things: o.where(o.isHeading), percent: 35},
		{things: o.surprises(t.inThing), percent: 15},
		{things: o.exceptions(t.inThing, firstWord), percent: 40},
		{things: o.exceptions(t.inThing, lastWord), percent: 20},
		{things: k.common, percent: 20},
		{things: k.standouts, percent: standouts},
		{things: slices.Concat(errors, likelyErrors, repeated, likelyRepeated), percent: 100},
		{things: t.context, percent: 100},
		{things: t.warnings, percent: 100},
		{things: k.variants, percent: 20},
		{things: k.minorities, percent: 30},
		{things: end, percent: min(filler, 15), unbroken: true},
		{things: start, percent: opening, unbroken: true},
	}
}

func (o outline) where(match func(i int) bool) (things []thing) {
	for i := range o.lines {
		if match(i) {
			things = append(things, oneLine(i))
		}
	}
	return things
}

// ends are the last lines and the first.
func (o outline) ends() []thing {
	const lastLines = 4
	var things []thing
	for i := len(o.lines) - 1; i >= max(0, len(o.lines)-lastLines); i-- {
		things = append(things, oneLine(i))
	}
	return append(things, o.where(func(i int) bool { return i == 0 })...)
}

// stretches are all lines outside errors and warnings, from the start on and from the end back.
func (o outline) stretches(inThing []bool) (start, end []thing) {
	start = o.where(func(i int) bool { return !inThing[i] })
	end = slices.Clone(start)
	slices.Reverse(end)
	return start, end
}

// troubles are the errors and warnings of an output.
type troubles struct {
	// verdicts are the first line of each error, and a tool's totals.
	verdicts []thing
	// errors and warnings have all their lines. Errors past the first few of a template are repeatedErrors.
	errors, repeatedErrors, warnings []thing
	// context are the lines around errors, the nearest first.
	context []thing
	// inThing marks the lines of errors and warnings.
	inThing []bool
}

func findTroubles(o outline, testRun bool) troubles {
	const firstFew, most = 3, 50 // of one template
	t := troubles{inThing: make([]bool, len(o.lines))}
	seen := make(map[uint64]int)
	inWarning := make([]bool, len(o.lines))
	var laterWarnings []thing
	for i, end := 0, 0; i < len(o.lines); i++ {
		line := o.lines[i]
		isHunk := line.Protected() && !line.Kept() && !testRun
		if line.Level() < page.Total || isHunk {
			continue
		}
		template := page.LevelTemplate(line.Text())
		seen[template]++
		isEarly := seen[template] <= firstFew
		if isEarly && line.Level() != page.Warning {
			t.verdicts = append(t.verdicts, oneLine(i))
		}
		if i < end || line.Level() == page.Total {
			continue
		}
		whole := o.thingAt(i)
		for end = whole.start; end < whole.end; end++ {
			t.inThing[end], inWarning[end] = true, line.Level() == page.Warning
		}
		switch {
		case line.Level() == page.Failure && isEarly:
			t.errors = append(t.errors, whole)
		case line.Level() == page.Failure && seen[template] <= most:
			t.repeatedErrors = append(t.repeatedErrors, whole)
		case seen[template] == 1:
			t.warnings = append(t.warnings, whole)
		case isEarly:
			laterWarnings = append(laterWarnings, whole)
		}
	}
	t.warnings = append(t.warnings, laterWarnings...)
	t.context = contextOfErrors(o, inWarning, testRun)
	return t
}

// byLabel parts the errors that say they are errors, and totals, from lines that only have such a word.
func (o outline) byLabel(things []thing) (labelled, others []thing) {
	for _, t := range things {
		if line := o.lines[t.start]; line.Level() == page.Total || page.IsLabelled(line.Text()) {
			labelled = append(labelled, t)
		} else {
			others = append(others, t)
		}
	}
	return labelled, others
}

func contextOfErrors(o outline, inWarning []bool, testRun bool) []thing {
	distances := distancesToTrouble(o.lines, page.Failure, testRun)
	context := o.where(func(i int) bool {
		line := o.lines[i]
		// In a log, the lines next to an error are other events.
		_, clockEnd := page.Clock(line.Text())
		isOwnEvent := line.Level() == page.Failure || clockEnd > 0 && !line.Reported()
		return distances[i] < far && !inWarning[i] && !isOwnEvent
	})
	slices.SortStableFunc(context, func(a, b thing) int { return cmp.Compare(distances[a.start], distances[b.start]) })
	return context
}
