package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

// These tests fail if the client words one of its notices in a way that the compaction does not know.

func TestCompactionDropsTheCopyOfAFileThatChangedOnDisk(t *testing.T) {
	c := withCompaction(t)
	// The client watches the files that the agent has written.
	var writes []rig.Step
	for _, name := range []string{"command", "user", "nobody"} {
		path, content := filepath.Join(c.Project, name+".txt"), strings.Repeat("old text, for "+name+"\n", 30)
		writes = append(writes, rig.Step{Tool: "Write", Input: rig.Fields{"file_path": path, "content": content}})
	}
	c.Model.Script(rig.Parallel(readFiles(c, 0, 12)...), rig.Parallel(writes...),
		rig.Bash("sed -i s/old/new/ comm*.txt"), rig.Step{Text: "All is read."})
	screen := c.Screen("--allowedTools", "Bash,Write")
	screen.Say("Look at command.txt, user.txt and nobody.txt.", "All is read.")
	screen.WaitIdle()
	c.Write(filepath.Join(c.Project, "user.txt"), "new text\n")
	c.Model.Script(overflow(), rig.Step{Text: "That is all."})
	screen.Say("Go on.", "That is all.")
	mustBeCompacted(t, c)
	body := string(c.Model.LastRequest().Body)
	rig.Contains(t, body, "old text, for nobody")
	rig.Lacks(t, body, "old text, for command", "old text, for user")
}

func TestCompactionKeepsPlanModeWhenItsPromptIsRebuilt(t *testing.T) {
	c := withCompaction(t)
	c.Write(filepath.Join(c.Project, "notes.txt"), "an old copy\n")
	last := rig.Read(filepath.Join(c.Project, "file0.go"))
	last.Full = true
	c.Model.Script(rig.Parallel(readFiles(c, 0, 12)...), last)
	c.Prompt("Plan what @notes.txt says.", "--permission-mode", "plan")
	text := mustBeCompacted(t, c)
	rig.Contains(t, text, "Plan what @notes.txt says.", "Plan mode is active")
	rig.Lacks(t, text, "an old copy")
}

func TestCompactionKeepsAShellCommandAndNoEchoOfItself(t *testing.T) {
	c := withCompaction(t)
	command := "true" + strings.Repeat(" typed by the user", 20)
	c.Model.Script(rig.Step{Text: "Seen."})
	screen := c.Screen()
	screen.Keys("!")
	screen.Paste(command)
	screen.Wait(command)
	screen.Keys("Enter")
	screen.Wait("Seen.")
	for round, answer := range []string{"Some are read.", "All are read."} {
		screen.WaitIdle()
		c.Model.Script(rig.Parallel(readFiles(c, 12*round, 12*round+12)...), rig.Step{Text: answer})
		screen.Say("Read on.", answer)
		screen.WaitIdle()
		screen.Say("/compact")
		rig.Eventually(t, "the compaction", func() bool {
			return strings.Contains(c.Hookctl("stats"), []string{"1 compaction", "2 compactions"}[round])
		})
	}
	c.Model.Script(rig.Step{Text: "You are welcome."})
	screen.Say("Thanks.", "You are welcome.")
	text := mustBeCompacted(t, c)
	rig.Contains(t, text, command)
	if count := strings.Count(text, "/compact<") + strings.Count(text, "\n/compact"); count != 1 {
		t.Errorf("/compact stands %d times, want only the last", count)
	}
}
