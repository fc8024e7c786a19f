package shape

import (
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// hits names each file once, above its hits, as ripgrep does on a terminal.
func hits(lines []*page.Line, c *Context) {
	if !c.Intent.Has(intent.Quotes) {
		return
	}
	files := make(map[string]bool)
	for _, line := range lines {
		if file, _, ok := strings.Cut(line.Text(), ":"); ok && !files[file] && isPath(file) {
			files[file] = true
		}
	}
	// A file's hits keep their name where the next line could pass for one of them.
	runsOn := make(map[*page.Line]bool)
	for i, line := range lines[1:] {
		if text := line.Text(); (page.StartsWithDigit(text) || page.Indent(text) > 0) && fileOfHit(text, files) == "" {
			runsOn[lines[i]] = true
		}
	}
	fileOf := func(line *page.Line) string { return fileOfHit(line.Text(), files) }
	neighbours(lines, fileOf, func(file string, run []*page.Line) {
		if len(run) == 1 || runsOn[run[len(run)-1]] {
			return
		}
		heading := run[0].Text()[:len(file)] + ":"
		for _, line := range run {
			hit := line.Text()[len(heading):]
			if !hasNumber(hit, line.Text()[len(file):len(heading)]) {
				hit = " " + hit // Without a number, only indentation tells where the file's hits end.
			}
			line.Reformat(hit)
			line.MoveUnder(heading)
		}
		if c.Intent.Has(intent.Numbers) {
			joinSameHits(run)
		}
	})
}

// joinSameHits gives once a text that several lines of a file have: "8,25,43:text".
func joinSameHits(run []*page.Line) {
	const fewest, shortest = 3, 8
	if len(run) < fewest {
		return
	}
	var groups groupsOf[string, *page.Line]
	for _, line := range run {
		if !hasNumber(line.Text(), ":") {
			return // Context lines need their hits in place.
		}
		groups.add(line.Text()[page.Digits(line.Text()):], line)
	}
	for _, group := range groups.all {
		text := group[0].Text()[page.Digits(group[0].Text()):]
		if len(group) < fewest || len(group) > 4*mostInBraces || len(text) < shortest {
			continue
		}
		numbers := make([]string, len(group))
		for i, line := range group {
			numbers[i] = line.Text()[:page.Digits(line.Text())]
		}
		group[0].Reformat(strings.Join(numbers, ",") + text)
		group[0].Absorb(group[1:]...)
	}
}

// fileOfHit reads "file:12:hit" and the "file-13-context" around it.
func fileOfHit(text string, files map[string]bool) string {
	const longestPath = 300
	if file, rest, _ := strings.Cut(text, ":"); files[file] && hasNumber(rest, ":") {
		return file
	}
	for i := 0; i < min(len(text), longestPath) && text[i] != ' '; i++ {
		endsName := text[i] == ':' || text[i] == '-' && hasNumber(text[i+1:], "-")
		if endsName && files[text[:i]] {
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
	if strings.Contains(text, " ") || !strs.Contains(text, "/", ".") {
		return false
	}
	return !strings.ContainsAny(text, "\t:,{}\"'=") && strings.Trim(text, "0123456789./-") != ""
}
