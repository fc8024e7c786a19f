// Package claude adapts the events of Claude Code to the filter. A tool's result
// comes by one of two routes: the PostToolUse hook for a success, and the mod for a
// failed command. The shell prefix is a third, which only supplies a failure's full text.
package claude

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	json "github.com/goccy/go-json"

	"hookctl/pkg/agent/claude/protocol"
	"hookctl/pkg/agent/claude/shellprefix"
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
	"hookctl/pkg/output"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/recovery"
)

// ModRoute is the hook.Options.Route by which the mod calls posttool.
const ModRoute = "mod"

// PostTool shortens the result of a tool call, by whichever route it came.
func PostTool(call hook.Call) ([]byte, error) {
	switch call.Route {
	case "":
		return afterSuccess(call)
	case ModRoute:
		return afterFailure(call)
	case shellprefix.Route:
		return nil, shellprefix.Hold(call)
	default:
		return nil, fmt.Errorf("unknown route %q", call.Route)
	}
}

// toolEvent is the event after a tool call. The form of its input and response depends on the tool.
type toolEvent struct {
	protocol.Event
	ToolName     string          `json:"tool_name"`
	ToolInput    json.RawMessage `json:"tool_input"`
	ToolResponse json.RawMessage `json:"tool_response"`
	Server       struct {
		Name string `json:"name"`
	} `json:"mcp_server"`
	// A failed call has these in place of a response.
	Error       string `json:"error"`
	Interrupted bool   `json:"is_interrupt"`
}

// update is what a reply to PostToolUse changes. Either part may be missing.
type update struct {
	EventName string          `json:"hookEventName"`
	Response  json.RawMessage `json:"updatedToolOutput,omitempty"`
	Context   string          `json:"additionalContext,omitempty"`
}

func afterSuccess(call hook.Call) ([]byte, error) {
	var event toolEvent
	if err := call.Decode(&event); err != nil || !event.Is("PostToolUse") || len(event.ToolResponse) == 0 {
		return nil, err
	}
	var (
		change update
		err    error
	)
	switch {
	case strings.HasPrefix(event.ToolName, mcpPrefix):
		change.Response, err = event.filterMCP(call.Paths)
	case event.ToolResponse[0] != '{': // Codex sends the same event with a string for a response.
	case isShell(event.ToolName):
		change, err = event.filterShell(call.Paths)
	case event.ToolName == "Read":
		change.Context, err = event.countRead(call.Paths)
	}
	if change.Response == nil && change.Context == "" {
		return nil, err
	}
	change.EventName = event.Name
	reply, badReply := hook.Encode(protocol.Reply[update]{Output: change})
	return reply, errors.Join(err, badReply)
}

// place tells a job which conversation it belongs to.
func (e toolEvent) place(job output.Job, paths config.Paths) output.Job {
	job.Project, job.Session = e.Project(paths), e.SessionID
	job.Store, job.ShowPath = e.store(paths), paths.Tilde
	return job
}

func (e toolEvent) store(paths config.Paths) recovery.Store {
	return cmp.Or(recovery.ForConversation(e.TranscriptPath), recovery.Temp(paths.Temp))
}

// countRead charges a Read of a saved output to the call that saved it. The result itself stays exact.
func (e toolEvent) countRead(paths config.Paths) (hint string, err error) {
	var input struct {
		Path string `json:"file_path"`
	}
	var response struct {
		File struct {
			Content string `json:"content"`
		} `json:"file"`
	}
	if err := e.decode(&input, &response); err != nil {
		return "", err
	}
	reader := ledger.Origin{Project: e.Project(paths), Session: e.SessionID}
	output.CountRead(paths, reader, input.Path, len(response.File.Content))
	return e.hintFor(input.Path, paths), nil
}

func (e toolEvent) decode(input, response any) error {
	if err := json.Unmarshal(e.ToolInput, input); err != nil {
		return fmt.Errorf("malformed tool_input: %w", err)
	}
	if err := json.Unmarshal(e.ToolResponse, response); err != nil {
		return fmt.Errorf("malformed tool_response: %w", err)
	}
	return nil
}

// offHint reaches only an agent that has needed a full output, so no footer has to carry it.
const offHint = "To get a command's output unfiltered next time, put HOOKCTL=off in front of the command " +
	"(in PowerShell: $env:HOOKCTL='off';)."

// hintFor is the offHint, the first time that an agent's path or command names a full output of ours.
func (e toolEvent) hintFor(text string, paths config.Paths) string {
	if recovery.NamesFullOutput(text) && e.store(paths).First("hint-"+e.SessionID+e.AgentID) {
		return offHint
	}
	return ""
}
