package claude

import (
	"hookctl/pkg/agent/claude/protocol"
	"hookctl/pkg/agent/setup"
)

// probeEvent has the fields of every event that we subscribe to.
type probeEvent struct {
	protocol.Event
	Source  string `json:"source,omitempty"`
	Trigger string `json:"trigger,omitempty"`
	Prompt  string `json:"prompt,omitempty"`
	Tool    string `json:"tool_name,omitempty"`
	Input   struct {
		Command  string `json:"command,omitempty"`
		FilePath string `json:"file_path,omitempty"`
	} `json:"tool_input,omitzero"`
	Response struct {
		Stdout string `json:"stdout"`
	} `json:"tool_response,omitzero"`
}

// probe spells the event with which doctor and demo try a hook.
func probe(h setup.Hook, sample setup.Sample) setup.Probe {
	event := probeEvent{Event: protocol.Event{
		Name: h.Event, SessionID: sample.Session, TranscriptPath: sample.Transcript, Cwd: sample.Project,
	}}
	switch {
	case h.Event == "PreCompact":
		event.Trigger = "auto"
		return setup.Probe{Event: event, Success: "wrote the memory file"}
	case h.Event == "SessionStart":
		event.Source = "compact"
		return setup.Probe{Event: event, Replies: true, Success: "gave the brief"}
	case h.Event == "UserPromptSubmit":
		event.Prompt = "Carry on."
		return setup.Probe{Event: event, Replies: true, Success: "pointed at the memory file"}
	case h.Matcher == mcpTools:
		event.Tool = "mcp__sample__ping"
		return setup.Probe{Event: event, Success: "passed over an empty result"}
	case h.Matcher == "Read":
		event.Tool, event.Input.FilePath = "Read", sample.Transcript
		return setup.Probe{Event: event, Success: "passed over an ordinary read"}
	}
	event.Tool, event.Input.Command, event.Response.Stdout = "Bash", sample.Command, sample.Output
	return setup.Probe{Event: event, Replies: true, Success: "shortened a test run"}
}
