package rig

import (
	"regexp"
	"testing"
)

// Claude is the real Claude Code client in a sandbox, with a scripted model.
type Claude struct {
	*Sandbox
	Program string
	Model   *Model
}

// NewClaude takes the client from HOOKCTL_TEST_CLAUDE.
func NewClaude(t testing.TB, steps ...Step) *Claude {
	t.Helper()
	c := &Claude{Program: Client(t, "HOOKCTL_TEST_CLAUDE"), Sandbox: New(t), Model: NewModel(t, steps...)}
	c.Env = append(c.Env, "ANTHROPIC_API_KEY=dummy", "ANTHROPIC_BASE_URL="+c.Model.URL,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1")
	return c
}

// Prompt runs one headless turn, in which whatever needs a prompt is refused.
func (c *Claude) Prompt(text string, flags ...string) {
	c.T.Helper()
	if result := c.Run("", c.Program, append([]string{"-p", text}, flags...)...); result.ExitCode != 0 {
		c.T.Fatalf("the client failed: %+v", result)
	}
}

// Results are the model's tool results, of which there must be count.
func (c *Claude) Results(count int) []string {
	c.T.Helper()
	results := c.Model.Results()
	if len(results) != count {
		c.T.Fatalf("the model read %d tool results, want %d: %.2000q", len(results), count, results)
	}
	return results
}

var footerPath = regexp.MustCompile(`[~/][^\s\]]*\.txt`)

// RecoveryPath is the file that a filtered output's footer names.
func RecoveryPath(filtered string) string {
	paths := footerPath.FindAllString(filtered, -1)
	if len(paths) == 0 {
		return ""
	}
	return paths[len(paths)-1]
}

// ReadRecovery is a step that reads the file named by the last tool result.
func ReadRecovery() Step {
	return Step{Decide: func(r Request) Step {
		return Read(RecoveryPath(r.LastResult()))
	}}
}
