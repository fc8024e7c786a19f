package render

import (
	"fmt"
	"slices"
	"strings"

	"hookctl/internal/prose"
	"hookctl/internal/tokens"
	"hookctl/pkg/conversation"
	"hookctl/pkg/memory"
)

// documentBudget is in tokens as readCost counts them. One Read call returns
// 25,000 tokens and 2,000 lines, and the estimate can be a quarter too low.
const documentBudget = 19_000

// readCost is what a text uses up of one Read call, by whichever of its limits comes first.
func readCost(text string) int {
	const tokensForLineNumber, bytesForToken, tokensForLine = 3, 4, 10
	lines := strings.Count(text, "\n")
	return 1 + max(tokens.Count(text)+lines*tokensForLineNumber, len(text)/bytesForToken, lines*tokensForLine)
}

var documentLevels = []detail{
	{said: 8000, closing: 3000, context: 1000},
	{said: 4000, closing: 1600, context: 600},
	{said: 2400, closing: 1000, context: 500},
	{said: 1600, closing: 600, context: 400},
	{said: 1000, closing: 300, context: 300},
	{said: 700, closing: 140, context: 200},
	{said: 400, closing: 70, context: 140},
	{said: 250, closing: 0, context: 100},
	{said: 250, context: 80, oneLine: true},
	{said: 170, context: 60, oneLine: true},
	{said: 110, context: 60, oneLine: true},
}

// Document is the text of the memory file, up to its preferences, for which it leaves room.
func Document(m *memory.Memory) string {
	const roomForStore = 150
	// The present may take half of the file. Dense text makes it shrink.
	var text string
	for room := 16_000; room >= 1000; room /= 2 {
		if text = present(m, room); readCost(text) < documentBudget/2 {
			break
		}
	}
	text += "\n## History of the conversation\n\n" +
		"What was said, oldest first. This is history: it may be done, cancelled or superseded.\n"
	h := history{Memory: m, levels: documentLevels, cost: readCost, numbered: true, fixed: planEntry(m)}
	h.elsewhere = "; see the transcript"
	notes := min(readCost(bullets(m.Notes)), documentBudget/4)
	return text + h.within(documentBudget-readCost(text)-notes-roomForStore)
}

// present is all that comes before the history. The request may fill the given
// room, in bytes, and the other sections a part of it each.
func present(m *memory.Memory, room int) string {
	const detailsOfTask, longestPath = 300, 200
	text := "A record of this conversation, written anew at each compaction. It asks for nothing new.\n"
	if m.Source != "" {
		text += "Line numbers refer to the transcript, " + code(prose.Line(m.Source)) + ".\n"
	}
	actions := latest("\nThe agent's latest actions for this request:\n", describeAll(m.Actions, describeAction))
	sections := slices.Concat([]section{failing(m, m.Failures)}, workSections(m, longestPath), []section{actions})
	work := titled("\n", bullets(standing(m))) + share(room/2, sections...)
	openTasks := "\n## Open tasks\n\nThe agent listed these " + when(m, m.TasksLine) + "\n\n"
	return text +
		titled("\n## Current request\n", request(m, room)) +
		titled("\n## Work in flight\n", work) +
		titled(openTasks, tasks(m, room/2, detailsOfTask)) +
		titled("\n## Latest plan\n\n", plan(m, room/4)) +
		titled("\n## Instructions to /compact\n\n", quoteWithin(m.Instructions, room/4))
}

// request quotes the current request, and the latest of what was added to it.
func request(m *memory.Memory, limit int) string {
	const leastEach, aboutSize = 400, 200
	said := m.Request()
	if len(said) == 0 {
		return ""
	}
	var sections []section
	skipped := max(0, len(said)-max(2, limit/leastEach))
	for i, u := range said {
		if i > 0 && i <= skipped {
			continue // The history has them.
		}
		label := fmt.Sprintf("\n%s%s, at line %s:\n", speaker(m), circumstance(u, aboutSize), place(m, u.Line))
		sections = append(sections, func(limit int) string { return label + quoteWithin(u.Text, limit-len(label)) })
	}
	return share(limit, sections...)
}

// when ends a sentence about something that later messages may have overtaken.
func when(m *memory.Memory, line int) string {
	text := "at line " + place(m, line) + ", " + age(m, line) + "."
	if m.SpokeSince(line) {
		text += " The user has spoken since, so see the history for what still holds."
	}
	return text
}

func plan(m *memory.Memory, limit int) string {
	switch {
	case m.Plan.Line == 0:
		return ""
	case m.Plan.Line == m.RequestLine:
		return "It is the current request, above.\n"
	case m.Plan.Verdict == conversation.Refused:
		limit /= 4
	}
	text := verdict(m.Plan) + " " + when(m, m.Plan.Line) + "\n"
	if m.Plan.File != "" {
		text += "Its file is " + code(prose.End(m.Plan.File, limit)) + ".\n"
	}
	return text + titled("\n", quoteWithin(m.Plan.Text, limit))
}
