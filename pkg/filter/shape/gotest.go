package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/form"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// goEvent splits "=== RUN   TestX" and "--- PASS: TestX (0.01s)". Other lines have no event.
func goEvent(line *page.Line) (event, name string) {
	if !isFrom(line, form.GoTest) {
		return "", ""
	}
	text := line.Body()
	if text = text[page.Indent(text):]; !strs.HasPrefix(text, "=== ", "--- ") {
		return "", ""
	}
	event, name, _ = strings.Cut(text[len("=== "):], " ")
	name, _, _ = strings.Cut(name[page.Indent(name):], " ")
	return event, name
}

// idleGoStarts are the "===" lines that head no text, of tests that came to an
// end. A test that never ended may be the one that hung.
func idleGoStarts(lines []*page.Line) (idle []*page.Line) {
	// Going up, a result counts for the starts above it, as far as the test's own RUN.
	ended := make(map[string]struct{})
	headsText := true
	for _, line := range slices.Backward(lines) {
		event, name := goEvent(line)
		if strings.HasSuffix(event, ":") {
			ended[name] = struct{}{}
		} else if _, over := ended[name]; over && event != "" && !headsText {
			idle = append(idle, line)
		}
		if event == "RUN" {
			delete(ended, name)
		}
		headsText = event == ""
	}
	slices.Reverse(idle)
	return idle
}

// goSwitches omits the idle lines that tell which parallel test runs now, also where the passes stay.
func goSwitches(lines []*page.Line, c *Context) {
	if !c.seen[form.GoTest] {
		return
	}
	for _, line := range idleGoStarts(lines) {
		if event, _ := goEvent(line); event != "RUN" {
			line.Omit("progress")
		}
	}
}

// goStarts leaves out "=== RUN" where the test's result is shown, and says so once.
func goStarts(lines []*page.Line, c *Context) {
	if !c.seen[form.GoTest] || c.Intent.Has(intent.Searches) {
		return
	}
	starts := slices.DeleteFunc(idleGoStarts(lines), func(line *page.Line) bool {
		return !strings.HasPrefix(line.Text(), "=== RUN ")
	})
	if len(starts) > 2 {
		starts[0].Reformat("[" + strs.Count(len(starts), `"=== RUN" line`) + " merged into the results]")
		starts[0].SetForm(nil)
		starts[0].Absorb(starts[1:]...)
	}
}

// goPasses lists on one line the neighbouring passes that are still shown and took equally long.
func goPasses(lines []*page.Line, c *Context) {
	const verdict = "--- PASS: "
	if !c.seen[form.GoTest] || c.Intent.Has(intent.Searches) {
		return
	}
	took := func(line *page.Line) string {
		text := line.Text()
		if line.Noise() != form.Pass || !strings.HasPrefix(text[page.Indent(text):], verdict) || line.Note() != "" {
			return ""
		}
		return text[strings.LastIndexByte(text, ' '):]
	}
	neighbours(lines, took, func(took string, run []*page.Line) {
		for group := range slices.Chunk(run, mostInBraces) {
			if len(group) == 1 {
				continue
			}
			names := make([]string, len(group))
			for i, line := range group {
				_, names[i] = goEvent(line)
			}
			group[0].Reformat(verdict + strings.Join(names, " ") + took)
			group[0].Absorb(group[1:]...)
		}
	})
}

// goLogs gives once the time stamp that Go's log package has put on many lines in a row of a test's output.
func goLogs(lines []*page.Line, c *Context) {
	const fewest, stampSize = 8, len("2026/01/02 03:04:05 ")
	if !c.seen[form.GoTest] || c.Intent.Has(intent.Searches|intent.Selects|intent.Bounded) {
		return
	}
	stampOf := func(line *page.Line) string {
		text := line.Text()
		if len(text) <= stampSize || line.Note() != "" || !form.Matches("{n}/{n}/{n} {n}:{n}:{n} ", text[:stampSize]) {
			return ""
		}
		return text[:stampSize]
	}
	neighbours(lines, stampOf, func(stamp string, run []*page.Line) {
		if len(run) < fewest {
			return
		}
		heading := "[" + strs.Count(len(run), "line") + " logged at " + strings.TrimSpace(stamp) + "]"
		for _, line := range run {
			line.Reformat(line.Text()[stampSize:])
			line.MoveUnder(heading)
		}
	})
}

// isGoPackage matches go test's line for a package that passed or has no tests.
func isGoPackage(line *page.Line) bool {
	return isFrom(line, form.GoTest) && strs.HasPrefix(strings.TrimSpace(line.Body()), "ok  \t", "?   \t")
}

// goPackages omits the lines of packages that passed or have no tests, bar the
// last that ran. Coverage stays, as do packages in which a named test ran.
func goPackages(lines []*page.Line, c *Context) {
	const fewest, reason = 4, "ok or no tests"
	if !c.seen[form.GoTest] {
		return
	}
	var passed []int
	witness, witnessRan, keepsAny := -1, false, false
	for i, line := range lines {
		if !isGoPackage(line) {
			continue
		}
		ran := !strs.HasSuffix(line.Text(), "[no test files]", "[no tests to run]")
		if line.Noise() != form.Own || ran && c.Intent.Has(intent.NamesTests) {
			keepsAny = true
			continue
		}
		if passed = append(passed, i); ran || !witnessRan {
			witness, witnessRan = i, ran
		}
	}
	if len(passed) < fewest {
		return
	}
	for _, i := range passed {
		if i == witness && !keepsAny {
			continue
		}
		lines[i].Omit(reason)
		for _, above := range [...]string{"PASS", "testing: warning: no tests to run"} {
			if i--; i < 0 || lines[i].Body() != above {
				break
			}
			lines[i].Omit(reason)
		}
	}
}

// goTotals writes "ok example.com/app/{a 0.1s, b 0.2s}", with one line for each kind of result.
func goTotals(lines []*page.Line, c *Context) {
	if !c.seen[form.GoTest] || c.Intent.Has(intent.Searches) {
		return
	}
	isPlain := func(line *page.Line) bool {
		hasNoCoverage := isGoPackage(line) && line.Noise() == form.Own
		return hasNoCoverage && line.Note() == "" && !strings.ContainsAny(line.Text(), ",{}")
	}
	for run := range page.Chains(lines, func(a, b *page.Line) bool { return isPlain(a) && isPlain(b) }) {
		var groups groupsOf[[2]string, *page.Line]
		for _, line := range run {
			verdict, _, note := cutGoPackage(line.Text())
			groups.add([2]string{verdict, note}, line)
		}
		for _, whole := range groups.all {
			for group := range slices.Chunk(whole, mostInBraces) {
				joinGoPackages(group)
			}
		}
	}
}

func joinGoPackages(group []*page.Line) {
	if len(group) < 2 {
		return
	}
	entries := make([]string, len(group))
	for i, line := range group {
		_, entries[i], _ = cutGoPackage(line.Text())
	}
	verdict, _, note := cutGoPackage(group[0].Text())
	group[0].Reformat(verdict + " " + braced(entries) + note)
	group[0].Absorb(group[1:]...)
}

// cutGoPackage leaves figures with the package's name, and takes off a note such as "(cached)".
func cutGoPackage(text string) (verdict, entry, note string) {
	verdict, entry, _ = strings.Cut(text, "\t")
	if name, rest, _ := strings.Cut(entry, "\t"); !strings.Contains(rest, ".") {
		entry, note = name, " "+rest
	}
	return strings.TrimRight(verdict, " "), strings.ReplaceAll(entry, "\t", " "), note
}
