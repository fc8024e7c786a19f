// Package claude adapts the events of Claude Code to the filter.
package claude

import (
	"errors"
	"fmt"
	"unicode/utf8"

	json "github.com/goccy/go-json"

	"hookctl/internal/private"
	"hookctl/pkg/agent/claude/protocol"
	"hookctl/pkg/agent/claude/shellprefix"
	"hookctl/pkg/agent/claude/window"
	"hookctl/pkg/filter"
	"hookctl/pkg/hook"
	"hookctl/pkg/output"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/recovery"
)

type claudeEvent struct {
	protocol.Event
	ToolName  string `json:"tool_name"`
	ToolInput struct {
		Command    string `json:"command"`
		Background bool   `json:"run_in_background"`
		FilePath   string `json:"file_path"`
	} `json:"tool_input"`
	ToolResponse json.RawMessage `json:"tool_response"`
}

type bashResponse struct {
	Stdout           string `json:"stdout"`
	Stderr           string `json:"stderr"`
	Interrupted      bool   `json:"interrupted"`
	IsImage          bool   `json:"isImage"`
	BackgroundTaskID string `json:"backgroundTaskId"`
	PersistedPath    string `json:"persistedOutputPath"`
}

// PostTool shortens the result of a tool call, by whichever route it came.
func PostTool(call hook.Call) ([]byte, error) {
	switch call.Route {
	case "":
		return afterSuccess(call)
	case shellprefix.Route:
		return nil, shellprefix.Rewrite(call)
	default:
		return nil, fmt.Errorf("unknown route %q", call.Route)
	}
}

// afterSuccess answers the PostToolUse event.
func afterSuccess(call hook.Call) ([]byte, error) {
	var event claudeEvent
	if err := call.Decode(&event); err != nil {
		return nil, err
	}
	raw := event.ToolResponse
	// Codex sends the same event with a string for a response.
	if !event.Is("PostToolUse") || len(raw) == 0 || raw[0] != '{' {
		return nil, nil
	}
	switch event.ToolName {
	case "Bash":
		return claudeBash(call, event)
	case "Read":
		return nil, claudeRead(call, event)
	default:
		return nil, nil
	}
}

func (e claudeEvent) decodeResponse(response any) error {
	if err := json.Unmarshal(e.ToolResponse, response); err != nil {
		return fmt.Errorf("malformed tool_response: %w", err)
	}
	return nil
}

func claudeRead(call hook.Call, event claudeEvent) error {
	var response struct {
		File struct {
			Content string `json:"content"`
		} `json:"file"`
	}
	if err := event.decodeResponse(&response); err != nil {
		return err
	}
	reader := ledger.Origin{Project: event.Project(), Session: event.SessionID}
	output.CountRead(call.Paths, reader, event.ToolInput.FilePath, len(response.File.Content))
	return nil
}

func claudeBash(call hook.Call, event claudeEvent) ([]byte, error) {
	var response bashResponse
	if err := event.decodeResponse(&response); err != nil {
		return nil, err
	}
	if response.BackgroundTaskID != "" && shellprefix.InUse() {
		return nil, recovery.ForConversation(event.TranscriptPath).MarkBackground(response.BackgroundTaskID)
	}
	if response.Interrupted || response.IsImage || response.BackgroundTaskID != "" || event.ToolInput.Background {
		return nil, nil
	}
	job, err := claudeJob(event, response)
	if err != nil {
		return nil, err
	}
	job.ShowPath = call.Paths.Tilde
	result, err := output.Do(call.Paths, job)
	if !result.Changed {
		return nil, err
	}
	reply, badReply := claudeReply(event.ToolResponse, result.Text)
	return reply, errors.Join(err, badReply)
}

// claudeJob covers stdout, into which the client merges the command's stderr.
// The stderr field holds only the client's own notices, and is carried through.
func claudeJob(event claudeEvent, response bashResponse) (job output.Job, err error) {
	job = output.Job{
		Route:   output.Hook,
		Command: event.ToolInput.Command,
		Output:  response.Stdout,
		Window:  window.Default(0),
		Project: event.Project(),
		Session: event.SessionID,
		Store:   recovery.ForConversation(event.TranscriptPath),
		SavedAt: response.PersistedPath,
	}
	// The limit is a setting of the client, and the payload gives it away.
	inline := utf8.RuneCountInString(response.Stdout)
	if job.SavedAt == "" {
		job.Window.Limit = max(job.Window.Limit, inline)
		return job, nil
	}
	job.Output, err = private.Read(job.SavedAt, filter.MaxSize)
	job.Window.Limit = max(job.Window.Preview, min(job.Window.Limit, inline))
	if errors.Is(err, private.ErrTooLarge) {
		return job, nil
	}
	return job, err
}

// claudeReply returns the whole response with a new stdout, because the client
// ignores a partial one, and its fields change from release to release.
func claudeReply(response json.RawMessage, stdout string) ([]byte, error) {
	var fields map[string]json.RawMessage
	err := json.Unmarshal(response, &fields)
	if err != nil {
		return nil, err
	}
	if fields["stdout"], err = hook.Encode(stdout); err != nil {
		return nil, err
	}
	// With these the client would cut the new text to its preview.
	delete(fields, "persistedOutputPath")
	delete(fields, "persistedOutputSize")
	type update struct {
		EventName string                     `json:"hookEventName"`
		Output    map[string]json.RawMessage `json:"updatedToolOutput"`
	}
	return hook.Encode(protocol.Reply[update]{Output: update{"PostToolUse", fields}})
}
