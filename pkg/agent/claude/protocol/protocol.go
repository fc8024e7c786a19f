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
	type context struct {
		EventName string `json:"hookEventName"`
		Text      string `json:"additionalContext"`
	}
	return hook.Encode(Reply[context]{context{eventName, text}})
}
