package render

import (
	"fmt"
	"slices"
	"strings"

	"hookctl/internal/prose"
	"hookctl/internal/strs"
	"hookctl/pkg/conversation"
	"hookctl/pkg/memory"
)

const longestCommand = 120

// status says how far the agent has come with the latest request.
func status(m *memory.Memory) string {
	switch m.Progress {
	case conversation.Answered:
		if slices.ContainsFunc(m.Jobs, func(job conversation.Job) bool { return job.Line > m.RequestLine }) {
			return "answered for now. The agent finished its turn, with background work still running."
		}
		return "answered. The agent finished its turn, so this is not a request to do it again."
	case conversation.FollowingUp:
		return "answered once. The agent went on when background work reported back, and was still at it."
	case conversation.Interrupted:
		return "interrupted. The user stopped the agent, and has not asked it to go on."
	}
	return "in progress. The agent had not finished answering; some of it may be done already."
}

// standing lists what holds at the end of the record, one fact an item.
func standing(m *memory.Memory) (facts []string) {
	const longestQuestion = 300
	if len(m.Request()) > 0 {
		facts = append(facts, "The latest request is "+status(m))
	}
	for _, question := range openQuestions(m) {
		facts = append(facts, "The agent asked, and has no answer yet: "+inline(prose.Ends(question, longestQuestion)))
	}
	if m.PlanMode {
		facts = append(facts, "Plan mode was on: the agent was to plan, and to change nothing yet.")
	}
	// The client says HEAD outside a repository too.
	if m.Branch != "" && m.Branch != "HEAD" {
		facts = append(facts, "The git branch was "+code(prose.Start(m.Branch, longestCommand))+".")
	}
	return facts
}

func openQuestions(m *memory.Memory) []string {
	const most = 4 // The client's form holds no more.
	if len(m.Questions) > 0 || len(m.Endings) == 0 {
		return m.Questions[:min(most, len(m.Questions))]
	}
	last := m.Endings[len(m.Endings)-1]
	if question := lastQuestion(last.Words); question != "" && last.Progress == conversation.Answered {
		if !m.SpokeSince(last.Line) {
			return []string{question}
		}
	}
	return nil
}

func bullets(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "- " + strings.Join(items, "\n- ") + "\n"
}

func describeAll[T any](items []T, describe func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = describe(item)
	}
	return texts
}

func failing(m *memory.Memory, failures []memory.Failure) section {
	describe := func(failure memory.Failure) string { return describeFailure(m, failure) }
	return latest("\nCommands whose latest run failed:\n", describeAll(failures, describe))
}

// beingChased are the failures that the agent may still be working on. Most others
// were a wrong guess at a command, which it then gave up for a better one.
func beingChased(m *memory.Memory) (failures []memory.Failure) {
	const most, fewCommands, fewPrompts = 2, 3, 3
	for _, failure := range m.Failures {
		if (failure.Tests || failure.CommandsSince <= fewCommands) && m.PromptsSince(failure.Line) <= fewPrompts {
			failures = append(failures, failure)
		}
	}
	return failures[max(0, len(failures)-most):]
}

// workSections list the jobs, commits and files. A longer path loses its start.
func workSections(m *memory.Memory, longestPath int) []section {
	describeFile := func(file string) string { return code(prose.End(file, longestPath)) }
	describeCommit := func(c conversation.Commit) string {
		return prose.Start(strings.TrimSpace(c.Hash+" "+c.Subject), longestCommand)
	}
	return []section{
		latest("\nStarted, and not seen to end:\n",
			describeAll(m.Jobs, func(job conversation.Job) string { return describeJob(m, job) })),
		latest("\nCommits that the agent made:\n", describeAll(m.Commits, describeCommit)),
		latest("\nFiles that the agent changed, most recent last:\n", describeAll(m.Files, describeFile)),
	}
}

func describeAction(action conversation.Action) string {
	text := action.Tool
	if action.Target != "" {
		text += " " + code(prose.Start(action.Target, longestCommand))
	}
	switch {
	case action.Refused:
		text += " (refused by the user)"
	case action.Failed:
		text += " (failed)"
	}
	return text
}

func describeFailure(m *memory.Memory, failure memory.Failure) string {
	text := fmt.Sprintf("%s: exit code %d at line %s, %s", code(prose.Start(failure.Command, longestCommand)),
		failure.ExitCode, place(m, failure.Line), age(m, failure.Line))
	if failure.CommandsSince > 0 {
		text += ", " + strs.Count(failure.CommandsSince, "command") + " back"
	}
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

func describeJob(m *memory.Memory, job conversation.Job) string {
	kind := "Background command"
	if job.Subagent {
		kind = "Subagent"
	}
	description := code(prose.Start(job.Description, longestCommand))
	return fmt.Sprintf("%s %s, started %s: %s", kind, job.ID, age(m, job.Line), description)
}

// age tells how many prompts ago a line of the transcript was written.
func age(m *memory.Memory, line int) string {
	if prompts := m.PromptsSince(line); prompts > 0 {
		return strs.Count(prompts, "prompt") + " ago"
	}
	return "in the latest turn"
}

// tasks lists the open tasks with up to detailSize bytes of their details. It shortens all before it leaves any out.
func tasks(m *memory.Memory, limit, detailSize int) string {
	return list(describeAll(m.Tasks, func(task conversation.Task) string {
		item := task.Subject
		if task.Started {
			item = "(in progress) " + item
		}
		if task.ID != "" {
			item = "#" + task.ID + " " + item
		}
		if task.Details != task.Subject {
			item += titled(": ", prose.Start(task.Details, detailSize))
		}
		return item
	}), limit)
}

// planEntry tells of the latest plan where it came. A plan that was handed over is a message of its own.
func planEntry(m *memory.Memory) []entry {
	const longestTitle, longestPath = 100, 200
	isHandover := func(u conversation.Utterance) bool { return u.Line == m.Plan.Line }
	if m.Plan.Line == 0 || slices.ContainsFunc(m.Said, isHandover) {
		return nil
	}
	text := "\nThe agent proposed a plan"
	if title, _, _ := strings.Cut(strings.TrimLeft(m.Plan.Text, "# \n"), "\n"); title != "" {
		text += ", " + inline(prose.Start(title, longestTitle))
	}
	if m.Plan.File != "" && len(m.Plan.File) <= longestPath {
		text += " (in " + code(m.Plan.File) + ")"
	}
	return []entry{{m.Plan.Line, text + ". " + verdict(m.Plan) + " at that point.\n"}}
}

func verdict(plan conversation.Plan) string {
	switch plan.Verdict {
	case conversation.Approved:
		return "The user approved it"
	case conversation.Refused:
		return "The user did not accept it"
	}
	return "It was not approved"
}
