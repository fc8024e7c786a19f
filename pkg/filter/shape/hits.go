package shape

import (
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// hits names each file once, above its hits, as ripgrep does on a terminal.
func hits(lines []*page.Line, c *Context) {
	if !c.Intent.Has(intent.Searches) {
		return
	}
	files := make(map[string]bool)
	for _, line := range lines {
		if file, _, ok := strings.Cut(line.Text, ":"); ok && isPath(file) {
			files[file] = true
		}
	}
	var found []fileHits
	neighbours(lines, func(line *page.Line) string { return fileOfHit(line, files) }, func(file string, run []*page.Line) {
		found = append(found, fileHits{file, run})
	})
	// A file's hits keep their name where the next line could pass for one of them.
	runsOn := make(map[*page.Line]bool)
	for i, line := range lines[1:] {
		if (page.StartsWithDigit(line.Text) || page.Indent(line.Text) > 0) && fileOfHit(line, files) == "" {
			runsOn[lines[i]] = true
		}
	}
	root := rootOf(found)
	for _, hits := range found {
		file, run, short := hits.file, hits.lines, hits.file
		if rest, ok := strings.CutPrefix(file, root); ok && root != "" {
			short = "…" + rest
			for _, line := range run {
				line.Root = root + "…"
			}
		}
		if len(run) == 1 || runsOn[run[len(run)-1]] {
			for _, line := range run {
				line.Text = short + line.Text[len(file):]
			}
			continue
		}
		for _, line := range run {
			number := page.Digits(line.Text[len(file)+1:])
			line.Heading, line.Text = short+":", line.Text[len(file)+1:]
			if number == 0 {
				line.Text = " " + line.Text // Without a number, only indentation tells where the file's hits end.
			}
		}
		if c.Intent.Has(intent.Numbers) {
			joinSameHits(run)
		}
	}
}

type fileHits struct {
	file  string
	lines []*page.Line
}

// rootOf is the folder that the files share, if it is worth giving once.
func rootOf(found []fileHits) string {
	const fewestFiles, shortest = 3, 16
	if len(found) < fewestFiles {
		return ""
	}
	files := make([]string, len(found))
	for i, hits := range found {
		files[i] = hits.file
	}
	if root := commonFolder(files); len(root) >= shortest {
		return root
	}
	return ""
}

// joinSameHits gives once a text that several lines of a file have: "8,25,43:text".
func joinSameHits(run []*page.Line) {
	var groups groupsOf[string]
	for _, line := range run {
		digits := page.Digits(line.Text)
		if digits == 0 || !strings.HasPrefix(line.Text[digits:], ":") {
			return // Context lines need their hits in place.
		}
		groups.add(line.Text[digits:], line)
	}
	for _, group := range groups.all {
		text := group[0].Text[page.Digits(group[0].Text):]
		if len(group) < 3 || len(group) > mostInBraces || len(run) == len(group) && len(text) < 8 {
			continue
		}
		numbers := make([]string, len(group))
		for i, line := range group {
			numbers[i] = line.Text[:page.Digits(line.Text)]
		}
		group[0].Text = strings.Join(numbers, ",") + text
		group[0].Absorb(group[1:]...)
	}
}

// fileOfHit reads "file:12:hit" and the "file-13-context" around it. A
// compiler's finding, which has a column too, keeps its whole place.
func fileOfHit(line *page.Line, files map[string]bool) string {
	text := line.Text
	if _, position, _ := cutPlace(text); strings.Contains(position, ":") {
		return ""
	}
	if file, rest, _ := strings.Cut(text, ":"); files[file] && hasNumber(rest, ":") {
		return file
	}
	for i := 0; i < min(len(text), 300) && text[i] != ' '; i++ {
		if (text[i] == ':' || text[i] == '-' && hasNumber(text[i+1:], "-")) && files[text[:i]] {
			return text[:i]
		}
	}
	return ""
}

func hasNumber(text, separator string) bool {
	return page.StartsWithDigit(text) && strings.HasPrefix(text[page.Digits(text):], separator)
}

// isPath matches one word that has a folder or an extension, and none of the marks that grouping uses.
func isPath(text string) bool {
	return !strings.Contains(text, " ") && strs.Contains(text, "/", ".") && !strings.ContainsAny(text, "\t:,{}\"'()=") && strings.Trim(text, "0123456789./-") != ""
}
