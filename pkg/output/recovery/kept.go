package recovery

import (
	"cmp"
	"os"
	"path/filepath"

	"hookctl/internal/private"
)

// MarkKept notes that the compaction under way is ours, which the client does
// not tell its hooks. The agent id is empty for the main conversation.
func (s Store) MarkKept(agentID string) error {
	return private.Mark(s.keptMark(agentID), 0)
}

// TakeKept reports whether MarkKept was called, and forgets it.
func (s Store) TakeKept(agentID string) bool {
	return s.Dir != "" && os.Remove(s.keptMark(agentID)) == nil
}

func (s Store) keptMark(agentID string) string {
	return filepath.Join(s.Dir, Prefix+"kept-"+filepath.Base(cmp.Or(agentID, "main")))
}
