package memoryhook

import (
	"errors"
	"strings"

	"hookctl/pkg/agent/claude/protocol"
	"hookctl/pkg/agent/claude/session"
	"hookctl/pkg/hook"
	"hookctl/pkg/memory/render"
	"hookctl/pkg/output/recovery"
)

// SessionStart replies to a compaction with the brief. It tells a new conversation
// the repository's notes, and where the record of the last conversation is.
func SessionStart(call hook.Call) ([]byte, error) {
	event, fields, err := protocol.Read(call)
	if err != nil || !event.Is("SessionStart") {
		return nil, err
	}
	source := fields.Text("source")
	s, err := Open(call, event)
	switch {
	case s == nil:
		return nil, err
	case source == "compact":
		return AfterCompaction(s, recovery.ForConversation(event.TranscriptPath).TakeKept(event.AgentID))
	case s.IsSubagent():
		return nil, nil
	}
	if s.Settings.PointsToLast() {
		err = s.LogStart(source)
	}
	// A conversation that is resumed or forked still holds what it was told at its start.
	if source != "startup" && source != "clear" {
		return nil, err
	}
	notes, badNotes := s.Notes().Read()
	pointer, badPointer := pointToLast(s, source == "clear")
	reply, badReply := contextReply(strings.TrimSpace(render.ProjectNotes(notes) + "\n" + pointer))
	return reply, errors.Join(err, badNotes, badPointer, badReply)
}

func pointToLast(s *session.Session, cleared bool) (string, error) {
	if !s.Settings.PointsToLast() {
		return "", nil
	}
	last, err := s.Previous(cleared)
	if last == nil {
		return "", err
	}
	return render.LastConversation(last.Outline, last.Age, last.File.Path()), nil
}
