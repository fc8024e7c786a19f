// Package sample stages a conversation in a temp folder and spells the events
// that an agent would send about it, for demo and doctor.
package sample

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"hookctl/fixtures"
	"hookctl/internal/private"
	"hookctl/pkg/agent/claude/protocol"
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
)

// Session is the id of the staged conversation.
const Session = "demo"

// Stage is a scratch home with the hooks on, a project and a transcript.
type Stage struct {
	Paths               config.Paths
	Project, Transcript string
}

// New makes a stage, which the caller closes.
func New() (Stage, error) {
	// Inside a conversation this would send the memory file to the real project.
	_ = os.Unsetenv("CLAUDE_PROJECT_DIR")
	dir, err := os.MkdirTemp("", "hookctl-sample-")
	if err != nil {
		return Stage{}, err
	}
	s := Stage{
		Paths:      config.Paths{Home: dir, Config: dir, State: dir, Temp: dir, Claude: config.Claude{Dir: dir}},
		Project:    filepath.Join(dir, "shop"),
		Transcript: filepath.Join(dir, "chats", Session+".jsonl"),
	}
	err = errors.Join(s.Paths.Enable(), private.Dir(s.Project), private.Dir(filepath.Dir(s.Transcript)),
		os.WriteFile(s.Transcript, []byte(fixtures.DemoTranscript), private.FileMode))
	if err != nil {
		s.Close()
	}
	return s, err
}

// Close removes all that was written on the stage.
func (s Stage) Close() { _ = os.RemoveAll(s.Paths.Home) }

// MemoryFile is where precompact writes.
func (s Stage) MemoryFile() string {
	return filepath.Join(s.Project, ".claude", "compact-memory", Session+".md")
}

type (
	toolInput struct {
		Command  string `json:"command,omitempty"`
		FilePath string `json:"file_path,omitempty"`
	}
	toolResponse struct {
		Stdout  string `json:"stdout,omitempty"`
		Gemini  string `json:"llmContent,omitempty"`
		Copilot string `json:"textResultForLlm,omitempty"`
	}
	event struct {
		protocol.Event
		Source   string       `json:"source,omitempty"`
		Trigger  string       `json:"trigger,omitempty"`
		Prompt   string       `json:"prompt,omitempty"`
		Tool     string       `json:"tool_name,omitempty"`
		Input    toolInput    `json:"tool_input,omitzero"`
		Response toolResponse `json:"tool_response,omitzero"`
	}
	copilotEvent struct {
		Cwd    string       `json:"cwd"`
		Tool   string       `json:"toolName"`
		Input  toolInput    `json:"toolArgs"`
		Result toolResponse `json:"toolResult"`
	}
)

// Event is the payload of the event with that name and matcher.
func (s Stage) Event(name, matcher string) []byte {
	shell := toolInput{Command: fixtures.DemoCommand}
	e := event{Event: protocol.Event{Name: name, SessionID: Session, TranscriptPath: s.Transcript, Cwd: s.Project}}
	var payload any = &e
	switch name {
	case "PreCompact":
		e.Trigger = "auto"
	case "SessionStart":
		e.Source = "compact"
	case "UserPromptSubmit":
		e.Prompt = "Carry on."
	case "PostToolUse":
		e.Tool, e.Input, e.Response = "Bash", shell, toolResponse{Stdout: fixtures.DemoOutput}
		if matcher == "Read" {
			e.Tool, e.Input, e.Response = matcher, toolInput{FilePath: s.Transcript}, toolResponse{}
		}
	case "AfterTool":
		e.Tool, e.Input = "run_shell_command", shell
		e.Response.Gemini = fmt.Sprintf("<untrusted_context>\nOutput: %s\nProcess Group PGID: 1\n</untrusted_context>", fixtures.DemoOutput)
	case "postToolUse":
		payload = copilotEvent{s.Project, "bash", shell, toolResponse{Copilot: fixtures.DemoOutput + "<shellId: 0 completed with exit code 0>"}}
	}
	text, _ := hook.Encode(payload) // plain strings cannot fail
	return text
}

// Call runs a hook's handler in this process, on the event with that name.
func (s Stage) Call(handle hook.Handler, name string) ([]byte, error) {
	return handle(hook.Call{Options: hook.Options{Paths: s.Paths}, Input: s.Event(name, "")})
}
