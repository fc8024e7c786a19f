// Package memoryhook answers Claude Code's events around a compaction and at the start of a conversation.
package memoryhook

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hookctl/pkg/agent/claude/protocol"
	"hookctl/pkg/agent/claude/session"
	"hookctl/pkg/hook"
	"hookctl/pkg/hook/structs"
	"hookctl/pkg/memory"
	"hookctl/pkg/memory/render"
	"hookctl/pkg/memory/store"
)

// flushDelay is a little over how long the client holds records before it writes them.
const flushDelay = 150 * time.Millisecond

// Open returns the conversation or subagent that an event is about. It is
// nil if the event names no conversation or project, or the memory is off there.
func Open(call hook.Call, event protocol.Event) (*session.Session, error) {
	dir := cmp.Or(call.Paths.Claude.Project, event.Cwd)
	if event.SessionID == "" || !filepath.IsAbs(dir) || !filepath.IsAbs(event.TranscriptPath) {
		return nil, nil
	}
	project := session.NewProject(call.Paths, dir, filepath.Dir(event.TranscriptPath))
	if !project.On() {
		return nil, nil
	}
	return project.SessionAt(event.TranscriptPath, event.SessionID, event.AgentID)
}

// PreCompact writes the memory file. It never replies, since whatever it printed
// would become part of the summariser's instructions.
func PreCompact(call hook.Call) ([]byte, error) {
	var event struct {
		protocol.Event
		Instructions string `json:"custom_instructions"`
	}
	if err := structs.Decode(call, &event); err != nil || !event.Is("PreCompact") {
		return nil, err
	}
	s, err := Open(call, event.Event)
	if s == nil {
		return nil, err
	}
	saved, err := s.Save(instructing(event.Instructions))
	result := "written"
	switch {
	case saved.Memory == nil:
		result = "kept"
	case err != nil:
		result = "failed"
	default:
		s.Prune()
	}
	return nil, errors.Join(err, s.File.Trace("PreCompact", result, saved.Size))
}

// instructing stores what the user gave to /compact, which the event that asks for the brief does not hold.
func instructing(instructions string) func(*store.Contents) error {
	return func(contents *store.Contents) error {
		contents.Instructions = memory.Clean(strings.TrimSpace(instructions))
		return nil
	}
}

// AfterCompaction brings the memory file up to date and replies with the brief. The transcript may have
// grown since PreCompact, if that ran at all. Kept means that the conversation was shortened, not summarised.
func AfterCompaction(s *session.Session, kept bool) ([]byte, error) {
	word, change := render.KeptBrief, instructing("")
	if !kept {
		word, change = render.Brief, nil
		awaitFlush(s)
	}
	saved, err := s.Save(change)
	m, reach := saved.Memory, render.Reach{Hookctl: s.Paths.Hookctl()}
	if m == nil {
		// The file of an earlier compaction is the best that there is.
		m = &memory.Memory{Notes: s.StoredNotes()}
		m.Subagent = s.IsSubagent()
	}
	if saved.Size > 0 || saved.Memory == nil && s.File.Exists() {
		reach.File = s.File.Path()
	}
	if !s.IsSubagent() {
		var unreadable error
		m.ProjectNotes, unreadable = s.Notes().Read()
		err = errors.Join(err, unreadable)
	}
	if kept && saved.Size > 0 {
		s.Prune() // No PreCompact has run.
	}
	if m.Empty() {
		word = render.KeptBrief // It has no frame around an empty history.
	}
	brief := word(m, reach)
	reply, badReply := contextReply(brief)
	return reply, errors.Join(err, badReply, s.File.Trace("SessionStart", "brief", len(brief)))
}

// awaitFlush lets a running client write the records that it held when the
// compaction began. Nearly every summary takes longer, and then there is no wait.
func awaitFlush(s *session.Session) {
	if s.Paths.Claude.Session != s.ID {
		return
	}
	wait := flushDelay
	if info, err := os.Lstat(s.File.Path()); err == nil {
		wait -= time.Since(info.ModTime()).Abs()
	}
	time.Sleep(wait)
}

func contextReply(text string) ([]byte, error) {
	if text == "" {
		return nil, nil
	}
	return protocol.Context("SessionStart", text)
}
