//go:build unix

package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"hookctl/internal/rig"
)

const ownSettings = "{\n  \"model\": \"opus\",\n  \"hooks\": {\n" +
	"    \"Stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"say é\"}]}]\n  }\n}\n"

func TestUninstallGivesBackTheSameBytes(t *testing.T) {
	for name, text := range map[string]string{
		"plain":            ownSettings,
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(ownSettings, "\n", "\r\n"),
		"tabs":             strings.ReplaceAll(ownSettings, "  ", "\t"),
		"no final newline": strings.TrimSpace(ownSettings),
		"one line":         `{"z":1.0,"a":"\u00e9"}`,
		"empty":            "",
		"blank":            " \n",
		"empty object":     "{ }",
		"empty containers": `{"hooks": {"PreCompact": [ ], "PostToolUse": null}, "env": {}}`,
	} {
		t.Run(name, func(t *testing.T) {
			s := rig.New(t)
			s.Write(s.SettingsFile(), text)
			s.Hookctl("install", "--failures")
			if got := strings.Count(s.Hookctl("status", "--json"), `"binary"`); got != 6 {
				t.Errorf("%d registrations in %q", got, s.Read(s.SettingsFile()))
			}
			s.Hookctl("uninstall")
			if got := s.Read(s.SettingsFile()); got != text {
				t.Errorf("got %q, want %q", got, text)
			}
		})
	}
}

func TestUninstallKeepsLaterEdits(t *testing.T) {
	s := rig.New(t)
	s.Write(s.SettingsFile(), ownSettings)
	s.Hookctl("install")
	s.Write(s.SettingsFile(), strings.Replace(s.Read(s.SettingsFile()), "opus", "haiku", 1))
	rig.Must(t, os.RemoveAll(filepath.Join(s.Home, ".local")))
	s.Hookctl("uninstall")
	if got := s.Read(s.SettingsFile()); got != strings.Replace(ownSettings, "opus", "haiku", 1) {
		t.Errorf("got %q", got)
	}
}

func TestSymlinkModeAndOwnerSurvive(t *testing.T) {
	s := rig.New(t)
	dotfile := filepath.Join(s.Home, "dotfiles", "claude.json")
	s.Write(dotfile, ownSettings)
	rig.Must(t, os.Chmod(dotfile, 0o664))
	owner := os.Getuid()
	if owner == 0 {
		owner = 1234
		rig.Must(t, os.Chown(dotfile, owner, owner))
	}
	rig.Must(t, os.Mkdir(filepath.Dir(s.SettingsFile()), 0o700))
	rig.Must(t, os.Symlink("../dotfiles/claude.json", s.SettingsFile()))

	s.Hookctl("install")
	rig.Contains(t, s.Read(dotfile), "posttool")
	info, err := os.Stat(dotfile)
	rig.Must(t, err)
	uid := int(info.Sys().(*syscall.Stat_t).Uid)
	if _, err := os.Readlink(s.SettingsFile()); err != nil || info.Mode() != 0o664 || uid != owner {
		t.Errorf("link: %v, mode %v, owner %v", err, info.Mode(), uid)
	}
	checkPrivate(t, filepath.Join(s.Home, ".local"))
}

// checkPrivate fails for anything below dir that others may use.
func checkPrivate(t *testing.T, dir string) {
	t.Helper()
	rig.Must(t, filepath.Walk(dir, func(path string, info os.FileInfo, err error) error {
		if err == nil && info.Mode()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
}

func TestBadSettingsAreLeftUntouched(t *testing.T) {
	for cause, text := range map[string]string{
		":2: a trailing comma":               "{\n\"model\": \"opus\",\n}",
		":1: a comment":                      "// mine\n{}",
		":3: parsing":                        "{\n\"a\": [\n",
		`:2: "hooks" should be of the form`:  "{\n\"hooks\": []}",
		`:1: "PreCompact" should be of the`:  `{"hooks": {"PreCompact": {}}}`,
		" is read-only":                      ownSettings,
		" is too large":                      strings.Repeat(" ", 9<<20),
		":1: nested deeper than the limit o": `{"a":` + strings.Repeat("[", 4<<20),
	} {
		s := rig.New(t)
		s.Write(s.SettingsFile(), text)
		if cause == " is read-only" {
			rig.Must(t, os.Chmod(s.SettingsFile(), 0o444))
		}
		result := s.Run("", rig.Bin("hookctl"), "install", "--enable")
		rig.Contains(t, result.Stderr, s.SettingsFile()+cause)
		if result.ExitCode != 1 || s.Read(s.SettingsFile()) != text {
			t.Errorf("%s: exit code %d, or the file changed", cause, result.ExitCode)
		}
		rig.Contains(t, s.Hookctl("restore"), "There are no backups")
	}
}

func TestOldBackupsArePruned(t *testing.T) {
	s := rig.New(t)
	for i := range 23 {
		s.Write(s.SettingsFile(), fmt.Sprintf(`{"round": %d}`, i))
		s.Hookctl("install")
	}
	s.Hookctl("restore", "20")
	listed := strings.Count(s.Hookctl("restore"), "settings.json")
	if got := s.Read(s.SettingsFile()); got != `{"round": 3}` || listed != 20 {
		t.Errorf("got %s of\n%s", got, s.Hookctl("restore"))
	}
}

func TestRulesGiveBackTheSameBytes(t *testing.T) {
	files := map[string]string{
		"codex": "AGENTS.md", "copilot": ".github/copilot-instructions.md",
		"cline": ".clinerules", "cursor": ".cursor/rules/hookctl.mdc",
	}
	for agent, name := range files {
		for _, text := range []string{
			"", "# Mine\n", "no newline", "\ufeffa\r\nb\r\n", "blank lines\n\n\n", "\n",
			"say <!-- hookctl:begin --> here\n", "old\rMac\r",
		} {
			s := rig.New(t)
			path := filepath.Join(s.Project, name)
			s.Write(path, text)
			rig.Contains(t, s.Hookctl("rules", "install", agent), "best effort", "it would allow everything")
			installed := s.Read(path)
			rig.Contains(t, strings.ReplaceAll(installed, "\r", ""), s.Hookctl("rules", "print"))
			s.Hookctl("rules", "install", agent)
			twice := s.Read(path)
			s.Hookctl("rules", "remove", agent)
			if got := s.Read(path); got != text || twice != installed {
				t.Errorf("%s: got %q, want %q; installed twice: %q", agent, got, text, twice)
			}
		}
	}
}
