package transcript

import (
	"cmp"
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"hookctl/internal/prose"
	"hookctl/pkg/conversation"
)

const (
	maxActions = 12
	maxFiles   = 40
	maxCalls   = 1000
	maxTarget  = 4000
)

func (r *reader) called(call block) {
	if call.Input == nil {
		call.Input = new(toolInput)
	}
	if len(r.calls) >= maxCalls {
		clear(r.calls)
	}
	r.calls[call.ID] = call
	switch in := call.Input; call.Name {
	case "TaskCreate", "TaskUpdate", "TaskList", "TaskGet", "TodoWrite", "ToolSearch":
		return // Bookkeeping, not work.
	case "ExitPlanMode", "exit_plan_mode":
		r.Plan = conversation.Plan{Text: in.Plan, File: in.PlanFile, Line: r.line}
	case "Agent", "Task":
		r.startJob(conversation.Job{ID: call.ID, Description: in.Description, Subagent: true})
	case "AskUserQuestion":
		r.Questions = in.questions()
	}
	action := conversation.Action{CallID: call.ID, Tool: call.Name, Target: call.target()}
	r.Actions = appendLast(r.Actions, action, maxActions)
}

func (call block) target() string {
	in := call.Input
	target := cmp.Or(in.Command, in.File, in.Notebook, in.Pattern, in.URL, in.Query, in.Skill, in.Description)
	return prose.Start(target, maxTarget)
}

// questions spells each question of a call with the options that it offers.
func (in *toolInput) questions() (texts []string) {
	for _, question := range in.Questions {
		var labels []string
		for _, option := range question.Options {
			labels = append(labels, option.Label)
		}
		if len(labels) > 0 {
			question.Text += " (" + strings.Join(labels, " / ") + ")"
		}
		texts = append(texts, prose.Start(question.Text, maxQuestion))
	}
	return texts
}

// results takes a record of tool results. Text beside them is what the user
// wrote on allowing the call.
func (r *reader) results(rec *record, blocks []block) {
	var call block
	for _, result := range blocks {
		if result.Type == "tool_result" {
			call = r.calls[result.CallID]
			delete(r.calls, result.CallID)
			r.endJob(result.CallID)
			r.result(rec, call, result)
		}
	}
	// The text beside a ToolSearch result is the client's own.
	mayBeJudged := call.Name != "" && call.Name != "ToolSearch"
	if len(blocks) > 1 && mayBeJudged && !rec.Meta {
		r.add(conversation.Utterance{Manner: conversation.Comment, Text: Typed(joinText(blocks)), About: call.label()})
	}
}

func (call block) label() string {
	switch call.Name {
	case "":
		return "a call"
	case "ExitPlanMode", "exit_plan_mode":
		return "the plan"
	case "AskUserQuestion":
		return "a question"
	}
	return strings.TrimSpace(call.Name + " " + call.target())
}

func (r *reader) result(rec *record, call, result block) {
	if result.Failed {
		r.failed(rec, call, result)
		return
	}
	switch in := call.Input; call.Name {
	case "Bash", "PowerShell":
		r.ranCommand(rec, call, result)
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		r.changed(cmp.Or(in.File, in.Notebook))
	case "Agent", "Task":
		if o := outcomeOf(rec); o.Async {
			r.startJob(conversation.Job{ID: o.AgentID, Description: in.Description, Subagent: true})
		}
	case "TaskStop", "KillShell", "KillBash":
		r.endJob(in.job())
	case "TaskOutput", "BashOutput", "AgentOutputTool":
		r.polled(in.job(), rec.textOf(result))
	case "TodoWrite":
		r.tasks.replaceTodos(in.Todos, r.line)
	case "TaskCreate":
		r.tasks.create(createdID(outcomeOf(rec), rec.textOf(result)), in, r.line)
	case "TaskUpdate":
		if o := outcomeOf(rec); o.Success == nil || *o.Success {
			r.tasks.update(in, r.line)
		}
	case "ExitPlanMode", "exit_plan_mode":
		o := outcomeOf(rec)
		r.Plan.Text, r.Plan.File = cmp.Or(o.Plan, r.Plan.Text), cmp.Or(o.File, r.Plan.File)
		if strings.HasPrefix(rec.textOf(result), "User has approved") {
			r.Plan.Verdict, r.PlanMode = conversation.Approved, false
		}
	case "EnterPlanMode":
		r.PlanMode = true
	case "AskUserQuestion":
		r.Questions = nil
		r.answered(rec.bulk().Outcome)
	}
}

func (r *reader) failed(rec *record, call, result block) {
	text := rec.textOf(result)
	refused := wasRefused(rec, call, text)
	isThis := func(action conversation.Action) bool { return action.CallID == result.CallID }
	if i := slices.IndexFunc(r.Actions, isThis); i >= 0 {
		r.Actions[i].Failed, r.Actions[i].Refused = !refused, refused
	}
	if refused {
		r.add(conversation.Utterance{Manner: conversation.Correction, Text: correction(text), About: call.label()})
	}
	switch call.Name {
	case "ExitPlanMode", "exit_plan_mode":
		if refused {
			r.Plan.Verdict = conversation.Refused
		}
	case "TaskStop", "KillShell", "KillBash", "TaskOutput", "BashOutput":
		if !refused {
			r.endJob(call.Input.job()) // The client knows no such job.
		}
	case "Bash", "PowerShell":
		r.ranCommand(rec, call, result)
	}
}

func (r *reader) changed(file string) {
	if file == "" {
		return
	}
	r.Files = appendLast(slices.DeleteFunc(r.Files, func(old string) bool { return old == file }), file, maxFiles)
	for i := len(r.Runs) - 1; i >= 0 && !r.Runs[i].EditedSince; i-- {
		r.Runs[i].EditedSince = true
	}
}

func (r *reader) answered(outcome json.RawMessage) {
	for question, answer := range answersIn(outcome) {
		about := prose.Start(question, maxQuestion)
		r.add(conversation.Utterance{Manner: conversation.Answer, Text: answer, About: about})
	}
}
