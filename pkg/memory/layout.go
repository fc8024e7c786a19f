package memory

import (
	"errors"
	"slices"
	"strings"

	"hookctl/internal/strs"
)

// The lines by which a file is read back. Text from a conversation is always
// quoted or follows a label, so none of it can start a line with one of these.
const (
	markPrefix          = "<!-- hookctl memory "
	versionMark         = markPrefix + "v1 -->"
	sourceLead          = "Line numbers refer to the transcript, "
	titleHeading        = "# Conversation memory"
	requestHeading      = "## Current request"
	tasksHeading        = "## Open tasks"
	planHeading         = "## Latest plan"
	workHeading         = "## Work in flight"
	rulesHeading        = "## Standing instructions"
	instructionsHeading = "## Instructions to /compact"
	preferencesHeading  = "## Preferences"
	historyHeading      = "## History of the conversation"
	endMark             = "<!-- end of hookctl memory -->"
)

var otherHeadings = []string{titleHeading, requestHeading, tasksHeading, planHeading, instructionsHeading, workHeading, rulesHeading, historyHeading}

// layout is a memory file, ours or claude-smart-compact's, split around its preferences.
type layout struct {
	// before ends with the heading's line. Without the heading it is all of the file.
	before, preferences, after string
	hasHeading                 bool
}

func isOurs(text string) bool {
	return strings.HasPrefix(strings.TrimPrefix(text, "\ufeff"), markPrefix)
}

// parseLayout errs towards keeping. The preferences run to our own next heading,
// whatever headings they hold, and take in what was appended to the file.
func parseLayout(text string) (l layout, err error) {
	if strs.HasPrefix(text, "\xff\xfe", "\xfe\xff") {
		return l, errors.New("the file is UTF-16: save it as UTF-8")
	}
	start, end, at := -1, len(text), 0
	heading := preferencesHeadingIn(text)
	var appended string
	for line := range strings.Lines(text) {
		switch bare := strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")); {
		case start < 0 && heading != "" && bare == heading:
			start = at + len(line)
		case start >= 0 && bare == historyHeading:
			end, appended = at, ""
		case bare == endMark && (start < 0 || end < len(text)):
			appended = text[at+len(line):]
		}
		at += len(line)
	}
	if start < 0 {
		return layout{before: text, preferences: appended}, nil
	}
	l = layout{before: text[:start], preferences: text[start:end], after: text[end : len(text)-len(appended)], hasHeading: true}
	if strings.TrimSpace(appended) != "" {
		l.preferences = withLines(l.preferences, appended)
	}
	return l, nil
}

// preferencesHeadingIn finds the heading however someone has reworded it.
func preferencesHeadingIn(text string) (heading string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
		switch {
		case !strings.HasPrefix(line, "#"):
		case strings.HasPrefix(strings.ToLower(strings.TrimLeft(line, "# ")), "preferences"):
			return line
		case heading == "" && isOurs(text) && !slices.Contains(otherHeadings, line):
			heading = line
		}
	}
	return heading
}

// preferencesSection adds to the body only what it lacks of a closing blank line.
func preferencesSection(body string) string {
	return endParagraph(preferencesHeading + "\n" + body)
}

func endParagraph(text string) string {
	for !strs.HasSuffix(text, "\n\n", "\n\r\n") {
		text += "\n"
	}
	return text
}

// withLines adds lines after the last one that has text.
func withLines(body, lines string) string {
	end := len(strings.TrimRight(body, " \t\r\n"))
	if end == 0 {
		return lines
	}
	rest, _, _ := strings.Cut(body[end:], "\n")
	return body[:end] + rest + "\n" + lines
}

func withoutLines(body string, unwanted ...string) string {
	var kept strings.Builder
	for line := range strings.Lines(body) {
		if !slices.Contains(unwanted, strings.TrimSpace(line)) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// instructions reads back what a compaction's first hook left for its second.
func (l layout) instructions() string {
	_, section, _ := strings.Cut(l.before, "\n"+instructionsHeading+"\n\n")
	section, _, _ = strings.Cut(section, "\n\n")
	var text strings.Builder
	for line := range strings.Lines(section) {
		text.WriteString(strings.TrimPrefix(strings.TrimPrefix(line, ">"), " "))
	}
	return text.String()
}
