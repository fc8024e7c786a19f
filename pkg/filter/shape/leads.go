package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/form"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// leads gives once the start that neighbouring lines share, where that is a
// task's tag or the folder in a tool's list of files. Each line then starts with an ellipsis.
func leads(lines []*page.Line, c *Context) {
	isAmbiguous := func(line *page.Line) bool { return strings.HasPrefix(line.Start(), page.Ellipsis) }
	if c.Intent.Has(intent.Selects|intent.Bounded) || slices.ContainsFunc(lines, isAmbiguous) {
		return
	}
	var run []item
	for len(lines) > 0 {
		length := 1 // The hits under one heading are one item.
		for lines[0].Heading() != "" && length < len(lines) && lines[length].Heading() == lines[0].Heading() {
			length++
		}
		if lead := longestLead(lines[0], c); lead != "" {
			run = append(run, item{lead, lines[:length]})
		} else if len(run) > 0 && !lines[0].IsSpacer() {
			shareLeads(run)
			run = run[:0]
		}
		lines = lines[length:]
	}
	shareLeads(run)
}

// item is what starts with a lead: a line, or a heading with its lines.
type item struct {
	lead  string
	lines []*page.Line
}

// longestLead is the most that the line may share, or "" if it is of no kind that shares.
func longestLead(line *page.Line, c *Context) string {
	const longest = 400
	text := line.Start()
	if line.IsSpacer() {
		return "" // An ellipsis alone would read as an omission.
	}
	if line.Heading() == "" && c.isTaskTag(line.Tag()) {
		if page.Classify(line.Tag()) >= page.Warning {
			return ""
		}
		return line.Tag()
	}
	if step, stamp, _ := cutCIPrefix(text); stamp != "" {
		return step
	}
	if c.seen[form.GitHooks] && form.Matches("  {word} – {text}", text) { // hk names the step before each line.
		return text[:strings.Index(text, " – ")+len(" – ")]
	}
	start := pathStart(line, c)
	if start < 0 {
		return ""
	}
	path := text[start:min(len(text), max(start, longest))]
	if end := strings.IndexAny(path, " \t{"); end >= 0 {
		path = path[:end]
	}
	if file, test, isTestID := strings.Cut(path, "::"); isTestID {
		test, _, _ = strings.Cut(test, "[") // Its parameters may hold anything.
		return text[:start+len(file)+strings.LastIndex("::"+test, "::")+len("::")]
	}
	path, _, _ = strings.Cut(path, ":")
	folder := folderOf(path)
	for range keptFolders(text, c) {
		folder = folderOf(folder)
	}
	return text[:start+len(folder)]
}

// isTaskTag tells a task runner's tag from the label of a program's own lines.
func (c *Context) isTaskTag(tag string) bool {
	return tag != "" && (c.taskTags[tag] || c.Intent.Has(intent.ReadsLog|intent.RunsTasks))
}

// keptFolders is how many folders stay with each name. In a list of files, the
// names are the answer, and mean little without the folders just above them.
func keptFolders(text string, c *Context) int {
	isCommitRow := strs.HasPrefix(text, " create ", " delete ", " rename ") || strings.Contains(text, " | ")
	switch {
	case isCommitRow || c.Intent.Has(intent.Quotes):
		return 0
	case strings.HasPrefix(text, "/"):
		return 1
	}
	return 2
}

// pathStart is where the path starts in a line of a known list of files, or -1.
func pathStart(line *page.Line, c *Context) int {
	text := line.Start()
	switch {
	case text == "" || line.Reported():
		return -1
	case strs.HasPrefix(text, " create mode 100", " delete mode 100") && len(text) > len(" create mode 100644 "):
		return len(" create mode 100644 ")
	case strings.HasPrefix(text, " rename ") && strings.HasSuffix(text, "%)"):
		return len(" rename ")
	case text[0] == ' ' && matchesAny(text, " {word} | {+|-}{n}", " {word} | {n} {+|-}{word}"): // as diffStat leaves it
		return 1
	}
	if _, position, message := cutPlace(text); !c.tests && isFinding(position, message) {
		return 0
	}
	if !c.Intent.Has(intent.Lists | intent.Searches) {
		return -1
	}
	if form.Matches("{ M|M |A |AM|MM| D|D |??} {word}", text) { // git status --short
		return len(" M ")
	}
	if text[0] == '\t' && isPath(text[1:]) { // an untracked file
		return 1
	}
	if end := strings.IndexAny(text, ":{"); isPath(text) || end > 0 && isPath(text[:end]) {
		return 0
	}
	return -1
}

// shareLeads splits a run of items into the groups that save the most.
func shareLeads(run []item) {
	const (
		widest = 40 // items that are weighed as one group. Equal leads of neighbouring groups are printed once.
		// What an ellipsis costs, and a lead's own line, in bytes of a path that take as many tokens.
		perItem, perLead = 6, 36
	)
	type choice struct{ saving, start, lead int }
	best := make([]choice, len(run)+1) // best[end] is the best way to lay out run[:end].
	shared := make([]int, len(run))    // shared[i] is what item i shares with the one before.
	for end := 1; end <= len(run); end++ {
		if end > 1 {
			shared[end-1] = sharedLead(run[end-2].lead, run[end-1].lead)
		}
		best[end] = choice{saving: best[end-1].saving, start: end - 1}
		lead := len(run[end-1].lead)
		for start := end - 2; start >= max(0, end-widest); start-- {
			if lead = min(lead, shared[start+1]); lead <= perItem {
				break
			}
			saving := best[start].saving + (end-start)*(lead-perItem)
			if best[start].lead != lead || shared[start] < lead {
				saving -= lead + perLead
			}
			if saving > best[end].saving {
				best[end] = choice{saving, start, lead}
			}
		}
	}
	for end := len(run); end > 0; end = best[end].start {
		for _, it := range run[best[end].start:end] {
			for _, line := range it.lines {
				line.ShareLead(best[end].lead)
			}
		}
	}
}

// sharedLead is the length of the common start, up to the end of a folder, a class or a tag.
func sharedLead(a, b string) int {
	if a == b {
		return len(a)
	}
	common := a[:commonLength(a, b)]
	end := strings.LastIndexAny(common, "/ ") + 1
	if class := strings.LastIndex(common, "::"); class >= end {
		return class + len("::")
	}
	return end
}
