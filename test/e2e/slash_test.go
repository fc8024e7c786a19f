//go:build unix

package e2e

import (
	"testing"

	"hookctl/internal/rig"
)

func TestTheSlashCommandAnswersWithNoRequestAndStaysOutOfTheContext(t *testing.T) {
	c := rig.NewClaude(t, rig.Bash("echo '**a** <b> _c_'; seq 1 500"),
		rig.Step{Text: "All counted.", Usage: rig.Usage{CacheRead: 19_000}},
		rig.Bash("seq 2 600"), rig.Step{Text: "Counted again."})
	c.Hookctl("install", "--enable")
	screen := c.Screen()
	screen.Say("Count to 500.", "All counted.")
	screen.WaitIdle()
	requests := len(c.Model.AllRequests())

	screen.Say("/hookctl", "The hooks are on.", "with 1 call shortened", "Bash calls and results", "**a** <b> _c_")
	screen.Say("/hookctl last", "$ echo '**a** <b> _c_'", "+++ what the model read", "more.")
	screen.Say("/hookctl off", "The hooks are off")
	if sent := len(c.Model.AllRequests()) - requests; sent != 0 {
		t.Errorf("the commands caused %d requests", sent)
	}

	screen.Say("Count to 600.", "Counted again.")
	rig.Contains(t, c.Results(2)[1], "\n300\n")
	rig.Lacks(t, string(c.Model.LastRequest().Body), "The context holds", "The hooks are off")
	screen.WaitIdle()
	screen.Say("/hookctl on", "The hooks are on, in every conversation.")
	rig.Contains(t, c.Hookctl("status", "--json"), `"enabled": true`)
}
