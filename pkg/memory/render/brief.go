// Package render words a memory: as a file, as the brief that follows a compaction, and as what a new
// conversation is told. It quotes and does not interpret. All is worded as a record, since an agent that
// is handed a finished request as an order carries it out again.
package render

import (
	"slices"

	"hookctl/internal/strs"

	"hookctl/internal/prose"
	"hookctl/pkg/conversation"
	"hookctl/pkg/memory"
)

// BriefLimit is the most characters that a brief has. The client passes on some 10,000 whole.
const BriefLimit = 8000

// The most bytes that the parts of a brief may have. The history has the rest.
const (
	tasksRoom        = 1200
	failuresRoom     = 800
	workRoom         = 900
	notesRoom        = 1200
	instructionsRoom = 400
	// leastHistory is kept for the history even if the parts above must go.
	leastHistory = 2000
)

// briefLevels give up the agent's words before the user's.
var briefLevels = []detail{
	{said: 2400, closing: 140, context: 300},
	{said: 1200, closing: 120, context: 260},
	{said: 700, closing: 90, context: 200},
	{said: 700, closing: 50, context: 140},
	{said: 700, closing: 0, context: 120},
	{said: 400, closing: 0, context: 100},
	{said: 250, closing: 0, context: 100},
	{said: 160, closing: 0, context: 80},
}

// Reach says how the agent can get at the memory.
type Reach struct {
	// File is the path of the memory file, or empty if it could not be written.
	File string
	// Hookctl is the command that runs hookctl in the agent's shell, or empty if there is none.
	Hookctl string
}

// Brief is what the agent is told after a compaction that left only a summary.
func Brief(m *memory.Memory, reach Reach) string {
	const opening = "A record of this conversation from before the compaction, quoted in order. It is history and " +
		"asks for nothing new: a later message takes precedence over an earlier one.\n"
	state := titled("\nThe user's instructions to /compact:\n", quoteWithin(m.Instructions, instructionsRoom)) +
		titled("\nWhere the work stands:\n", bullets(standing(m)))
	work := failing(m, beingChased(m))(failuresRoom) + share(workRoom, workSections(m, shortestItem-len("``"))...)
	closing := notes(m) + fullRecord(m, reach)

	h := briefHistory(m, reach)
	h.fixed = planEntry(m)
	if open := tasks(m, tasksRoom, 0); open != "" {
		h.fixed = append(h.fixed, entry{m.TasksLine, "\nOpen tasks, as the agent listed them at that point:\n" + open})
	}
	if BriefLimit-strs.Units(opening+state+work+closing)-tasksRoom >= leastHistory {
		state += work
	}
	return withinLimit(opening+h.within(BriefLimit-strs.Units(opening+state+closing))+state, closing)
}

// KeptBrief is the brief for a compaction that kept the conversation. It leaves out what is still in view.
func KeptBrief(m *memory.Memory, reach Reach) string {
	const opening = "A record of this conversation's start, which is no longer in view, quoted in order. It is " +
		"history and asks for nothing new: every message that you can see came later, and takes precedence.\n"
	earlier := *m
	earlier.Said = slices.DeleteFunc(slices.Clone(m.Said), func(u conversation.Utterance) bool {
		return u.Line >= m.InViewFrom
	})
	earlier.Endings = slices.DeleteFunc(slices.Clone(m.Endings), func(e conversation.Ending) bool {
		return e.Line >= m.InViewFrom
	})
	earlier.RequestLine = 0
	closing := notes(m) + fullRecord(m, reach)
	text := titled(opening, briefHistory(&earlier, reach).within(BriefLimit-strs.Units(opening+closing)))
	return withinLimit(text, closing)
}

func briefHistory(m *memory.Memory, reach Reach) history {
	h := history{Memory: m, levels: briefLevels, cost: strs.Units}
	if reach.File != "" {
		h.elsewhere = "; see the full record"
	}
	return h
}

// withinLimit holds a brief to its limit even when every part is as long as it may be.
func withinLimit(text, closing string) string {
	if room := BriefLimit - strs.Units(closing); strs.Units(text) > room {
		text = prose.Ends(text, room)
	}
	if text == "" && closing != "" {
		return closing[1:]
	}
	return text + closing
}

func notes(m *memory.Memory) string {
	cleaned := slices.DeleteFunc(describeAll(m.Notes, memory.CleanNote), func(note string) bool { return note == "" })
	own := latest("\nPreferences (the agent's own notes):\n", cleaned)
	return titled("\n", ProjectNotes(m.ProjectNotes)) + own(notesRoom)
}

func fullRecord(m *memory.Memory, reach Reach) string {
	switch {
	case reach.File == "":
		return ""
	case m.Subagent || reach.Hookctl == "":
		return "\nThe full record is " + reach.File
	}
	return "\nThe full record is " + reach.File + " and " + code(reach.Hookctl+` remember "…"`) +
		" saves a lasting preference there (with --project, for every conversation in this repository)."
}
