// Package prompthook answers Claude Code's event for a prompt. It is apart from the memory's other
// hooks because it runs at every prompt, and a program pays at its start for each package that it imports.
package prompthook

import (
	"cmp"
	"errors"
	"path/filepath"

	"hookctl/pkg/agent/claude/protocol"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/hook"
	"hookctl/pkg/memory/store"
)

const eventName = "UserPromptSubmit"

// UserPrompt adds one line with the memory file's path to a person's prompt, once there is such a file.
func UserPrompt(call hook.Call) ([]byte, error) {
	event, fields, err := protocol.Read(call)
	if err != nil || !event.Is(eventName) || event.SessionID == "" {
		return nil, err
	}
	name, err := store.Name(event.SessionID, event.AgentID)
	if err != nil {
		return nil, err
	}
	// Looking in both places is quicker than reading the config.
	project := cmp.Or(call.Paths.Claude.Project, event.Cwd)
	file := store.Beside(filepath.Dir(event.TranscriptPath)).File(name)
	if !file.Exists() {
		file = store.In(project).File(name)
	}
	if !file.Exists() || !call.Paths.MemoryOn(project) {
		return nil, nil
	}
	if prompt := fields.Text("prompt"); event.AgentID != "" || prompt != "" && transcript.Typed(prompt) == "" {
		return nil, file.Trace(eventName, "skipped", 0)
	}
	pointer := "This conversation's memory file (earlier messages, open tasks, preferences) is " + file.Path()
	if hookctl := call.Paths.Hookctl(); hookctl != "" {
		pointer += " and `" + hookctl + " remember \"…\"` saves a lasting preference there."
	}
	reply, err := protocol.Context(eventName, pointer)
	return reply, errors.Join(err, file.Trace(eventName, "pointer", len(pointer)))
}
