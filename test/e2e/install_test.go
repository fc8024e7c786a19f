//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

// longPrompt does not fit a pipe, so a hook that leaves its input unread makes the client's write fail.
var longPrompt = strings.Repeat("word ", 120_000)

// hookRuns counts the runs of a hook on an event, and those that failed, in one headless turn.
func hookRuns(c *rig.Claude, event string) (runs, failed int) {
	c.T.Helper()
	result := c.Run(longPrompt, c.Program, "-p", "--output-format", "stream-json", "--verbose", "--include-hook-events")
	for line := range strings.Lines(result.Stdout) {
		if strings.Contains(line, `"hook_response"`) && strings.Contains(line, `"hook_event":"`+event+`"`) {
			if runs++; !strings.Contains(line, `"outcome":"success"`) {
				failed++
				c.T.Log(line)
			}
		}
	}
	return runs, failed
}

func TestATeammateWithoutHookctlNoticesNothing(t *testing.T) {
	c := rig.NewClaude(t, rig.Bash("seq 1 500"))
	c.Hookctl("install", "--scope", "project")
	c.Hookctl("uninstall") // What is left is what a clone has.
	c.Env = append(c.Env, "PATH=/usr/bin:/bin")
	if runs, failed := hookRuns(c, "UserPromptSubmit"); runs != 1 || failed != 0 {
		t.Errorf("%d runs, of which %d failed", runs, failed)
	}
	rig.Contains(t, c.Results(1)[0], "\n250\n")

	c.Model.Script(rig.Bash("seq 1 500"), rig.Step{Text: "All counted."})
	shown := c.Screen("--allowedTools", "Bash").Say("Count.", "All counted.")
	rig.Lacks(t, shown, "not found", "hook error", "posttool", "userprompt")
}

func TestCommittedEntriesWorkAloneAndStandBackForTheUsersOwn(t *testing.T) {
	c := rig.NewClaude(t)
	cuts := func() int {
		c.Model.Script(rig.Bash("seq 1 500"))
		c.Prompt("Count.", "--allowedTools", "Bash")
		rig.Contains(t, c.Model.LastRequest().LastResult(), "lines omitted")
		return strings.Count(c.Read(filepath.Join(c.Home, ".local", "state", "hookctl", "ledger.tsv")), "\n")
	}
	c.Hookctl("install", "--enable", "--scope", "project")
	if got := cuts(); got != 1 {
		t.Errorf("%d cuts with the committed entries alone", got)
	}
	c.Hookctl("install")
	if got := cuts(); got != 2 {
		t.Errorf("%d cuts after a second command, with both scopes", got)
	}
	rig.Lacks(t, c.Hookctl("doctor"), "Fix:")
}

// clientsPlugins is what the client says of the plugins that it finds.
func clientsPlugins(c *rig.Claude) string { return c.Run("", c.Program, "plugin", "list").Stdout }

func TestTheClientLoadsTheModOfEachScope(t *testing.T) {
	for scope, loadedAs := range map[string]string{"user": "user", "project": "project", "local": "project"} {
		t.Run(scope, func(t *testing.T) {
			c := rig.NewClaude(t)
			c.Write(filepath.Join(c.Home, ".claude.json"),
				`{"projects": {"`+c.Project+`": {"hasTrustDialogAccepted": true}}}`)
			c.Run("", "git", "init", "--quiet")
			c.Hookctl("install", "--scope", scope)
			rig.Contains(t, clientsPlugins(c), "hookctl@skills-dir", "Scope: "+loadedAs, "loaded")
			rig.Lacks(t, c.Run("", "git", "status", "--short", "--untracked-files=all").Stdout, "skills")
			c.Hookctl("uninstall")
			rig.Lacks(t, clientsPlugins(c), "hookctl@")
		})
	}
}

func TestBashWorksWhateverIsLeftOfAnInstallation(t *testing.T) {
	c := rig.NewClaude(t)
	works := func(when string) {
		t.Helper()
		c.Model.Script(rig.Bash("echo alive"))
		c.Prompt("Go.", "--allowedTools", "Bash")
		if result := c.Model.LastRequest().LastResult(); strings.TrimSpace(result) != "alive" {
			t.Errorf("%s: %s", when, result)
		}
	}
	c.Hookctl("install", "--enable", "--failures")
	rig.Must(t, os.RemoveAll(filepath.Join(c.Home, ".claude", "hooks")))
	works("with the script deleted")
	c.Hookctl("uninstall")
	c.Hookctl("restore", "1")
	works("after uninstall and restore")
}
