package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

// fill is a call after which the client compacts. It refuses to do so again and
// again with nothing between, so plain calls come first.
func fill() []rig.Step {
	full := rig.Bash("echo full")
	full.Full = true
	return []rig.Step{rig.Bash("echo 1"), rig.Bash("echo 2"), rig.Bash("echo 3"), full}
}

// summariesOnly leaves every compaction to the client.
const summariesOnly = "[compact]\nenabled = false\n"

func TestARuleAndATaskOutliveThreeSummariesInOneTurn(t *testing.T) {
	for name, tasks := range map[string]struct {
		variable string
		step     rig.Step
	}{
		"TaskCreate": {"CLAUDE_CODE_ENABLE_TASKS=1", rig.Step{Tool: "TaskCreate", Input: rig.Fields{
			"subject": "Migrate the carts", "description": "All of them",
		}}},
		"TodoWrite": {"CLAUDE_CODE_ENABLE_TASKS=0", rig.Step{Tool: "TodoWrite", Input: rig.Fields{
			"todos": []rig.Fields{{"content": "Migrate the carts", "status": "pending", "activeForm": "Migrating"}},
		}}},
	} {
		t.Run(name, func(t *testing.T) {
			steps := []rig.Step{tasks.step}
			for range 3 {
				steps = append(steps, fill()...)
			}
			c := rig.NewClaude(t, steps...)
			c.Env = append(c.Env, "CLAUDE_CODE_ENABLE_TODO_TOOLS=1", tasks.variable)
			c.Write(c.ConfigFile(), summariesOnly)
			c.Hookctl("install", "--enable")
			c.Prompt("Mend the totals. Never touch vendor/.")

			requests := c.Model.Requests()
			for _, afterCompaction := range []int{5, 9, 13} {
				_, brief, _ := strings.Cut(requests[afterCompaction].Text(), "from before the compaction")
				rig.Contains(t, brief, "Never touch vendor/.", "Open tasks", "Migrate the carts", "compact-memory")
				rig.Lacks(t, requests[afterCompaction].Text(), "\n1\n")
			}
			files, _ := filepath.Glob(filepath.Join(c.Home, ".claude/projects/*/compact-memory/*.trace.jsonl"))
			if len(files) != 1 || strings.Count(c.Read(files[0]), "SessionStart") != 3 {
				t.Errorf("expected one trace of three compactions: %q", files)
			}
			rig.Lacks(t, c.Hookctl("status"), "hook errors")
		})
	}
}

func TestThePointerFollowsTheNextPromptAndRememberNeedsOneRule(t *testing.T) {
	steps := append([]rig.Step{rig.Bash(`hookctl remember "Use pnpm"`)}, fill()...)
	c := rig.NewClaude(t, append(steps, rig.Step{Text: "done"}, rig.Step{Decide: func(r rig.Request) rig.Step {
		_, pointer, _ := strings.Cut(r.Text(), "preferences) is ")
		path, _, _ := strings.Cut(pointer, " and ")
		return rig.Read(path)
	}})...)
	c.Write(c.SettingsFile(), `{"permissions": {"allow": ["Bash(hookctl remember *)"]}}`)
	c.Hookctl("install", "--enable")
	c.Prompt("Mend the totals.")
	rig.Contains(t, c.Model.Requests()[5].Text(), "own notes):\n- Use pnpm")

	c.Prompt("And now?", "--continue")
	requests := c.Model.Requests()
	rig.Contains(t, requests[len(requests)-1].LastResult(), "# Conversation memory", "> Mend the totals.", "- Use pnpm")
}

func TestAForkKeepsWhatItsParentsSaidBeforeTheirCompactions(t *testing.T) {
	c := rig.NewClaude(t, rig.Bash(`hookctl remember "Use pnpm"`))
	c.Write(c.SettingsFile(), `{"permissions": {"allow": ["Bash(hookctl remember *)"]}}`)
	c.Write(c.ConfigFile(), summariesOnly)
	c.Hookctl("install", "--enable")
	c.Prompt("Mend the totals. Never touch vendor/.")
	for _, prompt := range []string{"Always round to even.", "Now look at the tax rates."} {
		c.Prompt("/compact", "--continue")
		c.Prompt(prompt, "--continue", "--fork-session")
	}
	c.Prompt("/compact", "--continue")
	c.Prompt("Go on.", "--continue")

	requests := c.Model.Requests()
	text := requests[len(requests)-1].Text()
	rig.Contains(t, text[strings.LastIndex(text, "from before the compaction"):],
		"> Mend the totals. Never touch vendor/.", "> Always round to even.", "- Use pnpm", "> Now look")
	rig.Contains(t, c.Hookctl("memory", "show"), ".jsonl:\n> Mend the totals.")
}

func TestAfterOurCompactionEachPromptIsListedOnceAndAForkKeepsTheNotes(t *testing.T) {
	steps := []rig.Step{rig.Bash(`hookctl remember "Use pnpm"`)}
	for range 8 {
		steps = append(steps, rig.Bash("shuf -i 1-99999 -n 4000"))
	}
	c := rig.NewClaude(t, append(steps, rig.Step{Text: "It was the cache."})...)
	c.Write(c.SettingsFile(), `{"permissions": {"allow": ["Bash"]}}`)
	c.Hookctl("install", "--enable")
	c.Prompt("Mend the totals.")
	c.Prompt("/compact", "--continue")
	c.Prompt("Mend the totals.", "--continue", "--fork-session")
	if text := c.Model.LastRequest().Text(); c.Model.Summaries() > 0 || strings.Contains(text, "> Mend the totals.") {
		t.Errorf("a summary ran, or the brief repeats what is in view:\n%s", text)
	}
	rig.Contains(t, c.Model.LastRequest().Text(), "own notes):\n- Use pnpm")

	c.Prompt("/compact with a summary", "--continue")
	_, history, _ := strings.Cut(c.Hookctl("memory", "show"), "## History")
	if rig.Contains(t, history, "It was the cache.", "- Use pnpm"); strings.Count(history, "> Mend the totals.") != 2 {
		t.Errorf("the prompt was typed twice:\n%s", history)
	}
}
