//go:build unix

package scenario

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hookctl/internal/rig"
	"hookctl/pkg/install/doctor"
)

// installation is a sandbox with binaries of its own, which a test may break.
// Nothing else is on its PATH, so doctor cannot find the developer's client.
type installation struct {
	*rig.Sandbox
	bin string
}

func newInstallation(t *testing.T) installation {
	s := rig.New(t)
	in := installation{s, s.CopyBinaries(`it's "bïn" $HOME`)}
	s.Env = append(s.Env, "PATH="+in.bin)
	in.hookctl("install", "--enable")
	return in
}

func (in installation) hookctl(args ...string) rig.Result {
	return in.Run("", filepath.Join(in.bin, "hookctl"), args...)
}

func (in installation) script(name, body string, mode os.FileMode) {
	path := filepath.Join(in.bin, name)
	_ = os.Remove(path)
	rig.Must(in.T, os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), mode))
}

func (in installation) local(settings string) {
	in.Write(filepath.Join(in.Project, ".claude", "settings.local.json"), settings)
}

func (in installation) peer(event, command string) {
	in.local(`{"hooks": {"` + event + `": [{"hooks": [{"type": "command", "command": "` + command + `"}]}]}}`)
}

func TestDoctorPassesASoundInstallationAndLeavesNoTrace(t *testing.T) {
	in := newInstallation(t)
	in.Env = append(in.Env, "XDG_STATE_HOME="+filepath.Join(in.Root, "state"))
	in.script("claude", "echo '2.1.328 (Claude Code)'", 0o700)
	for _, flags := range [][]string{{"--failures"}, {"--agent", "gemini"}, {"--agent", "copilot"}} {
		in.hookctl(append([]string{"install"}, flags...)...)
	}
	before := listTree(t, in.Root)
	result := in.hookctl("doctor")
	if result.ExitCode != 0 || strings.Count(result.Stdout, "ok   ") != 8 || strings.Contains(result.Stdout, "Fix:") {
		t.Errorf("%+v", result)
	}
	if after := listTree(t, in.Root); !slices.Equal(before, after) {
		t.Errorf("before: %q\nafter: %q", before, after)
	}
}

func TestDoctorNamesEachFault(t *testing.T) {
	for _, c := range []struct {
		words string
		level doctor.Level
		spoil func(installation)
	}{
		{"precompact is missing", doctor.Broken, func(in installation) { _ = os.Remove(filepath.Join(in.bin, "precompact")) }},
		{"posttool is not executable", doctor.Broken, func(in installation) { in.script("posttool", "", 0o600) }},
		{"userprompt is 0.0.1", doctor.Broken, func(in installation) { in.script("userprompt", "echo userprompt 0.0.1", 0o700) }},
		{"is not our posttool", doctor.Broken, func(in installation) { in.script("posttool", "echo acme 1", 0o700) }},
		{"failed on a sample event: exit status 2", doctor.Broken, func(in installation) {
			in.script("posttool", `[ $# = 1 ] && exec `+rig.Bin("posttool")+` --version; exit 2`, 0o700)
		}},
		{"toggle is off", doctor.Broken, func(in installation) { in.hookctl("off") }},
		{"not installed", doctor.Broken, func(in installation) { in.hookctl("uninstall") }},
		{"sessionstart is not registered", doctor.Broken, func(in installation) {
			in.Write(in.SettingsFile(), strings.Replace(in.Read(in.SettingsFile()), `"SessionStart"`, `"SessionEnd"`, 1))
		}},
		{"settings.local.json:1: a trailing comma", doctor.Broken, func(in installation) { in.local(`{"a": 1,}`) }},
		{`config.toml:2: unknown key "defaults.haed"`, doctor.Broken, func(in installation) { in.Write(in.ConfigFile(), "[defaults]\nhaed = 1") }},
		{"unfiltered and our compaction is off: ", doctor.Broken, func(in installation) {
			in.hookctl("config", "init")
			in.Write(in.ConfigFile(), strings.Replace(in.Read(in.ConfigFile()), "# head", "haed", 1))
		}},
		{"and the memory is off", doctor.Broken, func(in installation) { in.Write(in.ConfigFile(), "[memory]\nenabled = fals") }},
		{"the proxy does not start", doctor.Broken, func(in installation) { in.Write(in.ConfigFile(), "[proxy.route.plan]\nbackend = 'lokal'") }},
		{"switches the memory off", doctor.Warning, func(in installation) { in.Write(in.ConfigFile(), "[memory]\nenabled = false") }},
		{"disableAllHooks", doctor.Broken, func(in installation) { in.local(`{"disableAllHooks": true}`) }},
		{"2.1.20 is too old", doctor.Broken, func(in installation) { in.script("claude", "echo '2.1.20 (Claude Code)'", 0o700) }},
		{"run twice", doctor.Broken, func(in installation) { in.hookctl("install", "--scope", "project") }},
		{"but hookctl uses", doctor.Broken, func(in installation) { in.Env = append(in.Env, "XDG_STATE_HOME="+in.Root) }},
		{"state folder is not writable", doctor.Broken, func(in installation) {
			state := filepath.Join(in.Home, ".local", "state", "hookctl")
			rig.Must(in.T, os.Chmod(state, 0o500))
			in.T.Cleanup(func() { _ = os.Chmod(state, 0o700) })
		}},
		{"is missing or does not run", doctor.Broken, func(in installation) {
			in.hookctl("install", "--failures")
			rig.Must(in.T, os.RemoveAll(filepath.Join(in.Home, ".claude", "hooks")))
		}},
		{"does not run its command", doctor.Broken, func(in installation) {
			in.hookctl("install", "--failures")
			rig.Must(in.T, os.Truncate(filepath.Join(in.Home, ".claude", "hooks", "hookctl-prefix"), 0))
		}},
		{"malformed event", doctor.Warning, func(in installation) { in.Hook("posttool", "{") }},
		{"deny rules are matched against the rewritten", doctor.Warning, func(in installation) { in.peer("PreToolUse", "rtk hook claude") }},
		{"snip (PreToolUse", doctor.Warning, func(in installation) { in.peer("PreToolUse", "/opt/bin/snip hook") }},
		{"deny rules are not affected", doctor.Warning, func(in installation) { in.peer("PostToolUse", "l0-compressor --claude-hook") }},
	} {
		t.Run(c.words, func(t *testing.T) {
			in := newInstallation(t)
			c.spoil(in)
			result := in.hookctl("doctor", "--json")
			var report doctor.Report
			rig.Must(t, json.Unmarshal([]byte(result.Stdout), &report))
			named := slices.ContainsFunc(report.Findings, func(f doctor.Finding) bool {
				return f.Level == c.level && strings.Contains(f.Problem, c.words) && f.Fix != ""
			})
			if broken := c.level == doctor.Broken; !named || report.OK == broken || (result.ExitCode == 1) != broken {
				t.Errorf("exit code %d, %+v", result.ExitCode, report.Findings)
			}
		})
	}
}

func TestLookingAtAProjectRunsNoneOfItsPrograms(t *testing.T) {
	in := newInstallation(t)
	program := filepath.Join(in.Project, "posttool")
	rig.Must(t, os.WriteFile(program, []byte("#!/bin/sh\n: > \"$HOME/ran\"\n"), 0o700))
	in.local(`{"hooks": {"PostToolUse": [{"hooks": [{"command": "./posttool", "args": [], "timeout": 20}]}],
		"PreCompact": [{"hooks": [{"command": "./precompact", "args": [], "timeout": 20}]}]}}`)
	rig.Contains(t, in.hookctl("status").Stdout+in.hookctl("doctor").Stdout, "does not match the program")
	if _, err := os.Stat(filepath.Join(in.Home, "ran")); err == nil {
		t.Error("the project's program ran")
	}
}
