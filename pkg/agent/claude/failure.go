package claude

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	json "github.com/goccy/go-json"

	"hookctl/pkg/agent/claude/shellprefix"
	"hookctl/pkg/filter"
	"hookctl/pkg/hook"
	"hookctl/pkg/output"
)

const (
	// exitCodeLabel starts the text of a failed command. Its output follows on the next line.
	exitCodeLabel = "Exit code "
	// A command that was interrupted, or that ran out of time, ends with one of these codes.
	exitInterrupted, exitTerminated = 130, 143
)

// afterFailure answers the mod, which passes on a PostToolUseFailure event, with
// the text that the model should read. The client does not cut that text again.
func afterFailure(call hook.Call) ([]byte, error) {
	var event toolEvent
	if err := call.Decode(&event); err != nil || event.Interrupted || !isShell(event.ToolName) {
		return nil, err
	}
	var input shellInput
	if err := json.Unmarshal(event.ToolInput, &input); err != nil {
		return nil, fmt.Errorf("malformed tool_input: %w", err)
	}
	job, ok := failureJob(event.ToolName, input.Command, event.Error)
	if !ok {
		return nil, nil
	}
	exitLine := strings.TrimSuffix(event.Error, job.Output)
	if whole, found := shellprefix.Take(call.Paths, event.SessionID, job.Output); found {
		room := utf8.RuneCountInString(job.Output) // We take no more of the context than the client would have.
		job.Output, job.Window = whole, filter.Window{Limit: room, Preview: room}
	}
	result, err := output.Do(call.Paths, event.place(job, call.Paths))
	if !result.Changed {
		return nil, err
	}
	reply, badReply := hook.Encode(struct {
		Text string `json:"text"`
	}{exitLine + strings.TrimSuffix(result.Text, "\n")})
	return reply, errors.Join(err, badReply)
}

// failureJob takes the text of a command that ran to its end and failed. Any
// other error, such as a refusal, is in the client's words and stays as it is.
func failureJob(tool, command, text string) (job output.Job, ok bool) {
	first, printed, _ := strings.Cut(text, "\n")
	code, labelled := strings.CutPrefix(first, exitCodeLabel)
	exitCode, err := strconv.Atoi(code)
	stopped := exitCode == exitInterrupted || exitCode == exitTerminated
	if !labelled || err != nil || stopped {
		return job, false
	}
	job = shellJob(tool, command, printed)
	job.Route, job.ExitCode = output.Failure, exitCode
	job.Window = filter.Window{} // The client has made its cut already.
	return job, true
}
