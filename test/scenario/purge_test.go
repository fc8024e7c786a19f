//go:build unix

package scenario

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookctl/fixtures"
	"hookctl/internal/rig"
)

// used is an installation that has stored something of every kind. It also returns the files that were there before.
func used(t *testing.T) (in installation, others map[string]string) {
	s := rig.New(t)
	s.Home = filepath.Join(s.Root, "ho[me") // A bad pattern, if it is ever taken for one.
	in = installation{s, s.CopyBinaries("bin")}
	s.Env = append(s.Env, "HOME="+s.Home, "PATH="+in.bin+":/usr/bin:/bin")
	transcript := filepath.Join(s.Home, ".claude", "projects", "p", "s1.jsonl")
	s.Write(transcript, fixtures.DemoTranscript)
	s.Write(s.SettingsFile(), ownSettings)
	for _, name := range []string{
		".claude/projects/p/s1/tool-results/b1.txt", ".claude/projects/p/s1/tool-results/hook-1.txt",
		".claude/projects/p/memory/MEMORY.md", ".claude/skills/deploy/SKILL.md", ".gemini/tmp/p/chats/s.json",
		".local/share/opencode/tool-output/tool_1", ".config/opencode/plugins/mine.ts",
	} {
		s.Write(filepath.Join(s.Home, name), "theirs")
	}
	others = in.files()

	for _, agent := range []string{"claude", "gemini", "copilot", "opencode"} {
		in.hookctl("install", "--enable", "--agent", agent)
	}
	in.hookctl("config", "init")
	in.hookctl("run", "seq", "1", "500")
	s.Hook("posttool", longEvent(s))
	s.Hook("posttool", "{")
	geminiShows(s, counting(500), "")
	for name, event := range map[string]rig.Fields{
		"posttool --agent opencode": {
			"tool": "bash", "args": rig.Fields{"command": "seq 1 500"}, "output": counting(500), "exit": 0,
		},
		"precompact": {
			"hook_event_name": "PreCompact", "session_id": "s1", "transcript_path": transcript, "cwd": s.Project,
		},
	} {
		text, err := json.Marshal(event)
		rig.Must(t, err)
		argv := strings.Fields(name)
		s.Hook(argv[0], string(text), argv[1:]...)
	}
	s.Hookctl("remember", "--project", "Use pnpm")
	s.Write(filepath.Join(s.Home, ".claude/projects/p/s1/tool-results/hk-moved-1.txt"), "moved by a compaction")
	return in, others
}

func TestPurgeRemovesAllOfOursAndNothingElse(t *testing.T) {
	in, others := used(t)
	before := in.files()
	preview := in.hookctl("uninstall", "--purge", "--dry-run").Stdout
	rig.Contains(t, preview, "compact-memory", "for Claude Code", "for Gemini CLI", "for OpenCode", "other saved")
	if !maps.Equal(before, in.files()) {
		t.Error("the dry run changed files")
	}

	if result := in.hookctl("uninstall", "--purge"); result.ExitCode != 0 {
		t.Fatalf("%+v", result)
	}
	left := in.files()
	for path, text := range others {
		if left[path] != text {
			t.Errorf("%s is gone or changed", path)
		}
		delete(left, path)
	}
	for path := range left {
		t.Errorf("%s is left", path)
	}
}

func TestPurgeKeepsTheBackupsOfSettingsThatItCouldNotEdit(t *testing.T) {
	in := newInstallation(t)
	in.Write(in.SettingsFile(), in.Read(in.SettingsFile())+",")
	result := in.hookctl("uninstall", "--purge")
	rig.Contains(t, result.Stderr, "Nothing was purged")
	if _, err := os.Stat(filepath.Join(in.Home, ".local", "state", "hookctl", "backups")); err != nil {
		t.Error(err)
	}
	if narrowed := in.hookctl("uninstall", "--purge", "--agent", "gemini"); narrowed.ExitCode != 2 {
		t.Errorf("%+v", narrowed)
	}
}

func TestPurgeFollowsNoLinkOutOfOurFolders(t *testing.T) {
	s := rig.New(t)
	dotfile := filepath.Join(s.Home, "dotfiles", "config.toml")
	s.Write(dotfile, "# mine")
	rig.Must(t, os.Mkdir(filepath.Join(s.Home, ".config"), 0o700))
	rig.Must(t, os.Symlink(filepath.Dir(dotfile), filepath.Dir(s.ConfigFile())))
	s.Hookctl("uninstall", "--purge")
	rig.Contains(t, s.Read(dotfile), "# mine")
}
