package shape

import (
	"slices"
	"strconv"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

// diagnostic is one finding of a compiler or a linter.
type diagnostic struct {
	message, file, position string
	// scope changes at each line that may have changed the folder of relative paths.
	scope int
	// lines are the message and the place; excerpt is the source and the help below them.
	lines, excerpt []*page.Line
}

// diagnostics gives each kind of finding once, whole, and then its other places.
func diagnostics(lines []*page.Line, c *Context) {
	var kinds []string
	found := make(map[string][]diagnostic)
	for _, d := range findDiagnostics(lines, c) {
		kind := d.kind(c)
		if found[kind] == nil {
			kinds = append(kinds, kind)
		}
		found[kind] = append(found[kind], d)
	}
	for _, kind := range kinds {
		if group := found[kind]; len(group) > c.scaled(1) {
			gather(group[c.scaled(1)-1:], c)
		}
	}
	// ESLint's name of a file goes when all its findings are listed elsewhere.
	for i := 1; i+1 < len(lines); i++ {
		if isPath(lines[i].Text) && lines[i-1].Text == "" && !lines[i+1].Visible() {
			end := i + 1
			for end < len(lines) && !lines[end].Visible() {
				end++
			}
			if end < len(lines) && lines[end].Text == "" {
				lines[end].Absorb(lines[i-1], lines[i])
			}
		}
	}
}

// kind is the message, with the names in a warning left open. Errors whose
// excerpts hold labels, such as the types that differ, must share those too.
func (d diagnostic) kind(c *Context) string {
	kind := d.lines[0].Heading + d.message
	if !strings.HasPrefix(d.file, "/") {
		kind += "\n" + strconv.Itoa(d.scope)
	}
	if !c.selected() && (d.lines[0].Level != page.Failure || strings.Contains(d.message, "warning")) {
		kind, _ = splitQuoted(kind)
	}
	if !strings.Contains(d.message, "warning") {
		for _, line := range d.excerpt {
			kind += label(line.Text)
		}
	}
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

// gather lists the places of all but the first below it.
func gather(group []diagnostic, c *Context) {
	const placesInLine = 60
	first := group[0]
	list := first.lines[len(first.lines)-1]
	others := slices.DeleteFunc(group[1:], func(d diagnostic) bool { return len(d.excerpt) > 0 && !c.mayDrop() })
	var note strings.Builder
	for chunk := range slices.Chunk(others, placesInLine) {
		note.WriteString("\n  also at " + places(chunk, first.message))
	}
	list.Note += note.String()
	for _, d := range others {
		list.Absorb(d.lines...)
		foldAll(d.excerpt, "excerpts")
	}
}

// places spells "a.c:3:1, 8:1 'name'; b.c:5:2", with the names that differ from those of the message.
func places(group []diagnostic, message string) string {
	_, usualNames := splitQuoted(message)
	files := make([]string, len(group))
	for i, d := range group {
		files[i] = d.file
	}
	folder := commonFolder(files)
	if len(folder)*(len(slices.Compact(files))-1) < 40 {
		folder = ""
	}
	var text strings.Builder
	for i, d := range group {
		switch {
		case i == 0:
			text.WriteString(d.file[len(folder):] + ":")
		case d.file == group[i-1].file:
			text.WriteString(", ")
		default:
			text.WriteString("; " + d.file[len(folder):] + ":")
		}
		text.WriteString(d.position)
		if _, names := splitQuoted(d.message); names != usualNames {
			text.WriteString(names)
		}
	}
	if folder == "" {
		return text.String()
	}
	return folder + "{" + text.String() + "}"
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
