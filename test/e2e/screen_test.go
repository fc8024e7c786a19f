//go:build unix

package e2e

import (
	"testing"

	"hookctl/internal/rig"
)

func TestTheInteractiveClientFiltersParallelCallsAndShowsNoHookError(t *testing.T) {
	calls := rig.Parallel(rig.Bash("seq 1 500"), rig.Bash("echo short"))
	calls.Thinking, calls.Text = "Two at once.", "Counting."
	calls.Usage = rig.Usage{CacheRead: 2000, CacheWrite: 500}
	c := rig.NewClaude(t, calls, rig.Step{Text: "All counted."}, rig.Step{Text: "Still here."})
	c.Hookctl("install", "--enable")

	screen := c.Screen()
	screen.Say("Count to 500.", "All counted.")
	rig.Lacks(t, screen.WaitIdle(), "hook error")
	rig.Lacks(t, c.Results(2)[0], "\n250\n")
	rig.Contains(t, string(c.Model.LastRequest().Body), "Two at once.", rig.Signature)
	screen.Close()

	screen = c.Screen("--continue")
	screen.Say("Are you there?", "All counted.", "Still here.")
}
