package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

func isGoPackageResult(text string) bool {
	return strs.HasPrefix(text, "ok  \t", "?   \t", "FAIL\t")
}

// goPackages omits go test's line for each package that passed or has no tests,
// bar the last that ran. Coverage stays, as do packages in which a named test ran.
func goPackages(lines []*page.Line, c *Context) {
	var passed []*page.Line
	var witness *page.Line
	keepsAny := false
	for i, line := range lines {
		text := page.Untagged(line.Text)
		if !isGoPackageResult(text) || text[0] == 'F' {
			continue
		}
		idle := text[0] == '?' || strings.HasSuffix(text, "[no tests to run]")
		if i > 0 && lines[i-1].Text == "PASS" && !c.Intent.Has(intent.Searches) {
			line.Absorb(lines[i-1]) // "ok" says it again.
			if i > 1 && idle && lines[i-2].Text == "testing: warning: no tests to run" {
				line.Absorb(lines[i-2])
			}
		}
		line.Level = page.Total
		if !idle && (c.Intent.Has(intent.NamesTests) || strings.Contains(text, "coverage:")) {
			keepsAny = true
			continue
		}
		if passed = append(passed, line); witness == nil || !idle || witness.Text[0] == '?' {
			witness = line
		}
	}
	if !c.mayDrop() || len(passed) < c.scaled(4) {
		return
	}
	foldAll(passed, "ok or no tests")
	if !keepsAny {
		witness.Restore()
	}
}

// groupGoPackages writes "ok example.com/app/{a 0.1s, b 0.2s}", with one line for each kind of result.
func groupGoPackages(lines []*page.Line, c *Context) {
	if c.Intent.Has(intent.Searches) {
		return
	}
	passed := func(line *page.Line) bool { return strs.HasPrefix(page.Untagged(line.Text), "ok  \t", "?   \t") }
	for run := range page.Runs(lines, passed) {
		var groups groupsOf[[3]string]
		for _, line := range run {
			lead, _, note := cutGoPackage(line.Text)
			groups.add([3]string{line.Heading, lead, note}, line)
		}
		for _, whole := range groups.all {
			for group := range slices.Chunk(whole, mostInBraces) {
				entries := make([]string, len(group))
				for i, line := range group {
					_, entries[i], _ = cutGoPackage(line.Text)
				}
				if lead, _, note := cutGoPackage(group[0].Text); len(group) > 1 {
					group[0].Text = lead + " " + braced(entries) + note
					group[0].Absorb(group[1:]...)
				}
			}
		}
	}
}

// cutGoPackage leaves figures with the package's name, and takes off a note such as "(cached)".
func cutGoPackage(text string) (lead, entry, note string) {
	lead, entry, _ = strings.Cut(text, "\t")
	if name, rest, _ := strings.Cut(entry, "\t"); !strings.Contains(rest, ".") {
		entry, note = name, " "+rest
	}
	return strings.TrimRight(lead, " "), strings.ReplaceAll(entry, "\t", " "), note
}
