package shape

import (
	"math"
	"path"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/form"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// finding is one error or warning of a compiler or a linter.
type finding struct {
	message, file, position string
	// scope changes at each line that may be the heading of another package or another run.
	scope int
	// lines are the message and the place; excerpt is the source and the help below them.
	lines, excerpt []*page.Line
	// explained means that more text of its own follows, which must stay with it.
	explained bool
}

func (f finding) isError() bool { return strs.HasPrefix(f.message, "error", "fatal error") }

// readFindings finds them in the three layouts that compilers and linters use.
func readFindings(lines []*page.Line, c *Context) (found []finding) {
	// Among tests or hits, a place without a column is no compiler's.
	needsColumn := c.TestRun() || c.Intent.Has(intent.Searches)
	listedFile, scope := "", 0 // ESLint names a file once, above its findings.
	for i := 0; i < len(lines); i++ {
		text := lines[i].Body()
		f := readHead(lines[i:], listedFile)
		if page.Indent(text) == 0 {
			if listedFile = ""; isPath(text) {
				listedFile = text
			}
		}
		lacksColumn := needsColumn && !strings.Contains(f.position, ":")
		if f.file == "" || lines[i].Reported() || lacksColumn {
			if !staysInScope(lines[i]) {
				scope++
			}
			continue
		}
		if found == nil { // Growing by steps would touch three times the memory.
			found = make([]finding, 0, len(lines)-i)
		}
		f.scope = scope
		f.lines = lines[i : i+len(f.lines)+notesAtSamePlace(f, lines[i+len(f.lines):])]
		f.readExcerpt(lines[i+len(f.lines):])
		if i > 0 && len(f.excerpt) > 0 && strings.HasPrefix(lines[i-1].Text(), f.file+": In function") {
			found = append(found, f.withFunction(lines[i-1]))
		} else {
			found = append(found, f)
		}
		i += len(f.lines) + len(f.excerpt) - 1
	}
	return found
}

// notesAtSamePlace counts the notes with which mypy goes on from a finding.
func notesAtSamePlace(f finding, rest []*page.Line) (n int) {
	start := f.file + ":" + f.position + ": note: "
	for n < len(rest) && strings.HasPrefix(rest[n].Body(), start) {
		n++
	}
	return n
}

func (f finding) withFunction(line *page.Line) finding {
	f.excerpt = append([]*page.Line{line}, f.excerpt...)
	return f
}

// readHead reads the message and the place. Where the lines start with no finding, the file is empty.
func readHead(lines []*page.Line, listedFile string) (f finding) {
	text := lines[0].Body()
	f.lines = lines[:1]
	switch {
	case page.Indent(text) > 0:
		if listedFile != "" && form.Matches("{_}{n}:{n}  {text}", text) {
			f.file = listedFile
			f.position, f.message, _ = strings.Cut(strings.TrimSpace(text), "  ")
			f.message = withoutPadding(f.message)
		}
	case len(lines) > 1 && form.Matches("{_}--> {word}:{n}:{n}", lines[1].Body()):
		f.file, f.position, _ = cutPlace(strings.TrimLeft(lines[1].Body(), " ->") + ":")
		f.message, f.lines = text, lines[:2]
	default:
		f.file, f.position, f.message = cutPlace(text)
		if !isFinding(f.position, f.message) {
			return finding{}
		}
	}
	// A note and an indented "required from here" are part of their neighbour.
	if strs.HasPrefix(f.message, "note: ", "help: ", " ") {
		return finding{}
	}
	return f
}

// isFinding tells a compiler's "a.c:3: ..." from a log line that names its source, and
// whose order matters: a finding has a column, or starts with a severity or a rule's code.
func isFinding(position, message string) bool {
	label, _, hasWords := strings.Cut(message, " ")
	code := strings.TrimLeft(strings.TrimSuffix(label, ":"), "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	isCode := len(code) >= 3 && page.Digits(code) == len(code) && !page.StartsWithDigit(label)
	isLabelled := isCode || strs.HasPrefix(label, "warning", "error", "fatal", "note:")
	return hasWords && (isLabelled || strings.Contains(position, ":"))
}

// withoutPadding closes up ESLint's columns of severity, message and rule, whose widths differ between files.
func withoutPadding(columns string) string {
	severity, rest, _ := strings.Cut(strings.TrimSpace(columns), "  ")
	rest = strings.TrimSpace(rest)
	if end := strings.LastIndex(rest, "  "); end >= 0 {
		rest = strings.TrimSpace(rest[:end]) + rest[end:]
	}
	return severity + "  " + rest
}

// readExcerpt takes the lines of source, carets and help from those below the finding.
func (f *finding) readExcerpt(rest []*page.Line) {
	n := excerptLength(rest)
	if n < len(rest) {
		next := rest[n].Body()
		isNote := strings.HasPrefix(next, "note: ") || strings.Contains(next, ": note: ")
		isDetail := page.Indent(next) > 0 && !page.IsBlank(next) && !page.StartsWithDigit(strings.TrimSpace(next))
		f.explained = isNote || isDetail && rest[n].Form() == nil
		if n > 0 && next == "" {
			n++
		}
	}
	f.excerpt = rest[:n:n]
}

func excerptLength(rest []*page.Line) (n int) {
	if len(rest) > 1 && isCaret(rest[1].Body()) && !isGutter(rest[0].Body()) {
		n = 2
	}
	for helpColumn := math.MaxInt; n < len(rest); n++ {
		text := rest[n].Body()
		if isGutter(text) {
			helpColumn = helpColumnOf(text)
			continue
		}
		goesOn := text == "..." || strings.HasPrefix(text, "help: ") || page.Indent(text) >= helpColumn
		if n == 0 || !goesOn {
			break
		}
	}
	return n
}

// helpColumnOf is where the text of "  = help: ..." starts. Further lines of it are indented that far.
func helpColumnOf(gutter string) int {
	if indent := page.Indent(gutter); strings.HasPrefix(gutter[indent:], "= ") {
		return indent + len("= help: ")
	}
	return math.MaxInt
}

// staysInScope knows what one run of a tool prints between its findings.
func staysInScope(line *page.Line) bool {
	text := line.Body()
	if text == "" || line.Noise() == form.Step && isFrom(line, form.Make) {
		return true
	}
	namesFile := isPath(text) && path.Ext(text) != "" || strs.Contains(text, ": In function", ": note: ")
	return namesFile || strs.HasPrefix(text, "************* Module ", "In file included from ")
}

// cutPlace splits "a.c:3:14: message" and "a.ts(3,14): message".
func cutPlace(text string) (file, position, message string) {
	end := 0
	for end < len(text) && !endsFileName(text[end]) {
		end++
	}
	if end == len(text) || text[end] == ' ' || !page.StartsWithDigit(text[end+1:]) {
		return "", "", ""
	}
	place, message, _ := strings.Cut(text[end+1:], " ")
	isFile := !page.StartsWithDigit(text) && strings.ContainsAny(text[:end], "./")
	if !isFile || !matchesAny(place, "{n}:{n}:", "{n}:", "{n},{n}):") {
		return "", "", ""
	}
	return text[:end], strings.ReplaceAll(strings.TrimRight(place, "):"), ",", ":"), message
}

func endsFileName(c byte) bool { return c == ':' || c == '(' || c == ' ' }

func isCaret(text string) bool {
	return strings.Contains(text, "^") && strings.Trim(text, " \t^~") == ""
}

// isGutter matches " 12 | code", "    | ^^^", "  = note: ..." and the lines of a suggested edit.
func isGutter(text string) bool {
	rest := strings.TrimLeft(text, " 0123456789")
	margin := text[:len(text)-len(rest)]
	hasMark := rest == "-" || strs.HasPrefix(rest, "|", "= note", "= help", "- ", "+ ", "~ ")
	return strings.HasSuffix(margin, " ") && hasMark
}

// candidates omits a C++ compiler's notes on the overloads in system headers that it
// tried, after the first two of an error.
func candidates(lines []*page.Line, _ *Context) {
	const keep = 2
	count := 0
	for i := 0; i < len(lines); i++ {
		text := lines[i].Body()
		if !strs.HasPrefix(text, "/usr/", "/opt/", "/Library/", "/Applications/Xcode") {
			if count > 0 && strs.Contains(text, ": error: ", ": warning: ") {
				count = 0
			}
			continue
		}
		_, _, message := cutPlace(text)
		isCandidate := strings.HasPrefix(message, "note: candidate")
		if isCandidate {
			count++
		}
		isReason := count > 0 && strings.HasPrefix(message, "note:   ") // GCC says why the candidate failed.
		if (isCandidate || isReason) && count > keep {
			length := 1 + excerptLength(lines[i+1:])
			omitAll(lines[i:i+length], "candidates in system headers")
			i += length - 1
		}
	}
}
