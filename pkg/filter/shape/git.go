package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/form"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// gitLog puts the three header lines of each commit on one. An author's address is given the first time.
func gitLog(lines []*page.Line, c *Context) {
	if c.Intent.Has(intent.Quotes) {
		return
	}
	var addresses map[string]string
	for i := 0; i+3 < len(lines); i++ {
		header := lines[i]
		if !strings.HasPrefix(header.Text(), "commit ") || !isCommitHeader(lines[i:i+4]) {
			continue
		}
		author := strings.TrimPrefix(lines[i+1].Text(), "Author: ")
		name, address, _ := strings.Cut(author, " <")
		if addresses[name] == address {
			author = name
		} else if addresses == nil {
			addresses = make(map[string]string)
		}
		addresses[name] = address
		header.Reformat(header.Text() + " by " + author + ", " + strings.TrimPrefix(lines[i+2].Text(), "Date:   "))
		header.Absorb(lines[i+1 : i+4]...)
	}
}

func isCommitHeader(lines []*page.Line) bool {
	return form.Matches("Author: {text} <{word}>", lines[1].Text()) &&
		form.Matches("Date:   {text}", lines[2].Text()) && lines[3].Text() == ""
}

// diffStat takes the padding out of git's --stat rows, and writes "12 ++++" as "+12".
// Another program's chart looks the same, so git's command or its totals must be in sight.
func diffStat(lines []*page.Line, c *Context) {
	isTotals := func(line *page.Line) bool { return form.Matches(" {n} file{s|} changed{text}", line.Text()) }
	isGits := c.Intent.Has(intent.Lists) || slices.ContainsFunc(lines, isTotals)
	if !isGits || c.Intent.Has(intent.Quotes) {
		return
	}
	for _, line := range lines {
		file, count, bar := cutStatRow(line.Text())
		if file == "" || line.Reported() {
			continue
		}
		change := count + " " + bar
		if sign := bar[:1]; strings.Trim(bar, sign) == "" {
			change = sign + count
		}
		line.Reformat(strings.TrimRight(file, " ") + " | " + change)
		line.SetLevel(page.Plain)
	}
}

// cutStatRow splits " a.go   | 12 +++--". Any other line has no file.
func cutStatRow(text string) (file, count, bar string) {
	if page.Indent(text) != 1 {
		return "", "", ""
	}
	file, change, _ := strings.Cut(text, " | ")
	count, bar, _ = strings.Cut(strings.TrimLeft(change, " "), " ")
	if !form.Matches("{n}", count) || bar == "" || strings.Trim(bar, "+-") != "" {
		return "", "", ""
	}
	return file, count, bar
}

// gitStatus lists on one line the neighbouring files that have the same state.
func gitStatus(lines []*page.Line, c *Context) {
	const fewest, stateSize = 3, len("\tmodified:   ")
	if !c.Intent.Has(intent.Lists) || c.Intent.Has(intent.Searches|intent.Selects) {
		return
	}
	stateOf := func(line *page.Line) string {
		text := line.Text()
		hasState := strs.HasPrefix(text, "\tmodified:   ", "\tnew file:   ", "\tdeleted:    ")
		if !hasState || line.Note() != "" || strings.ContainsAny(text[stateSize:], " ,") {
			return ""
		}
		return text[:stateSize]
	}
	neighbours(lines, stateOf, func(state string, run []*page.Line) {
		for group := range slices.Chunk(run, mostInBraces) {
			if len(group) < fewest {
				continue
			}
			files := texts(group)
			for i := range files {
				files[i] = files[i][stateSize:]
			}
			group[0].Reformat(state + strings.Join(files, ", "))
			group[0].Absorb(group[1:]...)
		}
	})
}

// gitBlame gives the commit once above each run of its lines, and its author and date once in all.
func gitBlame(lines []*page.Line, _ *Context) {
	var known map[string]bool
	commitOf := func(line *page.Line) string { commit, _ := cutBlame(line.Text()); return commit }
	neighbours(lines, commitOf, func(commit string, run []*page.Line) {
		heading := commit + ")"
		if known[commit] {
			heading, _, _ = strings.Cut(commit, " (")
		} else if known == nil {
			known = make(map[string]bool)
		}
		known[commit] = true
		for _, line := range run {
			_, rest := cutBlame(line.Text())
			line.Reformat(rest)
			line.MoveUnder(heading)
			line.Protect()
		}
	})
}

// cutBlame splits "1a2b3c4d (Name 2026-01-02 03:04:05 +0100  12) code" before the line number.
func cutBlame(text string) (commit, rest string) {
	const shortestHash = 7
	if len(text) < shortestHash+1 || !form.Matches("{hex}", text[1:shortestHash+1]) {
		return "", ""
	}
	_, end := page.Clock(text)
	if end += len(" +0100"); end >= len(text) {
		return "", ""
	}
	commit, rest = text[:end], strings.TrimLeft(text[end:], " ")
	if !form.Matches("{^|}{hex} {text} {n}-{n}-{n} {n}:{n}:{n} {+|-}{n}", commit) || !hasNumber(rest, ")") {
		return "", ""
	}
	return commit, rest
}
