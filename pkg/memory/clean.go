package memory

import (
	"strings"
	"unicode"

	"hookctl/internal/prose"
	"hookctl/internal/strs"
	"hookctl/pkg/memory/redact"
)

// Clean returns a text without secrets, control codes and the client's markup.
func Clean(text string) string { return defused(redact.Text(printable(text))) }

// CleanReply is Clean for the answer to a question. That may be a bare password, which only the question shows.
func CleanReply(question, reply string) string {
	return defused(redact.Reply(question, printable(reply)))
}

// CleanLine is Clean, on one line.
func CleanLine(text string) string { return prose.Line(Clean(text)) }

// CleanNote is CleanLine for a note, which loses its bullet and may keep the id of a document.
func CleanNote(text string) string {
	note, _ := prose.CutBullet(prose.Line(defused(redact.Note(printable(text)))))
	return note
}

// printable leaves "\n" as the only line break, so that quoting each line quotes all of it.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~', r == '\n', r == '\t':
			return r
		case strings.ContainsRune("\r\v\f\u0085\u2028\u2029", r):
			return '\n'
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, strs.StripEscapes(strings.ReplaceAll(text, "\r\n", "\n")))
}

// clientTags start the names of the tags with which the client speaks to the model.
var clientTags = []string{"system-reminder", "task-notification", "local-command-", "ide_"}

// defused puts "‹" for the "<" of the client's tags, so that a quoted text can neither
// pass for the client's nor close the element in which the client delivers the brief.
func defused(text string) string {
	pieces := strings.Split(text, "<")
	if len(pieces) == 1 {
		return text
	}
	var safe strings.Builder
	safe.WriteString(pieces[0])
	for _, piece := range pieces[1:] {
		bracket, name := "<", strings.TrimLeft(piece, "/ \t\n")
		for _, tag := range clientTags {
			if len(name) >= len(tag) && strings.EqualFold(name[:len(tag)], tag) {
				bracket = "‹"
			}
		}
		safe.WriteString(bracket + piece)
	}
	return safe.String()
}
