package shape

import (
	"maps"
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// goTests works out which test printed each line of go test's output. What a
// failing test printed is part of the failure, whatever its words.
func goTests(lines []*page.Line, c *Context) {
	if !slices.ContainsFunc(lines, func(line *page.Line) bool { return isGoPackageResult(line.Text) || isGoTestEvent(line.Text) }) {
		return
	}
	c.TestRun, c.goRun = true, true
	results := goResults(lines)
	quiet := c.mayDrop() && c.Leniency == 0 && !c.Intent.Has(intent.NamesTests) && len(results) > 10
	var implied []*page.Line
	owner, parallel := "", false
	for i, line := range lines {
		switch event, name := goTestEvent(line.Text); event {
		case "":
			text := page.Untagged(line.Text)
			if isGoPackageResult(text) || text == "FAIL" || text == "PASS" {
				owner, parallel = "", false
			}
			// Go indents what a test reports. Of anything else, parallel tests leave the owner unknown.
			switch reported := page.Indent(text) > 0; {
			case results[owner] == "PASS":
				if quiet && !parallel && !strings.Contains(text, "_test.go:") && page.Indent(text) < 4 {
					line.Omit(passing)
				}
			case reported && (owner != "" || page.Indent(text) >= 4), owner != "" && clockEnd(text) == 0:
				line.Raise(page.Detail)
			}
		case "PASS":
			owner = ""
		case "FAIL", "SKIP":
			owner = name
		default:
			owner = name
			parallel = parallel || event == "CONT"
			prints := i+1 < len(lines) && !isGoTestEvent(lines[i+1].Text)
			if !prints && (results[name] != "" || event != "RUN") {
				implied = append(implied, line)
			} else if results[name] != "PASS" {
				line.Level = page.Detail // It heads a failure's text, or the test never ended.
			}
		}
	}
	if len(implied) > 2 && !c.Intent.Has(intent.Searches) {
		implied[0].Text = "[" + strs.Count(len(implied), `"=== RUN" line`) + " merged into the results]"
		implied[0].Absorb(implied[1:]...)
	}
}

// goResults maps the names of tests to PASS, FAIL or SKIP. A name that several
// packages share has passed only if it did in all.
func goResults(lines []*page.Line) map[string]string {
	results, started, ended := make(map[string]string), make(map[string]int), make(map[string]int)
	for _, line := range lines {
		switch event, name := goTestEvent(line.Text); event {
		case "RUN":
			started[name]++
		case "PASS", "FAIL", "SKIP":
			if ended[name]++; results[name] == "" || event != "PASS" {
				results[name] = event
			}
		}
	}
	maps.DeleteFunc(results, func(name, _ string) bool { return name == "" || started[name] > ended[name] })
	return results
}

// goPasses lists on one line the passing tests that are still shown and took equally long.
func goPasses(lines []*page.Line, c *Context) {
	if c.Intent.Has(intent.Searches) {
		return
	}
	isPass := func(line *page.Line) bool {
		return strings.HasPrefix(line.Text[page.Indent(line.Text):], "--- PASS: ") && line.Note == "" && strings.HasSuffix(line.Text, "s)")
	}
	for run := range page.Runs(lines, isPass) {
		var groups groupsOf[string]
		for _, line := range run {
			groups.add(line.Heading+line.Text[strings.LastIndexByte(line.Text, ' '):], line)
		}
		for _, group := range groups.all {
			if len(group) < 2 || len(group) > mostInBraces {
				continue
			}
			names := make([]string, len(group))
			for i, line := range group {
				_, names[i] = goTestEvent(line.Text)
			}
			first := group[0]
			first.Text = "--- PASS: " + bracedByFolder(names) + first.Text[strings.LastIndexByte(first.Text, ' '):]
			first.Absorb(group[1:]...)
		}
	}
}

// goTestEvent splits "=== RUN   TestX" and "--- PASS: TestX (0.01s)".
func goTestEvent(text string) (event, name string) {
	text = page.Untagged(text)
	text = text[page.Indent(text):]
	if !strs.HasPrefix(text, "=== RUN ", "=== PAUSE ", "=== CONT ", "=== NAME ", "--- PASS: ", "--- FAIL: ", "--- SKIP: ") {
		return "", ""
	}
	event, name, _ = strings.Cut(text[len("=== "):], " ")
	name, _, _ = strings.Cut(strings.TrimLeft(name, " "), " ")
	return strings.TrimSuffix(event, ":"), name
}

func isGoTestEvent(text string) bool {
	event, _ := goTestEvent(text)
	return event != ""
}
