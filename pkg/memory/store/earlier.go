package store

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
)

// This file reads what came before format 2: our format 1, in which the Markdown alone held
// the preferences, between the present and the history, and the files of claude-smart-compact.

const versionOneMark = markPrefix + "v1 -->"

// versionOneHeadings are those above the preferences. Any other heading there is theirs, renamed.
var versionOneHeadings = []string{
	"# Conversation memory", "## Current request", "## Open tasks", "## Latest plan",
	"## Instructions to /compact", "## Work in flight", "## Standing instructions",
}

// smartCompactPlaceholders are what claude-smart-compact's releases put in an
// empty Preferences section. Agents often leave them above their notes.
var smartCompactPlaceholders = []string{
	"_(none yet)_",
	"_Append lasting preferences/constraints stated by the user here.",
	"Agent: use Edit tool to append; never rewrite existing entries._",
}

func readEarlier(text string) (contents Contents, understood bool) {
	text, ours := strings.CutPrefix(text, versionOneMark)
	text, appended, _ := strings.Cut(text, "\n"+endMark)
	lines := strings.Split(text, "\n")
	end := historyStart(lines)
	start := slices.IndexFunc(lines[:end], func(line string) bool { return isHeading(line, "preferences") })
	if start < 0 && ours {
		start = slices.IndexFunc(lines[:end], func(line string) bool {
			return strings.HasPrefix(line, "## ") && !slices.Contains(versionOneHeadings, strings.TrimSpace(line))
		})
	}
	understood = ours && start >= 0 && end < len(lines)
	if start < 0 {
		start = end
	}
	contents.Notes, _ = noteLines(strings.Join(lines[start:end], "\n") + "\n" + appended)
	contents.Notes = slices.DeleteFunc(contents.Notes, func(line string) bool {
		return slices.Contains(smartCompactPlaceholders, line)
	})
	if ours {
		rest := strings.Join(slices.Delete(lines, start, end), "\n")
		contents.Body = strings.TrimSpace(strings.TrimPrefix(rest, "\n"+versionOneHeadings[0])) + "\n"
		_, request, _ := strings.Cut(rest, "\n> ")
		contents.Request, _, _ = strings.Cut(request, "\n")
	}
	return contents, understood
}

// historyStart finds the history by its heading or, if that was changed, by its first sentence.
func historyStart(lines []string) int {
	for i, line := range lines {
		if isHeading(line, "historyoftheconversation") {
			return i
		}
		if strs.HasPrefix(line, "What the user said, old", "What the main agent said, old", "Nothing is recorded") {
			if i > 0 && !strings.HasPrefix(lines[i-1], "- ") {
				i-- // The changed heading.
			}
			return i
		}
	}
	return len(lines)
}

// SmartCompactNotes are the preferences in claude-smart-compact's newest file for this conversation.
// It writes TIMESTAMP_SESSION.md at each compaction. Its older releases use the same name as we do.
func (f File) SmartCompactNotes() []string {
	newest := ""
	for _, name := range f.folder.names() {
		stamp, ok := strings.CutSuffix(name, "_"+f.name+extension)
		if ok && stamp != "" && strings.Trim(stamp, "0123456789TZ:-_") == "" {
			newest = max(newest, name)
		}
	}
	if newest == "" {
		return nil
	}
	contents, _ := f.folder.File(strings.TrimSuffix(newest, extension)).Read()
	return contents.Notes
}
