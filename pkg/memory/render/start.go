package render

import (
	"fmt"
	"time"

	"hookctl/internal/prose"
	"hookctl/internal/strs"
	"hookctl/pkg/conversation"
	"hookctl/pkg/memory"
	"hookctl/pkg/memory/store"
)

// PointerLimit is the most characters that the line about the last conversation has.
const PointerLimit = 400

// ProjectNotes is what every conversation in a repository is told of its notes.
func ProjectNotes(notes []string) string {
	const title = "Notes that the user or an agent saved for this repository:\n"
	cleaned := describeAll(notes, memory.CleanNote)
	if text := bullets(cleaned); strs.Units(text) <= store.ProjectNotesLimit {
		return titled(title, text)
	}
	return latest(title, cleaned)(store.ProjectNotesLimit) // Only a file that was edited by hand holds more.
}

// Outline is the little that is told of a conversation where its file is not read.
func Outline(m *memory.Memory) store.Outline {
	const longest = 300
	outline := store.Outline{OpenTasks: len(m.Tasks), Instructions: m.Instructions}
	for _, u := range m.Said {
		if u.Manner != conversation.LocalCommand && u.Text != "" {
			outline.Opening = prose.Line(prose.Start(u.Text, longest))
			break
		}
	}
	if request := m.Request(); len(request) > 0 {
		outline.Request = prose.Line(prose.Start(request[0].Text, longest))
	}
	return outline
}

// LastConversation is one neutral line about the conversation before this one. It restores
// no order, because people clear in order to start afresh. It is empty if the path alone is too long.
func LastConversation(outline store.Outline, age time.Duration, file string) string {
	const format = "Not a request: the last conversation here (%s ago, %s) began %s. Its record, if needed: %s"
	const longestOpening = 120
	line := func(opening string) string {
		return fmt.Sprintf(format, roughly(age), strs.Count(outline.OpenTasks, "open task"), inline(opening), file)
	}
	room := PointerLimit - strs.Units(line(""))
	if room < 0 {
		return ""
	}
	return line(prose.Start(outline.Opening, min(room, longestOpening)))
}

func roughly(age time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case age < time.Hour:
		return strs.Count(max(1, int(age/time.Minute)), "minute")
	case age < 2*day:
		return strs.Count(int(age/time.Hour), "hour")
	}
	return strs.Count(int(age/day), "day")
}
