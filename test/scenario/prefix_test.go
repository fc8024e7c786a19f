//go:build unix

package scenario

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hookctl/internal/rig"
)

// prefixClient stands in for Claude Code: it runs the prefix with its output
// appended to a task's file.
type prefixClient struct {
	*rig.Sandbox
	conversation string
}

func newPrefixClient(t *testing.T) prefixClient {
	s := rig.New(t)
	s.Env = append(s.Env, "CLAUDE_CODE_SESSION_ID=session")
	s.Hookctl("install", "--enable", "--failures")
	s.WriteFailingSuite()
	conversation := filepath.Join(s.Home, ".claude", "projects", "p", "session")
	s.Write(conversation+".jsonl", "")
	return prefixClient{s, conversation}
}

func (c prefixClient) runInto(path, command string) (output string, exitCode int) {
	c.T.Helper()
	c.Write(path, "")
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	rig.Must(c.T, err)
	defer file.Close()
	script := "true && eval '" + strings.ReplaceAll(command, "'", `'"'"'`) + "' < /dev/null && pwd -P >| /dev/null"
	cmd := c.Command(filepath.Join(c.Home, ".claude", "hooks", "hookctl-prefix"), script)
	cmd.Stdout, cmd.Stderr = file, file
	_ = cmd.Run()
	return c.Read(path), cmd.ProcessState.ExitCode()
}

func (c prefixClient) run(command string) (output string, exitCode int) {
	c.T.Helper()
	return c.runInto(filepath.Join(c.Root, "tasks", "b1.output"), command)
}

// fail runs a command as the client does, and returns the mod's text for what the client keeps of it.
func (c prefixClient) fail(command string) string {
	c.T.Helper()
	output, exitCode := c.run(command)
	return c.askMod(command, clientCut(exitCode, output))
}

// clientCut is the first and last 5,000 of the first 30,000 characters.
func clientCut(exitCode int, output string) string {
	text := fmt.Sprintf("Exit code %d\n%s", exitCode, strings.TrimRight(output[:min(len(output), 30_000)], "\n"))
	if cut := len(text) - 10_000; cut > 0 {
		return fmt.Sprintf("%s\n\n... [%d characters truncated] ...\n\n%s", text[:5000], cut, text[5000+cut:])
	}
	return text
}

func (c prefixClient) askMod(command, text string) string {
	c.T.Helper()
	event, err := json.Marshal(rig.Fields{
		"hook_event_name": "PostToolUseFailure", "session_id": "session", "transcript_path": c.conversation + ".jsonl",
		"cwd": c.Project, "tool_name": "Bash", "tool_input": rig.Fields{"command": command}, "error": text,
	})
	rig.Must(c.T, err)
	var reply struct{ Text string }
	rig.Must(c.T, json.Unmarshal([]byte(cmp.Or(c.Hook("posttool", string(event), "--route", "mod"), "{}")), &reply))
	return reply.Text
}

func (c prefixClient) held() []string {
	paths, _ := filepath.Glob(filepath.Join(c.Home, ".local", "state", "hookctl", "failures", "*"))
	return paths
}

func TestPrefixSuppliesTheEndOfAFailure(t *testing.T) {
	c := newPrefixClient(t)
	text := c.fail("cd / && export HOME=/nowhere && " + c.Project + "/suite || exit 7")
	rig.Contains(t, text, "Exit code 7\n", rig.SuiteFailure, rig.SuiteTotals)
	rig.Lacks(t, text, "truncated")
	saved := strings.Replace(rig.RecoveryPath(text), "~", c.Home, 1)
	if !strings.HasPrefix(saved, c.conversation) || c.Read(saved) != rig.FailingSuite() || len(c.held()) > 0 {
		t.Errorf("saved at %s, and still held: %q", saved, c.held())
	}
	checkPrivate(t, filepath.Join(c.Home, ".local"))
}

func TestAFailureTakesNoMoreRoomThanTheClientGaveIt(t *testing.T) {
	c := newPrefixClient(t)
	const command = `seq -f 'entry %g of a list' 1 7 90000; echo the end; exit 1`
	output, _ := c.run(command)
	text := c.askMod(command, "Exit code 1\n"+output[:4000])
	if rig.Contains(t, text, "the end\n", "[full output: "); len(text) > 4012 {
		t.Errorf("got %d characters", len(text))
	}
}

func TestPrefixChangesNoOutputAndHoldsOnlyWhatMayBeFiltered(t *testing.T) {
	config := func(text string) func(prefixClient) {
		return func(c prefixClient) { c.Write(c.ConfigFile(), text) }
	}
	for name, test := range map[string]struct {
		command        string
		exitCode, held int
		prepare        func(prefixClient)
	}{
		"a failure":             {"./suite", 1, 1, nil},
		"a success":             {"./suite || true", 0, 0, nil},
		"an interruption":       {"./suite; kill -TERM $$", 143, 0, nil},
		"when off":              {"./suite", 1, 0, func(c prefixClient) { c.Hookctl("disable") }},
		"under a bad config":    {"./suite", 1, 0, config("[")},
		"in a disabled project": {"./suite", 1, 0, config("filter.disabled_projects = ['~/../project']")},
	} {
		t.Run(name, func(t *testing.T) {
			c := newPrefixClient(t)
			if test.prepare != nil {
				test.prepare(c)
			}
			output, exitCode := c.run(test.command)
			if output != rig.FailingSuite() || exitCode != test.exitCode || len(c.held()) != test.held {
				t.Errorf("exit code %d, %d bytes, held: %q", exitCode, len(output), c.held())
			}
		})
	}
}

func TestPrefixCopiesNoOtherFile(t *testing.T) {
	c := newPrefixClient(t)
	for _, name := range []string{"build.output", "tasks/build.log"} {
		if c.runInto(filepath.Join(c.Project, name), "./suite"); len(c.held()) > 0 {
			t.Errorf("the user's %s was copied", name)
		}
	}
}

func TestAFailureNeverGetsTheEndOfAnother(t *testing.T) {
	shown := clientCut(1, rig.FailingSuite())
	for name, before := range map[string]func(prefixClient) (shown string){
		"two that start alike": func(c prefixClient) string {
			c.run("./suite")
			c.run("./suite; echo more; exit 1")
			return shown
		},
		"an old one": func(c prefixClient) string {
			c.run("./suite")
			rig.Must(c.T, os.Chtimes(c.held()[0], time.Time{}, time.Now().Add(-time.Minute)))
			return shown
		},
		"another conversation's": func(c prefixClient) string {
			c.Env = append(c.Env, "CLAUDE_CODE_SESSION_ID=session2")
			c.run("./suite")
			return shown
		},
		"one that starts otherwise": func(c prefixClient) string { c.run("echo a; ./suite"); return shown },
		"one that lacks a notice of the client's": func(c prefixClient) string {
			c.run("./suite")
			return shown + "\nA notice."
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newPrefixClient(t)
			text := c.askMod("./suite", before(c))
			rig.Contains(t, text, "characters truncated", "is missing from this file too:]\n[full output: ")
			rig.Lacks(t, text, rig.SuiteTotals)
		})
	}
}

func TestTheModLeavesSomeFailuresAlone(t *testing.T) {
	c := newPrefixClient(t)
	for _, text := range []string{
		"Exit code 143\nCommand timed out after 1s\n", "Exit code 130\n",
		"Permission denied\n", "Exit code unknown\n", "1\n",
	} {
		if got := c.askMod("seq 500", text+counting(500)); got != "" {
			t.Errorf("after %q: %s", text, got)
		}
	}
	rig.Contains(t, c.askMod("seq 500", "Exit code -1\n"+counting(500)), "Exit code -1\n1\n", "omitted")
	c.Write(c.ConfigFile(), "[command.suite]\nenabled = false")
	if got := c.fail("cd . && ./suite"); got != "" || len(c.held()) > 0 {
		t.Errorf("an exempt command gave %q, and left %q", got, c.held())
	}
}

func TestPrefixAddsNoWordOfItsOwn(t *testing.T) {
	if output, exitCode := newPrefixClient(t).run("echo last; kill -KILL $$"); output != "last\n" || exitCode != 137 {
		t.Errorf("got %q and exit code %d", output, exitCode)
	}
}

func TestPrefixKeepsTheEnvironment(t *testing.T) {
	c := newPrefixClient(t)
	c.Write(filepath.Join(c.Home, "env.sh"), "echo sourced\n")
	c.Env = append(c.Env, "BASH_ENV="+filepath.Join(c.Home, "env.sh"), "BASH_FUNC_greet%%=() { echo hello\n}",
		"SHELLOPTS=braceexpand", "OLDPWD=/usr", "IFS=-")
	const command = `greet; echo $SHELLOPTS $OLDPWD; env | grep -v '^_=' | sort`
	want := c.Run("", "/bin/bash", "-c", command+"; true").Stdout
	if got, _ := c.run(command); got != want {
		t.Errorf("with the prefix:\n%s\nwithout:\n%s", got, want)
	}
}
