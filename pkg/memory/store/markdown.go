package store

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// The lines by which a file is read back. Text from a conversation is always
// quoted or follows a label, so none of it can start a line with one of these.
const (
	markPrefix = "<!-- hookctl memory "
	title      = markPrefix + "v2 -->\n\n" + formatterOff + "\n# Conversation memory\n\n"
	// notesMark goes on with the revision of the notes below it, and the checksum of all above it.
	notesMark   = "<!-- hookctl notes "
	notesAdvice = ": you may edit from here to the end -->"
	endMark     = "<!-- end of hookctl memory -->"
	// notesHeading is for the reader. The preferences come last so that nothing else can be taken for them.
	notesHeading = "## Preferences"

	// Prettier does not read a nested .gitignore, so a file in the project would fail its check.
	formatterOff, formatterOn = "<!-- prettier-ignore-start -->", "<!-- prettier-ignore-end -->"

	bom = "\ufeff"
)

func markdown(contents Contents, stored data) string {
	text := title + contents.Body
	text += fmt.Sprintf("\n%s%d %s%s\n", notesMark, stored.Revision, checksum(text), notesAdvice)
	if stored.Copy != "" {
		text += "<!-- hookctl could not take in all changes to this file, and kept them in " + stored.Copy + " -->\n"
	}
	text += "\n" + notesHeading + "\n"
	for _, line := range contents.Notes {
		text += line + "\n"
	}
	return text + "\n" + formatterOn + "\n\n" + endMark + "\n"
}

// checksum ignores white space, which editors change without being asked.
func checksum(text string) string {
	sum := fnv.New64a()
	for word := range strings.FieldsSeq(text) {
		_, _ = sum.Write([]byte(word))
	}
	return strconv.FormatUint(sum.Sum64(), 16)
}

// readBack takes in the edits that were made by hand to a file's preferences. Where it cannot
// be sure what was meant, it keeps every stored note and reports the file as not understood.
func readBack(text string, stored data) (contents Contents, understood bool) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, bom))
	contents = Contents{Outline: stored.Outline, Notes: stored.texts()}
	if strings.Contains(text, "\x00") {
		return contents, false // UTF-16, or no text at all.
	}
	above, mark, section := splitAtNotes(text, contents.Notes)
	revision, sum, marked := readMark(mark)
	isEarlier := strings.HasPrefix(text, versionOneMark) || stored.Format == 0 && !marked
	if isEarlier && !strings.Contains(text, title) {
		earlier, understood := readEarlier(text)
		earlier.Notes = Merge(contents.Notes, earlier.Notes)
		return earlier, understood
	}
	lines, hasHeading := noteLines(section)
	intact := checksum(above) == sum
	isFromHistory := func(line string) bool { return line[0] == '>' && !slices.Contains(contents.Notes, line) }
	if strings.Contains(section, title) || !intact && slices.ContainsFunc(lines, isFromHistory) {
		return contents, false // Parts of the file have been moved or doubled, and old orders must not become notes.
	}
	if strings.HasPrefix(above, title) {
		contents.Body = strings.TrimRight(above[len(title):], "\n") + "\n"
	}
	// Notes count as deleted only from a section that is otherwise whole.
	if !marked || !hasHeading || !strings.Contains(section, endMark) {
		contents.Notes = Merge(contents.Notes, lines)
		return contents, intact
	}
	// A note that is newer than the text was not deleted: an editor had the file open when it was added.
	contents.Notes = lines
	for _, n := range stored.Notes {
		if n.Since > revision {
			contents.Notes = Merge(contents.Notes, []string{n.Text})
		}
	}
	return contents, intact
}

func readMark(mark string) (revision int, sum string, ok bool) {
	_, err := fmt.Sscanf(strings.Replace(mark, ":", " ", 1), "%d %s", &revision, &sum)
	return revision, sum, err == nil
}

// splitAtNotes finds the preferences by their mark, or else by their heading or the first known note.
func splitAtNotes(text string, known []string) (above, mark, section string) {
	if above, rest, marked := strings.Cut(text, "\n"+notesMark); marked {
		mark, section, _ = strings.Cut(rest, "\n")
		return above, mark, section
	}
	heading, firstNote, at := len(text), len(text), 0
	for line := range strings.Lines(text) {
		if isHeading(line, "preferences") {
			heading = min(heading, at)
		} else if len(known) > 0 && strings.TrimSpace(line) == known[0] {
			firstNote = at
		}
		at += len(line)
	}
	if heading == len(text) {
		heading = firstNote
	}
	return text[:heading], "", text[heading:]
}

// noteLines returns the lines of a section without its heading, however that is spelled, and without blank ones.
func noteLines(section string) (lines []string, hasHeading bool) {
	for line := range strings.Lines(section) {
		line = strings.TrimRight(line, " \t\r\n")
		isUnderline := len(lines) == 0 && strings.Trim(line, "=- \t") == ""
		isRenamed := len(lines) == 0 && !hasHeading && strings.HasPrefix(line, "## ")
		switch {
		case isHeading(line, "preferences"), isRenamed:
			hasHeading = true
		case line == "", line == endMark, line == formatterOn, isUnderline, strings.HasPrefix(line, "<!-- hookctl "):
		default:
			lines = append(lines, line)
		}
	}
	return lines, hasHeading
}

// isHeading reports a line that has only these letters, in any case and markup, and is no quotation or bullet.
func isHeading(line, letters string) bool {
	if len(line) > 2*len(letters)+20 || strings.HasPrefix(line, ">") || strings.HasPrefix(line, "- ") {
		return false
	}
	line = strings.NewReplacer("<u>", "", "</u>", "", "<b>", "", "</b>", "").Replace(line)
	words := strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.EqualFold(strings.Join(words, ""), letters)
}

// Merge adds to notes those of the others that they lack.
func Merge(notes, others []string) []string {
	known := make(map[string]bool, len(notes))
	for _, line := range notes {
		known[line] = true
	}
	for _, line := range others {
		if !known[line] {
			notes = append(notes, line)
		}
	}
	return notes
}
