//go:build unix

package e2e

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"hookctl/internal/private"
	"hookctl/internal/rig"
)

// failuresCompare checks that the model reads the same with the prefix as without us.
func failuresCompare(t *testing.T, settings string, prepare func(*rig.Claude), steps ...rig.Step) []string {
	t.Helper()
	volatile := regexp.MustCompile(`rig\d+|[0-9a-f-]{36}|\bb[0-9a-z]{8}\b`)
	var runs [2][]string
	type constructor func(*testing.T, string, ...rig.Step) *rig.Claude
	for i, newClient := range []constructor{failuresPlainClient, failuresClient} {
		c := newClient(t, settings, steps...)
		prepare(c)
		c.Prompt("go")
		for _, result := range c.Results(len(steps)) {
			runs[i] = append(runs[i], volatile.ReplaceAllString(result, "*"))
		}
	}
	for i, want := range runs[0] {
		if got := runs[1][i]; got != want {
			t.Errorf("step %d, %v: with the prefix\n%.2000s\nand without\n%.2000s", i, steps[i].Input, got, want)
		}
	}
	return runs[1]
}

func TestPrefixLeavesTheShellAsItWas(t *testing.T) {
	for _, shell := range []string{"bash", "zsh"} {
		t.Run(shell, func(t *testing.T) {
			results := failuresCompare(t, failuresAllowBash,
				func(c *rig.Claude) {
					c.Env = append(c.Env, "SHELL="+rig.Program(t, shell), "odd-name=kept")
					c.Write(filepath.Join(c.Home, "."+shell+"rc"), "greet() { echo hello from rc; }\necho rc ran\n")
				},
				rig.Bash("mkdir 'a b' && cd 'a b'"),
				rig.Bash("pwd; greet; printenv odd-name CLAUDE_CODE_SHELL_PREFIX"),
				rig.Bash(`echo $0 $# $- $SHLVL; umask; trap; cat; echo "it's" $'\t' é; printf %s "$(ls /dev/fd/)"`),
				rig.Bash("echo out; echo err >&2; exit 42"),
				rig.Bash("no-such-program"),
				rig.Bash("cat <<'END'\n$HOME 'quoted' \"twice\"\nEND\nfalse"),
				rig.Bash("sh -c 'kill -TERM $$' 2>/dev/null"),
				rig.Bash("seq -f 'line number %g of a file' 700 > a; diff a /dev/null"),
				rig.Bash("exec > mine.txt; ../suite"),
				rig.Bash("wc -c < mine.txt"),
			)
			rig.Contains(t, results[1], "/a b\n", "hello from rc", "kept")
			rig.Contains(t, results[3], "Exit code 42")
			rig.Contains(t, results[7], "line number 350 of")
		})
	}
}

func TestPrefixKeepsPermissionRules(t *testing.T) {
	const settings = `{"permissions": {"allow": ["Bash(touch allowed*)"], "deny": ["Bash(touch denied*)"]}}`
	results := failuresCompare(t, settings, func(*rig.Claude) {},
		rig.Bash("touch allowed"), rig.Bash("touch denied"), rig.Bash("./suite"), rig.Bash("ls"))
	rig.Contains(t, results[1], "denied")
	rig.Contains(t, results[2], "approval")
	if results[3] != "allowed\nsuite" {
		t.Errorf("the project holds %q", results[3])
	}
}

func TestPrefixKeepsTimeouts(t *testing.T) {
	results := failuresCompare(t, failuresAllowBash,
		func(c *rig.Claude) { c.Env = append(c.Env, "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1") },
		rig.Step{Tool: "Bash", Input: rig.Fields{
			"command": "seq 1 500; sh -c 'echo $$ > pid; exec sleep 100'", "timeout": 2000,
		}},
		rig.Bash(`for i in $(seq 100); do
			case $(ps -o stat= -p $(cat pid)) in '' | Z*) exec echo gone ;; esac; sleep 0.1
		done`))
	rig.Contains(t, results[0], "timed out", "\n250\n")
	rig.Contains(t, results[1], "gone")
}

func TestPrefixLeavesBackgroundJobsLiveAndWhole(t *testing.T) {
	const job = "echo started; until [ -e go-on ]; do sleep 0.05; done; ./suite"
	await := func(pattern string) rig.Step {
		return rig.Step{Decide: func(r rig.Request) rig.Step {
			file := regexp.MustCompile(`/\S+\.output`).FindString(r.Results()[0].Content.Text())
			const watch = "until grep -q '%s' %s; do sleep 0.05; done; wc -l < %[2]s; touch go-on"
			return rig.Bash(fmt.Sprintf(watch, pattern, file))
		}}
	}
	for name, input := range map[string]rig.Fields{
		"by request":    {"command": job, "run_in_background": true},
		"by a time-out": {"command": job, "timeout": 1000},
	} {
		t.Run(name, func(t *testing.T) {
			results := failuresCompare(t, failuresAllowBash, func(*rig.Claude) {},
				rig.Step{Tool: "Bash", Input: input}, await("started"), await("exited with code 1"))
			if !strings.HasPrefix(results[1], "1") || !regexp.MustCompile(`^\d{4}`).MatchString(results[2]) {
				t.Errorf("the job's file must have 1 line and then thousands, got %q", results[1:])
			}
		})
	}
}

// A hook or a server that starts while a Bash call runs goes through the prefix.
func TestPrefixPassesHooksAndMCPServersThrough(t *testing.T) {
	const settings = `{"enableAllProjectMcpServers": true, "permissions": {"allow": ["Bash", "mcp__s"]},
		"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
			{"type": "command", "command": "if grep -q forbidden; then echo $0 says no >&2; exit 2; fi"}]}]}}`
	results := failuresCompare(t, settings, func(c *rig.Claude) {
		if script := prefixScript(c); private.Exists(script) {
			c.Env = append(c.Env, "CLAUDE_CODE_SHELL_PREFIX="+script)
		}
		c.Write(filepath.Join(c.Home, ".bashrc"), "export A=from-rc\n")
		c.Write(filepath.Join(c.Project, "server"),
			mcpServer(`result='{"content":[{"type":"text","text":"'"$1 $(printenv api-key A)"'"}]}'`))
		c.Write(filepath.Join(c.Project, ".mcp.json"),
			`{"mcpServers": {"s": {"command": "bash", "args": ["server", "it's $A b"], "env": {"api-key": "dummy"}}}}`)
	}, rig.Bash("echo forbidden"), rig.Bash("sleep 1; echo fine"), rig.Step{Tool: "mcp__s__ask", Input: rig.Fields{}})
	rig.Contains(t, results[0], "/bin/sh says no")
	rig.Contains(t, results[2], "it's $A b dummy")
}

func needSandbox(t *testing.T) {
	t.Helper()
	rig.Program(t, "socat")
	trial := exec.Command(rig.Program(t, "bwrap"), "--ro-bind", "/", "/", "--unshare-all", "true")
	if err := trial.Run(); err != nil {
		rig.Skip(t, "bubblewrap cannot make a sandbox here: %v", err)
	}
}

func TestFailuresInsideTheSandboxAreFilteredWithoutThePrefix(t *testing.T) {
	needSandbox(t)
	const settings = `{"sandbox": {"enabled": true, "filesystem": {"denyRead": ["~/.claude/hooks"]}},
		"permissions": {"allow": ["Bash"]}}`
	c := failuresClient(t, settings, rig.Bash("touch ~/probe"), rig.Bash("seq 1 500; exit 3"), rig.ReadRecovery())
	c.Prompt("go")

	results := c.Results(3)
	rig.Contains(t, results[0], "Read-only")
	rig.Contains(t, results[1], "Exit code 3\n", "lines omitted")
	rig.Contains(t, results[2], "250\n")
}

func prefixScript(c *rig.Claude) string {
	return filepath.Join(c.Home, ".claude", "hooks", "hookctl-prefix")
}

func TestNoStateOfThePrefixBreaksBash(t *testing.T) {
	const script = "~/.claude/hooks/hookctl-prefix"
	for name, spoil := range map[string]struct{ before, during string }{
		"deleted":                  {before: "rm " + script},
		"not executable":           {before: "chmod -x " + script},
		"empty":                    {before: ": > " + script},
		"deleted in mid-run":       {during: "rm " + script},
		"uninstalled in mid-run":   {during: "hookctl uninstall && rm -f " + script},
		"uninstalled and restored": {before: "hookctl uninstall && rm -f " + script + " && hookctl restore 1"},
	} {
		t.Run(name, func(t *testing.T) {
			c := failuresClient(t, failuresAllowBash, rig.Bash(cmp.Or(spoil.during, "true")), rig.Bash("echo fine"))
			rig.Lacks(t, c.Read(c.SettingsFile()), "SHELL_PREFIX")
			if result := c.Run("", "/bin/sh", "-c", spoil.before); result.ExitCode != 0 {
				t.Fatal(result)
			}
			c.Prompt("go")
			if results := c.Results(2); results[1] != "fine" || strings.HasPrefix(results[0], "Exit code") {
				t.Errorf("got %q", results)
			}
		})
	}
}

func TestTheUsersOwnPrefixStays(t *testing.T) {
	c := failuresClient(t, failuresAllowBash, rig.Bash("echo one"), rig.Bash("echo two"))
	theirs := filepath.Join(c.Home, "audit")
	rig.Must(t, os.WriteFile(theirs, []byte("#!/bin/sh\necho audited; exec bash -c \"$1\"\n"), 0o700))
	c.Env = append(c.Env, "CLAUDE_CODE_SHELL_PREFIX="+theirs)
	c.Prompt("go")
	if results := c.Results(2); results[0] != "audited\none" || results[1] != "audited\ntwo" {
		t.Errorf("got %q", results)
	}
}

func TestPrefixWithTheToggleOff(t *testing.T) {
	disable := func(c *rig.Claude) { c.Hookctl("disable") }
	results := failuresCompare(t, failuresAllowBash, disable, rig.Bash("./suite"))
	rig.Lacks(t, results[0], rig.SuiteTotals)
}

func TestPrefixOutlivesTheBinaries(t *testing.T) {
	c := failuresPlainClient(t, failuresAllowBash, rig.Bash("echo fine"), rig.Bash("seq 1 500; exit 3"))
	dir := c.CopyBinaries("bin")
	c.Env = append(c.Env, "PATH=/usr/bin:/bin")
	c.Run("", filepath.Join(dir, "hookctl"), "install", "--enable", "--failures")
	rig.Contains(t, c.Read(prefixScript(c)), dir)
	rig.Must(t, os.RemoveAll(dir))
	c.Prompt("go")

	results := c.Results(2)
	whole := "Exit code 3\n" + c.Run("", "seq", "1", "500").Stdout
	if results[0] != "fine" || results[1]+"\n" != whole {
		t.Errorf("got %q", results)
	}
}
