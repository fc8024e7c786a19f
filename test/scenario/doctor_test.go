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

// fault is a way to spoil an installation, and words that doctor must then say.
type fault struct {
	words string
	spoil func(installation)
}

func settingsSay(text string) func(installation) { return func(in installation) { in.local(text) } }

func configSays(text string) func(installation) {
	return func(in installation) { in.Write(in.ConfigFile(), text) }
}

func programIs(name, body string) func(installation) {
	return func(in installation) { in.script(name, body, 0o700) }
}

func peerRuns(event, command string) func(installation) {
	return settingsSay(`{"hooks": {"` + event + `": [{"hooks": [{"type": "command", "command": "` + command + `"}]}]}}`)
}

func afterRunning(args ...string) func(installation) {
	return func(in installation) { in.hookctl(args...) }
}

func (in installation) replaceIn(path, old, replacement string) {
	in.Write(path, strings.Replace(in.Read(path), old, replacement, 1))
}

func (in installation) modFile(name string) string {
	return filepath.Join(in.Home, ".claude", "skills", "hookctl", name)
}

var breakingFaults = []fault{
	{"precompact is missing", func(in installation) { _ = os.Remove(filepath.Join(in.bin, "precompact")) }},
	{"posttool is not executable", func(in installation) { in.script("posttool", "", 0o600) }},
	{"userprompt is 0.0.1", programIs("userprompt", "echo userprompt 0.0.1")},
	{"is not our posttool", programIs("posttool", "echo acme 1")},
	{"failed on a sample event: exit status 2", func(in installation) {
		in.script("posttool", `[ $# = 1 ] && exec `+rig.Bin("posttool")+` --version; exit 2`, 0o700)
	}},
	{"it gave no reply", func(in installation) {
		in.script("posttool", `[ $# = 1 ] && exec `+rig.Bin("posttool")+` --version; exit 0`, 0o700)
	}},
	{"toggle is off", afterRunning("off")},
	{"not installed", afterRunning("uninstall")},
	{"sessionstart is not registered", func(in installation) {
		in.replaceIn(in.SettingsFile(), "SessionStart", "SessionEnd")
	}},
	{"settings.local.json:1: a trailing comma", settingsSay(`{"a": 1,}`)},
	{`config.toml:2: unknown key "defaults.haed"`, configSays("[defaults]\nhaed = 1")},
	{"so output stays unfiltered", configSays("[defaults]\nhaed = 1")},
	{"the memory is off", configSays("[memory]\nenabled = fals")},
	{"the proxy does not start", configSays("[proxy.route.plan]\nbackend = 'lokal'")},
	{"disableAllHooks", settingsSay(`{"disableAllHooks": true}`)},
	{"2.1.20 is too old", programIs("claude", "echo '2.1.20 (Claude Code)'")},
	{"run twice", afterRunning("install", "--scope", "local", "--copy")},
	{"but hookctl uses", func(in installation) { in.Env = append(in.Env, "XDG_STATE_HOME="+in.Root) }},
	{"state folder is not writable", func(in installation) {
		state := filepath.Join(in.Home, ".local", "state", "hookctl")
		rig.Must(in.T, os.Chmod(state, 0o500))
		in.T.Cleanup(func() { _ = os.Chmod(state, 0o700) })
	}},
	{"is missing or does not run", func(in installation) {
		in.hookctl("install", "--failures")
		rig.Must(in.T, os.Remove(in.prefixScript()))
	}},
	{"does not run its command", func(in installation) {
		in.hookctl("install", "--failures")
		rig.Must(in.T, os.Truncate(in.prefixScript(), 0))
	}},
	{"posttool, which is gone", func(in installation) {
		in.replaceIn(in.modFile(".hookctl.json"), `"programs": "`, `"programs": "/moved`)
	}},
}

var minorFaults = []fault{
	{"switches the memory off", configSays("[memory]\nenabled = false")},
	{`"memory.enabled" in `, func(in installation) {
		in.Write(filepath.Join(in.Project, ".claude", "hookctl.toml"), "[memory]\nenabled = false")
	}},
	{"switches compaction off", configSays("[compact]\nenabled = false")},
	{"malformed event", func(in installation) { in.Hook("posttool", "{") }},
	{"deny rules are matched against the rewritten", peerRuns("PreToolUse", "rtk hook claude")},
	{"snip (PreToolUse", peerRuns("PreToolUse", "/opt/bin/snip hook")},
	{"deny rules are not affected", peerRuns("PostToolUse", "l0-compressor --claude-hook")},
	{"2.1.286 cannot load the mod", programIs("claude", "echo '2.1.286 (Claude Code)'")},
	{"switches the mod off", settingsSay(`{"enabledPlugins": {"hookctl@skills-dir": false}}`)},
	{"is that of hookctl 0.9", func(in installation) {
		in.replaceIn(in.modFile(".hookctl.json"), `"version": "`, `"version": "0.9 `)
		in.replaceIn(in.modFile("hooks/register.ts"), "import", "// older\nimport")
	}},
	{"the model is told its full path", func(in installation) { in.Env = append(in.Env, "PATH=/nowhere") }},
	{"the model cannot run `hookctl remember`", func(in installation) {
		in.hookctl("uninstall")
		in.hookctl("install", "--scope", "local", "--copy")
		in.Env = append(in.Env, "PATH=/nowhere")
	}},
	{"AGENTS.md names `hookctl run`", func(in installation) {
		in.hookctl("install", "--agent", "gemini")
		in.hookctl("uninstall", "--agent", "claude")
		in.hookctl("rules", "install", "codex")
		in.Env = append(in.Env, "PATH=/nowhere")
	}},
	{`answers "acme 1" and is not this one`, func(in installation) {
		installation{in.Sandbox, in.Root}.script("hookctl", "echo acme 1", 0o700)
		in.Env = append(in.Env, "PATH="+in.Root)
	}},
}

func TestDoctorNamesEachFault(t *testing.T) {
	for level, faults := range map[doctor.Level][]fault{doctor.Broken: breakingFaults, doctor.Warning: minorFaults} {
		for _, c := range faults {
			t.Run(c.words, func(t *testing.T) {
				in := newInstallation(t)
				c.spoil(in)
				result := in.hookctl("doctor", "--json")
				var report doctor.Report
				rig.Must(t, json.Unmarshal([]byte(result.Stdout), &report))
				named := slices.ContainsFunc(report.Findings, func(f doctor.Finding) bool {
					return f.Level == level && strings.Contains(f.Problem, c.words) && f.Fix != ""
				})
				if broken := level == doctor.Broken; !named || report.OK == broken || (result.ExitCode == 1) != broken {
					t.Errorf("exit code %d, %+v", result.ExitCode, report.Findings)
				}
			})
		}
	}
}

func TestANarrowerScopeCanSwitchHooksOnAgain(t *testing.T) {
	in := newInstallation(t)
	in.replaceIn(in.SettingsFile(), "{", `{"disableAllHooks": true,`)
	in.local(`{"disableAllHooks": false}`)
	rig.Contains(t, in.hookctl("doctor").Stdout, "Nothing is broken")
}

func TestACommittedEntryStandsBackOnlyForOurOwn(t *testing.T) {
	in := newInstallation(t)
	in.Env = append(in.Env, "CLAUDE_PROJECT_DIR="+in.Project)
	answers := func() bool { return in.Hook("posttool", longEvent(in.Sandbox), "--scope", "project") != "" }
	if answers() {
		t.Error("it ran beside the user's entry")
	}
	in.hookctl("uninstall")
	stranger := filepath.Join(in.Home, "posttool")
	in.Write(stranger, "")
	peerRuns("PostToolUse", stranger)(in)
	if !answers() {
		t.Error("it stood back for someone else's posttool")
	}
	in.hookctl("install", "--scope", "local", "--copy")
	if answers() {
		t.Error("it ran beside the checkout's entry")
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
