package compaction

import (
	"cmp"
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"hookctl/pkg/compact"
	"hookctl/pkg/conversation"
	"hookctl/pkg/hook"
)

// Client explains Claude Code's tools and reminders to the compaction.
type Client struct{}

// arguments are a call's input.
type arguments []compact.Field

// Describe tells what a call did. A tool that it does not know is compact.Other.
func (Client) Describe(call, result *conversation.Block) compact.Act {
	args := argumentsOf(call.Input)
	outcome, _, _ := strings.Cut(result.Text, "\n")
	act := compact.Act{
		Fields: args, Purpose: args.text("description"),
		Subject: cmp.Or(args.text("file_path"), args.text("notebook_path"), args.text("command"), args.text("pattern"),
			args.text("url"), args.text("query"), args.text("skill"), args.text("subject"), args.text("description")),
		UserSpoke: result.Failed && isRefusal(result.Text),
	}
	switch call.Tool {
	case "Read":
		act.Verb, act.WholeFile = compact.Reads, args.text("offset") == "" && args.text("limit") == ""
	case "Write":
		act.Verb = compact.Writes
		args.mark("content", compact.NewText)
	case "Edit", "MultiEdit", "NotebookEdit":
		// A notebook's old cell is not in the call, and a file may have changed on disk before the edit.
		if act.Verb = compact.Edits; call.Tool != "NotebookEdit" && !strings.Contains(outcome, "modified on disk") {
			act.Changes = args.changes()
		}
		args.mark("old_string", compact.OldText)
		args.mark("edits", compact.OldText)
		args.mark("new_string", compact.NewText)
		args.mark("new_source", compact.NewText)
	case "Bash", "PowerShell":
		act.Verb, act.Modifies = compact.Runs, modifiedFiles(result.Text)
	case "Grep":
		if args.text("output_mode") == "content" {
			act.Verb = compact.Searches
		}
	case "Agent", "Task", "TaskOutput":
		act.Verb = compact.Delegates
	case "ExitPlanMode":
		act.Verb = compact.Plans
	case "AskUserQuestion":
		act.Verb, act.UserSpoke = compact.Asks, true
	case "Skill", "ToolSearch":
		act.Verb = compact.Loads
	case "TodoWrite", "TaskCreate", "TaskUpdate", "TaskList", "TaskGet":
		act.Verb = compact.Tracks
	}
	changesFile := act.Verb == compact.Edits || act.Verb == compact.Writes
	if changesFile && strings.Contains(outcome, "The user modified your proposed") {
		// What the call proposed is not what the file holds.
		act.UserSpoke, act.Changes = true, nil
		args.mark("content", compact.OldText)
		args.mark("new_string", compact.OldText)
	}
	if !result.Failed {
		followWork(&act, call.Tool, args, result.Text)
	}
	return act
}

// isRefusal reports a call that the user turned down. In a subagent the client words that differently.
func isRefusal(result string) bool {
	inSubagent := strings.HasPrefix(result, "Permission for this") && strings.Contains(result, "The user said:")
	return inSubagent || strings.HasPrefix(result, "The user doesn't want")
}

// modifiedFiles are those that the client lists after a command's output.
func modifiedFiles(result string) []string {
	lastLine := result[strings.LastIndexByte(strings.TrimSpace(result), '\n')+1:]
	_, list, found := strings.Cut(lastLine, " you've previously read: ")
	if !found {
		return nil
	}
	list, _, _ = strings.Cut(list, ". Call Read")
	list, _, _ = strings.Cut(list, " and ") // "and 3 more"
	return strings.Split(list, ", ")
}

// followWork names the task or the job that a call opens, updates or closes.
func followWork(act *compact.Act, tool string, args arguments, result string) {
	job := cmp.Or(args.text("task_id"), args.text("shell_id"), args.text("bash_id"))
	switch tool {
	case "TodoWrite":
		act.Opens = "todos"
	case "TaskCreate":
		act.Opens = "task " + idAfter(result, "Task #")
	case "TaskUpdate":
		task := "task " + strings.TrimPrefix(args.text("taskId"), "#")
		switch args.text("status") {
		case "completed", "deleted":
			act.Closes = task
		default:
			act.Updates = task
		}
	case "TaskStop", "KillShell", "KillBash":
		act.Closes = job
	case "TaskOutput", "BashOutput":
		if hasEnded(result) {
			act.Closes = job
		}
	case "Bash", "PowerShell":
		if first, _, _ := strings.Cut(result, "\n"); strings.HasPrefix(first, "Command ") {
			act.Opens = cmp.Or(idAfter(first, "with ID: "), idAfter(first, "(ID: "))
		}
	case "Monitor":
		act.Opens = idAfter(result, "(task ")
	case "Agent", "Task":
		if strings.HasPrefix(result, "Async agent") {
			act.Opens = idAfter(result, "agentId: ")
		}
	}
}

func hasEnded(report string) bool {
	status := idAfter(report, "<status>")
	return status != "" && status != "running" && status != "pending"
}

// idAfter is the word that follows a label, or "".
func idAfter(text, label string) string {
	_, rest, _ := strings.Cut(text, label)
	if end := strings.IndexAny(rest, " .,)<\n"); end >= 0 {
		return rest[:end]
	}
	return rest
}

// argumentsOf gives no fields for input that is not an object, which the API does not allow.
func argumentsOf(input []byte) arguments {
	object, _ := hook.ParseObject(input)
	args := make(arguments, 0, len(object))
	for name, value := range object.All {
		field := compact.Field{Name: name, Text: hook.Unquote(value), JSON: value}
		if value[0] != '"' {
			field.Text = string(value)
		}
		args = append(args, field)
	}
	return args
}

func (a arguments) text(name string) string {
	if i := slices.IndexFunc(a, func(field compact.Field) bool { return field.Name == name }); i >= 0 {
		return a[i].Text
	}
	return ""
}

func (a arguments) mark(name string, role compact.FieldRole) {
	if i := slices.IndexFunc(a, func(field compact.Field) bool { return field.Name == name }); i >= 0 {
		a[i].Role = role
	}
}

// changes are those of an Edit or a MultiEdit.
func (a arguments) changes() []compact.Change {
	changes := []compact.Change{{Old: a.text("old_string"), New: a.text("new_string")}}
	if list := a.text("edits"); list != "" {
		var edits []struct {
			Old string `json:"old_string"`
			New string `json:"new_string"`
		}
		_ = json.Unmarshal([]byte(list), &edits) // The tool refuses a malformed list too.
		for _, edit := range edits {
			changes = append(changes, compact.Change(edit))
		}
	}
	return changes
}
