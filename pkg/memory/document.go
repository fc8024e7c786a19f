package memory

import (
	"fmt"
	"strings"

	"hookctl/internal/prose"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/memory/standing"
)

// One Read call returns 25,000 tokens and 2,000 lines.
const (
	maxTokens = 23_000
	maxLines  = 1900
)

const introduction = versionMark + "\n" + titleHeading + `

A record of this conversation, rewritten at each compaction. It asks for nothing new. Only the Preferences section is kept as it stands: it holds the agent's own notes, added with ` + "`hookctl remember \"…\"`.\n"

// Document is the text of the memory file.
func (m *Memory) Document() string {
	preferences := preferencesSection(m.Preferences)
	// The present may take half of the file. Dense text makes it shrink.
	var present string
	for room := 16_000; room >= 1000; room /= 2 {
		if present = m.present(room); tokens(present) < maxTokens/2 && strings.Count(present, "\n") < maxLines/2 {
			break
		}
	}
	before, after := present+"\n"+preferences+historyHeading+"\n", "\n"+endMark+"\n"
	return before + m.history(maxTokens-tokens(before+after), maxLines-strings.Count(before+after, "\n")) + after
}

// present is all that comes before the preferences. The request may fill the
// given room, and the other sections a part of it each.
func (m *Memory) present(room int) string {
	var text strings.Builder
	text.WriteString(introduction)
	if m.Source != "" {
		fmt.Fprintf(&text, sourceLead+"%s.\n", code(prose.Line(m.Source)))
	}
	section := func(heading, lead, body string) {
		if body != "" {
			text.WriteString("\n" + heading + "\n" + lead + "\n" + body)
		}
	}
	if len(m.Request) > 0 {
		section(requestHeading, fmt.Sprintf("%s, from line %s.\n", m.requestTitle(), m.place(m.Request[0].Line)), m.request(room))
	}
	section(tasksHeading, "These are "+m.tasksCaveat()+".\n", m.tasks(room/2, true))
	if m.Plan.Line > 0 {
		section(planHeading, "", m.plan(room/4))
	}
	section(instructionsHeading, "", quoteWithin(m.Instructions, room/4))
	section(workHeading, "", strings.TrimPrefix(m.work(room/2), "\n"))
	section(rulesHeading, "Sentences of "+m.speaker()+"'s from earlier, newest last; some may be superseded.\n", ruleList(m.rules, room/4, func(r standing.Rule) string {
		return fmt.Sprintf("- %s (line %s)\n", r.Text, m.place(r.Line))
	}))
	return text.String()
}

func (m *Memory) plan(limit int) string {
	text := fmt.Sprintf("The plan at line %s was %s.\n", m.place(m.Plan.Line), m.verdict())
	if m.Plan.File != "" {
		text += "Its file is " + code(m.Plan.File) + ".\n"
	}
	switch {
	case m.Plan.Text == "":
		return text
	case len(m.Request) > 0 && m.Request[0].Line == m.Plan.Line:
		return text + "It is the current request, above.\n"
	case m.Plan.Verdict == transcript.Refused:
		limit /= 4
	}
	return text + "\n" + quoteWithin(m.Plan.Text, limit)
}

func (m *Memory) work(limit int) string {
	var actions, files, failures, jobs []string
	for _, action := range m.Actions {
		actions = append(actions, describeAction(action))
	}
	for _, file := range m.Files {
		files = append(files, code(prose.End(file, 200)))
	}
	for _, failure := range m.Failures {
		failures = append(failures, m.describeFailure(failure))
	}
	for _, job := range m.Jobs {
		jobs = append(jobs, m.describeJob(job))
	}
	bullets := func(items []string) part { return func(limit int) string { return list(items, limit) } }
	return share(limit,
		titled("\nThe agent's latest words: ", func(limit int) string {
			if m.Reply == "" {
				return ""
			}
			return "“" + prose.Ends(prose.Line(m.Reply), min(limit, 800)) + "”\n"
		}),
		titled("\nIts latest actions for this request, oldest first:\n", bullets(actions)),
		titled("\nCommands whose latest run failed:\n", bullets(failures)),
		titled("\nStarted, and not seen to end:\n", bullets(jobs)),
		titled("\nFiles that it changed, most recent last:\n", bullets(files)),
	)
}

func describeAction(action transcript.Action) string {
	text := action.Tool
	if action.Target != "" {
		text += " " + code(prose.Start(action.Target, 160))
	}
	switch {
	case action.Refused:
		text += " (refused by the user)"
	case action.Failed:
		text += " (failed)"
	}
	return text
}

func (m *Memory) describeFailure(failure transcript.Failure) string {
	text := fmt.Sprintf("%s: exit code %d at line %s, %s", code(prose.Start(failure.Command, 160)), failure.ExitCode, m.place(failure.Line), m.age(failure.Line))
	if failure.EditedSince {
		text += ", with files edited since"
	}
	if failure.RunSince {
		text += ", and run since in a way that hides its exit code"
	}
	if failure.Output != "" {
		text += ". It printed: " + code(failure.Output)
	}
	return text
}

func (m *Memory) describeJob(job transcript.Job) string {
	kind := "Background command"
	if job.Subagent {
		kind = "Subagent"
	}
	return fmt.Sprintf("%s %s, started %s: %s", kind, job.ID, m.age(job.Line), code(prose.Start(job.Description, 160)))
}
