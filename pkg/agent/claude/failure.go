package claude

import (
	"strings"
	"unicode/utf8"

	"hookctl/pkg/agent/claude/protocol"
	"hookctl/pkg/agent/claude/shellprefix"
	"hookctl/pkg/filter"
	"hookctl/pkg/hook"
	"hookctl/pkg/output"
)

const (
	// A command that was interrupted, or that ran out of time, ends with one of these codes.
	exitInterrupted, exitTerminated = 130, 143
	// cutNotice keeps the footer from promising more than its file holds.
	cutNotice = "[what Claude Code truncated is missing from this file too:]\n"
)

// afterFailure answers the mod, which passes on a PostToolUseFailure event, with
// the text that the model should read. The client does not cut that text again.
func afterFailure(call hook.Call) ([]byte, error) {
	event, err := readToolEvent(call)
	if err != nil || event.fields.IsTrue("is_interrupt") || !isShell(event.tool) {
		return nil, err
	}
	text := event.fields.Text("error")
	job, ok := failureJob(event.tool, event.input().Text("command"), text)
	if !ok {
		return nil, nil
	}
	exitLine := strings.TrimSuffix(text, job.Output)
	whole, found := shellprefix.Take(call.Paths, event.SessionID, job.Output)
	if found {
		room := utf8.RuneCountInString(job.Output) // We take no more of the context than the client would have.
		job.Output, job.Window = whole, filter.Window{Limit: room, Preview: room}
	}
	result, err := output.Do(call.Paths, event.place(job, call.Paths))
	if !result.Changed {
		return nil, err
	}
	shorter := strings.TrimSuffix(result.Text, "\n")
	if result.Dropped && !found && shellprefix.HasCutMark(text) {
		footer := strings.LastIndexByte(shorter, '\n') + 1
		shorter = shorter[:footer] + cutNotice + shorter[footer:]
	}
	return hook.Object{}.With("text", hook.Quote(exitLine+shorter)).JSON(), err
}

// failureJob takes the text of a command that ran to its end and failed. Any
// other error, such as a refusal, is in the client's words and stays as it is.
func failureJob(tool, command, text string) (job output.Job, ok bool) {
	exitCode, printed := protocol.CutExitCode(text)
	if exitCode == 0 || exitCode == exitInterrupted || exitCode == exitTerminated {
		return job, false
	}
	job = shellJob(tool, command, printed)
	job.Route, job.ExitCode = output.Failure, exitCode
	job.Window = filter.Window{} // The client has made its cut already.
	return job, true
}
