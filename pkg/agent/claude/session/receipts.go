package session

import (
	"slices"

	"hookctl/internal/private"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/conversation"
	"hookctl/pkg/memory"
	"hookctl/pkg/memory/store"
)

// receipts are those that name this conversation, or one beside it that it was forked from. A file or a page
// that the agent prints cannot know such an id, and so cannot pass its own text off as a note.
func (s *Session) receipts(m *memory.Memory) []conversation.Receipt {
	if m == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.Receipts), func(receipt conversation.Receipt) bool {
		if _, err := store.Name(receipt.Session, ""); err != nil {
			return true
		}
		return receipt.Session != s.ID && !private.Exists(transcript.PathIn(s.Transcripts, receipt.Session))
	})
}

// takePending adds the notes that only the transcript holds. Each is taken once, so that a deleted one stays so.
func (s *Session) takePending(m *memory.Memory, contents *store.Contents) {
	takenBefore := contents.Taken
	for _, receipt := range s.receipts(m) {
		if note := memory.CleanNote(receipt.Pending); note != "" && !slices.Contains(takenBefore, receipt.CallID) {
			contents.Notes = store.Merge(contents.Notes, []string{"- " + note})
			contents.Taken = store.Merge(contents.Taken, []string{receipt.CallID})
		}
	}
}
