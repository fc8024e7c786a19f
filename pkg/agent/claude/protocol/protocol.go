// Package protocol holds what all of Claude Code's hook events and replies share.
package protocol

import (
	"cmp"

	"hookctl/pkg/config"
	"hookctl/pkg/hook"
)

// Event holds the fields that all of Claude Code's events share. Each hook
// embeds it in a type of its own, since decoding costs by the field.
type Event struct {
	Name           string `json:"hook_event_name"`
	SessionID      string `json:"session_id"`
	TranscriptPath string `json:"transcript_path"`
	Cwd            string `json:"cwd"`
	AgentID        string `json:"agent_id"`
	CursorVersion  string `json:"cursor_version"`
}

// Read returns the shared fields of a call's event, and all of its fields. It is
// quicker than structs.Decode, for a hook that runs at every step.
func Read(call hook.Call) (Event, hook.Object, error) {
	fields, err := call.Fields()
	if err != nil {
		return Event{}, nil, err
	}
	return Event{
		Name: fields.Text("hook_event_name"), SessionID: fields.Text("session_id"),
		TranscriptPath: fields.Text("transcript_path"), Cwd: fields.Text("cwd"),
		AgentID: fields.Text("agent_id"), CursorVersion: fields.Text("cursor_version"),
	}, fields, nil
}

// Is reports whether this is Claude Code's event of that name. Other agents
// load its settings too, and send payloads of their own.
func (e Event) Is(name string) bool { return e.Name == name && e.CursorVersion == "" }

// Project is the folder in which the conversation started. The event's own
// folder follows the agent's cd, so it is only the second choice.
func (e Event) Project(paths config.Paths) string { return cmp.Or(paths.Claude.Project, e.Cwd) }

// Reply is the envelope of an answer to Claude Code.
type Reply[T any] struct {
	Output T `json:"hookSpecificOutput"`
}

// Context is the reply that adds text to the conversation.
func Context(eventName, text string) ([]byte, error) {
	return Answer(eventName, hook.Object{}.With("additionalContext", hook.Quote(text))), nil
}

// Answer is the reply to the event with that name, with the given fields.
func Answer(eventName string, fields hook.Object) []byte {
	fields = fields.With("hookEventName", hook.Quote(eventName))
	return hook.Object{}.With("hookSpecificOutput", fields.JSON()).JSON()
}
