package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// findings gives each kind of finding once, whole, and then its other places.
func findings(lines []*page.Line, c *Context) {
	if c.Intent.Has(intent.Quotes | intent.Selects) {
		return
	}
	found := readFindings(lines, c)
	if len(found) == 0 {
		return
	}
	var kinds groupsOf[findingKind, *finding]
	errorsFit := !c.Overflows || sizeOfErrors(found) <= roomForErrors
	for i := range found {
		f := &found[i]
		f.markLines()
		showsValues := f.isError() && errorsFit
		needsExcerpt := len(f.excerpt) > 0 && (!c.MayDrop || showsValues)
		if f.explained || needsExcerpt || f.lines[0].Note() != "" {
			continue
		}
		kinds.add(f.kind(), f)
	}
	for _, group := range kinds.all {
		gather(group[0], group[1:])
	}
	absorbEmptiedFiles(lines)
	shortenProjects(found)
}

// roomForErrors is about what the narrowest client shows, in bytes. Past it, errors that
// say the same lose their excerpts, so that all their places can be named.
const roomForErrors = 8_000

func sizeOfErrors(found []finding) (size int) {
	for i := range found {
		if f := &found[i]; f.isError() {
			size += sizeOf(f.lines) + sizeOf(f.excerpt)
		}
	}
	return size
}

// markLines tells the cut which lines are one thing, and how much it matters.
func (f finding) markLines() {
	if head := f.lines[0]; f.isError() {
		head.SetLevel(page.Failure)
	} else if strings.HasPrefix(f.message, "warning") || head.Level() < page.Warning {
		head.SetLevel(page.Warning)
	}
	for _, line := range slices.Concat(f.lines[1:], f.excerpt) {
		line.Attach()
	}
}

type findingKind struct {
	scope                        int
	heading, tag, message, label string
}

// kind is the message, with the names in a warning left open. Errors whose
// excerpts hold labels, such as the types that differ, must share those too.
func (f finding) kind() findingKind {
	kind := findingKind{scope: f.scope, heading: f.lines[0].Heading(), tag: f.lines[0].Tag(), message: f.message}
	var labels strings.Builder
	for _, line := range f.lines[1:] {
		_, note, _ := strings.Cut(line.Text(), ": note: ")
		labels.WriteString(note + "\n")
	}
	if f.lines[0].Level() != page.Failure {
		kind.message, _ = splitQuoted(f.message)
	} else {
		for _, line := range f.excerpt {
			labels.WriteString(label(line.Body()))
		}
	}
	kind.label = labels.String()
	return kind
}

// label is what an excerpt's line says besides the source.
func label(text string) string {
	if gutter, rest, ok := strings.Cut(text, "|"); ok && page.IsBlank(gutter) {
		return strings.TrimLeft(rest, " |^~-_+")
	}
	if text = strings.TrimSpace(text); strings.HasPrefix(text, "= note: ") && !strings.Contains(text, "by default") {
		return text
	}
	return ""
}

// gather lists the places of the others below the first.
func gather(first *finding, others []*finding) {
	const placesInLine = 60
	list := first.lines[len(first.lines)-1]
	var note strings.Builder
	for chunk := range slices.Chunk(others, placesInLine) {
		note.WriteString("\n  also at " + places(chunk, first))
	}
	list.Annotate(note.String())
	for _, f := range others {
		list.Absorb(f.lines...)
		omitAll(f.excerpt, "excerpts")
	}
}

// places spells "8:1 'name'; b.c:5:2, 9:1". A place without a file is in the file
// before it, and the names are given where they differ from those of the first.
func places(group []*finding, first *finding) string {
	_, usualNames := splitQuoted(first.message)
	files := make([]string, len(group))
	for i, f := range group {
		files[i] = f.file
	}
	folder := commonFolder(files)
	const leastSaving = 40 // bytes
	if len(folder)*(len(slices.Compact(files))-1) < leastSaving {
		folder = ""
	}
	sparesLongName := folder == "" && group[0].file == first.file && len(first.file) > leastSaving
	var text strings.Builder
	for i, f := range group {
		switch {
		case i == 0 && sparesLongName:
		case i == 0:
			text.WriteString(f.file[len(folder):] + ":")
		case f.file == group[i-1].file:
			text.WriteString(", ")
		default:
			text.WriteString("; " + f.file[len(folder):] + ":")
		}
		text.WriteString(f.position)
		if _, names := splitQuoted(f.message); names != usualNames {
			text.WriteString(names)
		}
	}
	if folder == "" {
		return text.String()
	}
	return folder + "{" + text.String() + "}"
}

// absorbEmptiedFiles removes ESLint's name of a file whose findings are all listed elsewhere.
func absorbEmptiedFiles(lines []*page.Line) {
	for i := 1; i+1 < len(lines); i++ {
		if lines[i+1].Visible() || lines[i-1].Text() != "" || !isPath(lines[i].Text()) {
			continue
		}
		end := i + 1
		for end < len(lines) && !lines[end].Visible() {
			end++
		}
		if end < len(lines) && lines[end].Text() == "" && page.Indent(lines[i+1].Text()) > 0 {
			lines[end].Absorb(lines[i-1], lines[i])
		}
	}
}

// shortenProjects gives MSBuild's "[/path/App.csproj]" only where it differs from the one before.
func shortenProjects(found []finding) {
	previous := ""
	for _, f := range found {
		line := f.lines[0]
		start := strings.LastIndex(line.Text(), " [")
		if !line.Visible() || start < 0 || !strings.HasSuffix(line.Text(), "proj]") {
			continue
		}
		project := line.Text()[start:]
		if project == previous {
			line.Reformat(line.Text()[:start] + " [same project]")
		}
		previous = project
	}
}

// splitQuoted takes the quoted names out of a message.
func splitQuoted(message string) (rest, names string) {
	var outside, inside strings.Builder
	for {
		start := strings.IndexAny(message, "`'‘\"")
		if start < 0 {
			break
		}
		opener, closer := message[start:start+1], message[start:start+1]
		if message[start] >= 0x80 {
			opener, closer = "‘", "’"
		}
		length := strings.Index(message[min(len(message), start+len(opener)):], closer)
		if length < 0 {
			break
		}
		end := start + len(opener) + length + len(closer)
		if start > 0 && strs.IsLetter(message[start-1]) { // an apostrophe
			outside.WriteString(message[:start+1])
			message = message[start+1:]
			continue
		}
		outside.WriteString(message[:start] + "\x00")
		inside.WriteString(" " + message[start:end])
		message = message[end:]
	}
	return outside.String() + message, inside.String()
}
