// Package sample stages a conversation in a temp folder, for demo and doctor.
package sample

import (
	"errors"
	"os"
	"path/filepath"

	"hookctl/fixtures"
	"hookctl/internal/private"
	"hookctl/pkg/agent"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
	"hookctl/pkg/hook/structs"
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
	return filepath.Join(filepath.Dir(s.Transcript), "compact-memory", Session+".md")
}

// Sample is what an agent needs to spell an event about the stage.
func (s Stage) Sample() setup.Sample {
	return setup.Sample{
		Session: Session, Transcript: s.Transcript, Project: s.Project,
		Command: fixtures.DemoCommand, Output: fixtures.DemoOutput,
	}
}

// Call runs a hook's handler in this process, on the default agent's event with that name.
func (s Stage) Call(handle hook.Handler, event string) ([]byte, error) {
	description := agent.Default().Setup(setup.Host{Paths: s.Paths, Project: s.Project})
	input, err := structs.Encode(description.Probe(setup.Hook{Event: event}, s.Sample()).Event)
	if err != nil {
		return nil, err
	}
	return handle(hook.Call{Options: hook.Options{Paths: s.Paths}, Input: input})
}
