//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"hookctl/internal/rig"
	"hookctl/pkg/agent/claude/mod"
	"hookctl/pkg/output/discover"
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
	screen.Say("/hookctl last", "$ echo '**a** <b> _c_'", "+++ what the model read", "more lines", "shows all")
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

func TestTheFiguresFollowACompactionAndANewConversation(t *testing.T) {
	var steps []rig.Step
	for i := range 12 {
		step := rig.Bash(fmt.Sprintf("cat part%d.txt", i))
		step.Usage = rig.Usage{CacheRead: 20_000 + 2000*i, CacheWrite: 2000}
		steps = append(steps, step)
	}
	c := rig.NewClaude(t, append(steps, rig.Step{Text: "All read."}, rig.Step{Text: "Still here."})...)
	for i := range steps {
		c.Write(filepath.Join(c.Project, fmt.Sprintf("part%d.txt", i)), strings.Repeat("Some words to read.\n", 400))
	}
	c.Hookctl("install", "--enable")
	screen := c.Screen()
	screen.Say("Read the parts.", "All read.")
	screen.WaitIdle()
	screen.Say("/compact", "with no summary")
	screen.Say("/hookctl", "in 1 compaction, 0 of them early", "in 12 calls")
	screen.Say("Are you there?", "Still here.")
	screen.WaitIdle()
	screen.Say("/clear")
	screen.Say("/hookctl", "has not been compacted")
	screen.Close()

	// The messages that the compaction kept are in the transcript twice, and count once.
	var report discover.Report
	rig.Must(t, json.Unmarshal([]byte(c.Hookctl("discover", "--json")), &report))
	if without := report.Model.Without; without.Requests != 14 || without.Summaries != 0 || report.Total.Calls != 12 {
		t.Errorf("got %+v and %+v", without, report.Total)
	}
}

func TestTheSlashCommandSaysSoWhenItsProgramIsGone(t *testing.T) {
	c := rig.NewClaude(t)
	for name, text := range mod.Files(mod.Setup{Hookctl: []string{filepath.Join(c.Root, "gone")}}) {
		c.Write(filepath.Join(c.Home, ".claude", "skills", mod.Name, name), string(text))
	}
	c.Screen().Say("/hookctl", "did not answer")
}
