package memory

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hookctl/pkg/agent/claude/protocol"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
)

// flushDelay is a little over how long the client holds records before it writes them.
const flushDelay = 150 * time.Millisecond

// PreCompact writes the memory file. It never replies, since whatever it printed
// would become part of the summariser's instructions.
func PreCompact(call hook.Call) ([]byte, error) {
	var event struct {
		protocol.Event
		Instructions string `json:"custom_instructions"`
	}
	if err := call.Decode(&event); err != nil || !event.Is("PreCompact") {
		return nil, err
	}
	s, err := sessionOf(event.Event)
	if s == nil || !s.switchedOn(call) {
		return nil, err
	}
	m, err := s.build()
	if m == nil {
		return nil, errors.Join(err, s.traceIfKept("PreCompact", "kept", 0))
	}
	size, err := s.save(m, func(layout) string { return clean(strings.TrimSpace(event.Instructions)) })
	if err != nil {
		return nil, errors.Join(err, s.traceIfKept("PreCompact", "failed", 0))
	}
	s.file.folder.prune(keepDays(call.Paths))
	return nil, s.file.trace("PreCompact", "written", size)
}

// SessionStart replies to a compaction with the brief. It reads the transcript
// again, which may have grown since PreCompact, if that ran at all.
func SessionStart(call hook.Call) ([]byte, error) {
	var event struct {
		protocol.Event
		Source string `json:"source"`
	}
	if err := call.Decode(&event); err != nil || !event.Is("SessionStart") || event.Source != "compact" {
		return nil, err
	}
	s, err := sessionOf(event.Event)
	if s == nil || !s.switchedOn(call) {
		return nil, err
	}
	s.awaitFlush()
	m, err := s.build()
	path := s.file.Path()
	if m != nil {
		if _, err = s.save(m, layout.instructions); err != nil {
			path = "" // The brief is still worth having.
		}
	} else if m = new(Memory); !s.file.Exists() {
		return nil, err
	}
	if m.Preferences == "" && s.file.Exists() {
		old, _ := load(s.file.Path())
		m.Preferences = old.preferences
	}
	brief := m.Brief(path)
	reply, badReply := protocol.Context("SessionStart", brief)
	return reply, errors.Join(err, badReply, s.traceIfKept("SessionStart", "brief", len(brief)))
}

// UserPrompt adds the pointer to a person's prompt, once there is a file.
func UserPrompt(call hook.Call) ([]byte, error) {
	var event struct {
		protocol.Event
		Prompt string `json:"prompt"`
	}
	if err := call.Decode(&event); err != nil || !event.Is("UserPromptSubmit") {
		return nil, err
	}
	s, err := sessionOf(event.Event)
	if s == nil || !s.file.Exists() || !s.switchedOn(call) {
		return nil, err
	}
	if event.AgentID != "" || event.Prompt != "" && transcript.Typed(event.Prompt) == "" {
		return nil, s.file.trace("UserPromptSubmit", "skipped", 0)
	}
	pointer := Pointer(s.file.Path())
	reply, err := protocol.Context("UserPromptSubmit", pointer)
	return reply, errors.Join(err, s.file.trace("UserPromptSubmit", "pointer", len(pointer)))
}

// session is the conversation, or the subagent, that an event is about.
type session struct {
	id         string
	file       File
	transcript string
}

// sessionOf returns nil for an event that names no conversation or no project.
func sessionOf(event protocol.Event) (*session, error) {
	if event.SessionID == "" || !filepath.IsAbs(event.Project()) {
		return nil, nil
	}
	file, err := In(event.Project()).File(event.SessionID)
	s := &session{id: event.SessionID, file: file, transcript: event.TranscriptPath}
	if err == nil && event.AgentID != "" {
		s.file, err = file.ofSubagent(event.AgentID)
		s.transcript = transcript.OfSubagent(s.transcript, event.AgentID)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *session) switchedOn(call hook.Call) bool { return call.Paths.MemoryOn(s.file.folder.Project) }

// keepDays is for ever under a bad config, which may have asked for longer.
func keepDays(paths config.Paths) uint16 {
	settings, err := paths.Load()
	switch {
	case err != nil:
		return 0
	case settings.Memory.KeepDays != nil:
		return *settings.Memory.KeepDays
	}
	return config.DefaultKeepDays
}

// build returns nil if there is nothing to remember, as in another agent's transcript.
func (s *session) build() (*Memory, error) {
	if s.transcript == "" {
		return nil, nil
	}
	m, err := Build(s.transcript)
	if err != nil || m.Empty() {
		return nil, err
	}
	return m, nil
}

// save writes the file, and leaves its preferences and instructions in the memory.
func (s *session) save(m *Memory, instructions func(old layout) string) (size int, err error) {
	err = s.file.update(s.file.relatives(m), func(old stored) (string, bool) {
		m.Preferences, m.Instructions = old.preferences, instructions(old.layout)
		text := m.Document()
		size = len(text)
		return text, strings.TrimSpace(m.Preferences) != ""
	})
	return size, err
}

// awaitFlush lets a running client write the records that it held when the
// compaction began. Nearly every summary takes longer, and then there is no wait.
func (s *session) awaitFlush() {
	if os.Getenv("CLAUDE_CODE_SESSION_ID") != s.id {
		return
	}
	wait := flushDelay
	if info, err := os.Lstat(s.file.Path()); err == nil {
		wait -= time.Since(info.ModTime()).Abs()
	}
	time.Sleep(wait)
}

// traceIfKept creates nothing for a conversation that has no memory.
func (s *session) traceIfKept(hook, result string, bytes int) error {
	if !s.file.Exists() {
		return nil
	}
	return s.file.trace(hook, result, bytes)
}
