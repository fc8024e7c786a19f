package shape

import (
	"strconv"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

// gitLog puts the three header lines of each commit on one, and closes up its
// blank lines. An author's address is given the first time.
func gitLog(lines []*page.Line, c *Context) {
	const shortHash = 12
	var starts []int
	for i := 0; i+3 < len(lines); i++ {
		if strings.HasPrefix(lines[i].Text, "commit ") && strings.HasPrefix(lines[i+1].Text, "Author: ") && strings.HasPrefix(lines[i+2].Text, "Date: ") {
			starts = append(starts, i)
		}
	}
	if len(starts) < 3 {
		return
	}
	addresses := make(map[string]string)
	for _, i := range starts {
		author := strings.TrimPrefix(lines[i+1].Text, "Author: ")
		if name, address, _ := strings.Cut(author, " <"); addresses[name] == address {
			author = name
		} else {
			addresses[name] = address
		}
		header := lines[i]
		if hash := strings.Fields(header.Text + " -")[1]; len(hash) >= 40 && len(starts) >= c.scaled(10) && c.mayDrop() {
			header.Abridge(strings.Replace(header.Text, hash, hash[:shortHash], 1))
			if i == starts[0] {
				header.Note = " [" + strconv.Itoa(len(starts)) + " hashes shortened]"
			}
		}
		header.Text += " " + author + ", " + strings.TrimSpace(strings.TrimPrefix(lines[i+2].Text, "Date:"))
		header.Absorb(lines[i+1 : i+3]...)
		for _, line := range lines[i+3:] {
			if line.Text == "" {
				header.Absorb(line)
			} else if line.Text[0] != ' ' {
				break
			}
			line.Level = page.Plain // "Fix crash" is history, not trouble.
		}
		header.Level = page.Plain
	}
}

// diffStat takes the padding out of git's --stat rows, and the bar where the count says it all.
func diffStat(lines []*page.Line, _ *Context) {
	for _, line := range lines {
		file, change, ok := strings.Cut(line.Text, " | ")
		count, bar, _ := strings.Cut(strings.TrimLeft(change, " "), " ")
		if !ok || page.Indent(file) != 1 || count == "" || page.Digits(count) != len(count) || bar == "" || strings.Trim(bar, "+-") != "" {
			continue
		}
		if strings.Trim(bar, bar[:1]) == "" {
			bar = bar[:1]
		}
		line.Text, line.Level = strings.TrimRight(file, " ")+" | "+count+" "+bar, page.Plain
	}
}

// gitStatus gives each state once, above its files, and omits the hints that every status has.
func gitStatus(lines []*page.Line, c *Context) {
	neighbours(lines, func(line *page.Line) string {
		state, _, _ := strings.Cut(line.Text, ":   ")
		if strs.HasPrefix(state, "\tmodified", "\tnew file", "\tdeleted", "\trenamed") && len(state) < len(line.Text) {
			return state
		}
		return ""
	}, func(state string, run []*page.Line) {
		for i := 0; i < len(run) && len(run) >= 4; i++ {
			line := run[i]
			line.Heading, line.Text = state[1:]+":", " "+strings.TrimLeft(line.Text[len(state)+1:], " ")
		}
	})
	for _, line := range lines {
		if c.mayDrop() && strs.HasPrefix(line.Text, `  (use "git add <file>..." to update`, `  (use "git add <file>..." to include`, `  (use "git restore `) {
			line.Omit("hints")
		}
	}
}

// gitBlame gives the commit once above each run of its lines, and its author and date once in all.
func gitBlame(lines []*page.Line, _ *Context) {
	known := make(map[string]bool)
	neighbours(lines, func(line *page.Line) string { commit, _ := cutBlame(line.Text); return commit }, func(commit string, run []*page.Line) {
		heading := strings.Join(strings.Fields(commit), " ") + ")"
		if known[commit] {
			heading, _, _ = strings.Cut(commit, " (")
		}
		known[commit] = true
		for _, line := range run {
			_, line.Text = cutBlame(line.Text)
			line.Heading, line.Verbatim = heading, true
		}
	})
}

// cutBlame splits "1a2b3c4d (Name 2026-01-02 03:04:05 +0100  12) code" before the line number.
func cutBlame(text string) (commit, rest string) {
	hash, _, _ := strings.Cut(strings.TrimPrefix(text, "^"), " ")
	if len(hash) < 7 || strings.Trim(hash, "0123456789abcdef") != "" {
		return "", ""
	}
	end := clockEnd(text) + len(" +0100")
	if end >= len(text) || !strings.Contains(text[:end], " (") {
		return "", ""
	}
	rest = strings.TrimLeft(text[end:], " ")
	if !page.StartsWithDigit(rest) || !strings.HasPrefix(rest[page.Digits(rest):], ")") {
		return "", ""
	}
	return text[:end], rest
}
