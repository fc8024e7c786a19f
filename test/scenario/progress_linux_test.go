package scenario

import (
	"path/filepath"
	"testing"

	"hookctl/internal/rig"
)

func TestDiscoverShowsProgressOnlyOnATerminal(t *testing.T) {
	script := rig.Program(t, "script")
	s := rig.New(t)
	s.Write(filepath.Join(s.Project, "talk.jsonl"), discoverCall("seq 1 500", counting(500)))
	s.Env = append(s.Env, "PROGRAM="+rig.Bin("hookctl"))
	onTerminal := s.Run("", script, "-qec", `"$PROGRAM" discover .`, "/dev/null").Stdout
	rig.Contains(t, onTerminal, "\r[", "% of 0 MB", "   \rNo request")
	if result := s.Run("", rig.Bin("hookctl"), "discover", "."); result.ExitCode != 0 || result.Stderr != "" {
		t.Errorf("got %+v", result)
	}
}
