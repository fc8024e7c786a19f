// Package claude adapts the events of Claude Code to the filter. A tool's result
// comes by one of two routes: the PostToolUse hook for a success, and the mod for a
// failed command. The shell prefix is a third, which only supplies a failure's full text.
package claude

import (
	"cmp"
	"fmt"
	"strings"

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
func (Agent) PostTool(call hook.Call) ([]byte, error) {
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
	fields hook.Object
	tool   string
}

func readToolEvent(call hook.Call) (toolEvent, error) {
	event, fields, err := protocol.Read(call)
	return toolEvent{event, fields, fields.Text("tool_name")}, err
}

func (e toolEvent) input() hook.Object { return e.fields.Object("tool_input") }

func afterSuccess(call hook.Call) ([]byte, error) {
	event, err := readToolEvent(call)
	if err != nil || !event.Is("PostToolUse") {
		return nil, err
	}
	var (
		response []byte
		// source is the path or the command by which the agent may have read a full output.
		source string
	)
	switch {
	case strings.HasPrefix(event.tool, mcpPrefix):
		response, err = event.filterMCP(call.Paths)
	case isShell(event.tool):
		source = event.input().Text("command")
		response, err = event.filterShell(call.Paths)
	case event.tool == "Read":
		source = event.input().Text("file_path")
		event.countRead(source, call.Paths)
	}
	reply := hook.Object{}.With("updatedToolOutput", response)
	if recovery.NamesFullOutput(source) && event.store(call.Paths).First("hint-"+event.SessionID+event.AgentID) {
		reply = reply.With("additionalContext", hook.Quote(offHint))
	}
	if len(reply) == 0 {
		return nil, err
	}
	return protocol.Answer(event.Name, reply), err
}

// offHint goes once to an agent that has needed a full output, so that no footer has to carry it.
const offHint = "To get a command's output unfiltered next time, put HOOKCTL=off in front of the command " +
	"(in PowerShell: $env:HOOKCTL='off';)."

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
func (e toolEvent) countRead(path string, paths config.Paths) {
	content := e.fields.Object("tool_response").Object("file").Text("content")
	output.CountRead(paths, ledger.Origin{Project: e.Project(paths), Session: e.SessionID}, path, len(content))
}
