package shape

import (
	"path"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// findDiagnostics reads the three layouts that compilers and linters use.
func findDiagnostics(lines []*page.Line, c *Context) (found []diagnostic) {
	listedFile := "" // ESLint names a file once, above its findings.
	scope := 0
	for i := 0; i < len(lines); i++ {
		text := page.Untagged(lines[i].Text)
		d := diagnostic{lines: lines[i : i+1], scope: scope}
		tag := page.Tag(lines[i].Text)
		switch {
		case i+1 < len(lines) && page.Indent(text) == 0 && strings.HasPrefix(strings.TrimLeft(lines[i+1].Text, " "), "--> "):
			d.file, d.position, _ = cutPlace(strings.TrimLeft(lines[i+1].Text, " ->") + ":")
			d.message, d.lines = text, lines[i:i+2]
		case page.Indent(text) > 0:
			position, message, _ := strings.Cut(strings.TrimSpace(text), "  ")
			if strings.Contains(position, ":") && strings.Trim(position, "0123456789:") == "" {
				d.file, d.position, d.message = listedFile, position, strings.Join(strings.Fields(message), " ")
			}
		case !strings.Contains(text, "."):
			listedFile = ""
		default:
			d.file, d.position, d.message = cutPlace(text)
			if listedFile = ""; isPath(text) {
				listedFile = text
			}
			// Among tests or hits, a place without a column is no compiler's.
			needsColumn := c.TestRun || c.Intent.Has(intent.Searches)
			// A note and an indented "required from here" are part of their neighbour.
			if d.file != "" && (!strings.Contains(d.message, " ") || needsColumn && !strings.Contains(d.position, ":") || strs.HasPrefix(d.message, "note: ", " ")) {
				continue
			}
		}
		if d.file == "" {
			if !staysInScope(lines[i], text) {
				scope++
			}
			continue
		}
		d.message = tag + d.message
		for note := d.file + ":" + d.position + ": note: "; i+len(d.lines) < len(lines); d.lines = lines[i : i+len(d.lines)+1] {
			text, ok := strings.CutPrefix(lines[i+len(d.lines)].Text, note)
			if !ok {
				break
			}
			d.message += " " + text
		}
		rest := lines[i+len(d.lines):]
		size, explained := excerptLength(rest)
		d.excerpt = rest[:size:size]
		if i > 0 && strings.HasPrefix(lines[i-1].Text, d.file+": In function") && size > 0 {
			d.excerpt = append(d.excerpt, lines[i-1])
		}
		for _, line := range lines[i : i+len(d.lines)] {
			line.Raise(page.Warning)
		}
		if i += len(d.lines) + size - 1; !explained {
			found = append(found, d)
		}
	}
	return found
}

// staysInScope knows what one run of a tool prints between its findings. Any
// other line may be the heading of another package, as from make or a loop.
func staysInScope(line *page.Line, text string) bool {
	return text == "" || page.Indent(text) > 0 || line.Level >= page.Warning || isProgress(text) || isPath(text) && path.Ext(text) != "" ||
		strs.HasPrefix(text, "# ", "************* Module ", "In file included from ") || strings.Contains(text, ": In ")
}

// cutPlace splits "a.c:3:14: message" and "a.ts(3,14): message".
func cutPlace(text string) (file, position, message string) {
	end := strings.IndexAny(text, ":( ")
	if end <= 0 || text[end] == ' ' || !strings.Contains(text[:end], ".") || !page.StartsWithDigit(strings.TrimPrefix(text[end+1:], "[")) {
		return "", "", ""
	}
	place, message, _ := strings.Cut(text[end+1:], " ")
	position = strings.Trim(place, "[]):")
	if strings.Trim(position, "0123456789:,") != "" || position == place || page.StartsWithDigit(text) {
		return "", "", ""
	}
	return text[:end], strings.ReplaceAll(position, ",", ":"), message
}

// excerptLength counts the lines of source, carets and help below a finding.
// A finding is explained when more text of its own follows, which must stay with it.
func excerptLength(rest []*page.Line) (n int, explained bool) {
	if len(rest) > 1 && isCaret(page.Untagged(rest[1].Text)) && !isGutter(rest[0].Text) {
		n = 2
	}
	for n < len(rest) && (isGutter(rest[n].Text) || n > 0 && strs.HasPrefix(rest[n].Text, "help: ", "...")) {
		n++
	}
	if n == len(rest) {
		return n, false
	}
	next := page.Untagged(rest[n].Text)
	if n > 0 && next == "" {
		return n + 1, false
	}
	return n, strings.HasPrefix(next, "note: ") || strings.Contains(next, ": note: ") ||
		page.Indent(next) > 0 && !page.IsBlank(next) && !page.StartsWithDigit(strings.TrimSpace(next))
}

func isCaret(text string) bool {
	return strings.Contains(text, "^") && strings.Trim(text, " \t^~") == ""
}

// isGutter matches " 12 | code", "    | ^^^", "  = note: ..." and the lines of a suggested edit.
func isGutter(text string) bool {
	rest := strings.TrimLeft(text, " 0123456789")
	margin := text[:len(text)-len(rest)]
	return strings.HasSuffix(margin, " ") && (rest == "-" || strs.HasPrefix(rest, "|", "= note", "= help", "- ", "+ ", "~ "))
}
