package e2e

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

var recordPath = regexp.MustCompile(`Its record, if needed: (\S+)`)

// readLastRecord is a step that reads the file of the last conversation, as the model was told of it.
func readLastRecord() rig.Step {
	return rig.Step{Decide: func(r rig.Request) rig.Step {
		path := append(recordPath.FindStringSubmatch(r.Text()), "", "")[1]
		return rig.Step{Tool: "Read", Input: rig.Fields{"file_path": path}}
	}}
}

func TestANewConversationGetsTheProjectsNotesAndReadsTheLastOnesRecord(t *testing.T) {
	c := rig.NewClaude(t, rig.Bash(`hookctl remember --project "Use pnpm"`), rig.Step{Text: "It was the cache."},
		readLastRecord())
	c.Write(c.SettingsFile(), `{"permissions": {"allow": ["Bash(hookctl remember *)"]}}`)
	c.Hookctl("install", "--enable")
	c.Prompt("Mend the totals.")
	rig.Lacks(t, c.Model.LastRequest().Text(), "last conversation")

	c.Prompt("Something new.")
	last := c.Model.LastRequest()
	rig.Contains(t, last.Text(), "- Use pnpm", "began “Mend the totals.”")
	rig.Contains(t, last.LastResult(), "> Mend the totals.", "It was the cache.")
	if created, _ := filepath.Glob(filepath.Join(c.Project, "*")); len(created) > 0 {
		t.Errorf("the project holds %q", created)
	}
}

func TestAfterClearEachOfTwoClientsIsPointedToItsOwnConversation(t *testing.T) {
	c := rig.NewClaude(t, rig.Step{Text: "first reply"}, rig.Step{Text: "second reply"}, readLastRecord(),
		rig.Step{Text: "third reply"})
	c.Hookctl("install", "--enable")
	c.Hookctl("remember", "--project", "Use pnpm")
	mine := c.Screen()
	mine.Say("Mend the totals.", "first reply")
	mine.WaitIdle()

	c.Prompt("Paint the logo.")
	rig.Lacks(t, c.Model.LastRequest().Text(), "Mend the totals.")

	mine.Say("/clear")
	mine.Until("a clear screen", func(screen string) bool { return !strings.Contains(screen, "first reply") })
	mine.Say("Start afresh.", "third reply")
	last := c.Model.LastRequest()
	rig.Contains(t, last.Text(), "- Use pnpm", "began “Mend the totals.”")
	rig.Contains(t, last.LastResult(), "> Mend the totals.", "first reply")
	rig.Lacks(t, last.Text(), "Paint the logo.")
}

func TestTheCommandInThePointerWorksWhenWeAreNotOnTheClientsPath(t *testing.T) {
	command := regexp.MustCompile("`([^`]* remember) ")
	c := rig.NewClaude(t, rig.Step{Decide: func(r rig.Request) rig.Step {
		return rig.Bash(append(command.FindStringSubmatch(r.Text()), "", "")[1] + ` "Use tabs"`)
	}})
	const id = "5b1f0c9e-7a43-4d2e-9c61-0e8d3a7f2b54"
	c.Write(c.SettingsFile(), `{"permissions": {"allow": ["Bash"]}}`)
	c.Hookctl("install", "--enable")
	c.Hookctl("remember", "--session", id, "Use pnpm")
	c.Env = append(slices.Clone(c.Env), "PATH=/usr/bin:/bin")
	c.Prompt("Mend the totals.", "--session-id", id)
	rig.Contains(t, c.Hookctl("memory", "show", id), "- Use pnpm\n- Use tabs\n")
}
