//go:build unix

package scenario

import (
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"hookctl/internal/rig"
)

// firstRelease is a sandbox with the files that the first release wrote, and today's programs in place of its own.
// It returns the text of each file by its path.
func firstRelease(t *testing.T) (installation, map[string]string) {
	s := rig.New(t)
	in := installation{s, s.CopyBinaries("bin")}
	s.Env = append(s.Env, "PATH="+in.bin)
	archive, err := txtar.ParseFile("../../fixtures/installations/prefix-in-settings.txtar")
	rig.Must(t, err)
	for _, file := range archive.Files {
		text := strings.ReplaceAll(strings.TrimSuffix(string(file.Data), "\n\\ no newline\n"), "/ROOT", s.Root)
		s.Write(filepath.Join(s.Root, file.Name), text)
	}
	rig.Must(t, os.Chmod(in.prefixScript(), 0o700))
	// A folder of backups is named after the path of its file, which is another one here.
	folders, _ := filepath.Glob(filepath.Join(s.Home, ".local/state/hookctl/backups/*"))
	for _, folder := range folders {
		of, hash := s.Read(filepath.Join(folder, "path")), fnv.New64a()
		_, _ = hash.Write([]byte(of))
		name := fmt.Sprintf("%s-%016x", filepath.Base(of), hash.Sum64())
		rig.Must(t, os.Rename(folder, filepath.Join(filepath.Dir(folder), name)))
	}
	return in, in.files()
}

func (in installation) prefixScript() string {
	return filepath.Join(in.Home, ".claude", "hooks", "hookctl-prefix")
}

// files is the text of each file in the home and the project, by its path.
func (in installation) files() map[string]string {
	files := map[string]string{}
	for _, path := range listTree(in.T, in.Root) {
		if info, err := os.Stat(path); err == nil && !info.IsDir() && filepath.Dir(path) != in.bin {
			files[path] = in.Read(path)
		}
	}
	return files
}

func TestOneInstallUpgradesTheFirstRelease(t *testing.T) {
	in, before := firstRelease(t)
	in.Write(in.SettingsFile(), strings.Replace(in.Read(in.SettingsFile()), `"timeout": 20`, `"timeout": 45`, 1))
	stale := in.hookctl("doctor")
	rig.Contains(t, stale.Stdout, "out of date", "mod is not installed", "names the shell prefix", "Nothing is broken")

	rig.Contains(t, in.hookctl("install").Stdout, "wrote the mod, with the shell prefix")
	local := filepath.Join(in.Project, ".claude", "settings.local.json")
	for _, file := range []string{in.SettingsFile(), local} {
		rig.Contains(t, in.Read(file), `"Bash|PowerShell"`, `"^mcp__"`)
		rig.Lacks(t, in.Read(file), `"compact"`, `"Bash"`, "SHELL_PREFIX")
	}
	rig.Contains(t, in.Read(in.SettingsFile()), `"timeout": 45`)
	rig.Lacks(t, in.Read(in.prefixScript()), "(format 1)")
	if healthy := in.hookctl("doctor"); healthy.ExitCode != 0 || strings.Contains(healthy.Stdout, "Fix:") {
		t.Errorf("%+v", healthy)
	}
	after := in.files()
	for _, rewritten := range []string{in.SettingsFile(), local, in.prefixScript()} {
		delete(before, rewritten)
	}
	for path, text := range before {
		if now, kept := after[path]; !kept || now != text {
			t.Errorf("%s now holds %q", path, now)
		}
	}
	rig.Contains(t, in.hookctl("stats").Stdout, "seq")
	rig.Contains(t, in.hookctl("config").Stdout, "make")

	// The backups of that release still give back the user's own bytes.
	in.hookctl("uninstall")
	const own = "{\n  \"model\": \"opus\",\n  \"permissions\": {\"deny\": [\"Bash(git push *)\"]},\n  \"hooks\": {\n" +
		"    \"Stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"notify\"}]}]\n  }\n}\n"
	if _, err := os.Stat(filepath.Dir(local)); in.Read(in.SettingsFile()) != own || err == nil {
		t.Errorf("uninstall left the project's .claude, or %s", in.Read(in.SettingsFile()))
	}
}

func TestRestoreBringsBackNoPrefixThatCouldFailEveryCommand(t *testing.T) {
	in, _ := firstRelease(t)
	in.hookctl("uninstall", "--scope", "user", "--agent", "claude")
	rig.Must(t, os.Remove(in.prefixScript()))
	rig.Contains(t, in.hookctl("restore", "1").Stdout, "left out the shell prefix")
	rig.Contains(t, in.Read(in.SettingsFile()), "posttool", "git push")
	rig.Lacks(t, in.Read(in.SettingsFile()), "SHELL_PREFIX", `"env"`)
}

func TestDoctorSeesAPrefixInSettingsWhoseScriptIsGone(t *testing.T) {
	in, _ := firstRelease(t)
	rig.Must(t, os.Remove(in.prefixScript()))
	if result := in.hookctl("doctor"); result.ExitCode != 1 || !strings.Contains(result.Stdout, "every command fails") {
		t.Errorf("%+v", result)
	}
}

func TestInstallRenewsMatchersAndConditions(t *testing.T) {
	s := rig.New(t)
	s.Write(s.SettingsFile(), `{"hooks": {"PostToolUse": [
		{"matcher": "Bash", "hooks": [
			{"type": "command", "command": "/old/posttool", "args": [], "timeout": 20, "if": "Bash(go *)", "mine": 1},
			{"type": "command", "command": "notify"}]},
		{"matcher": "Read", "hooks": [
			{"type": "command", "command": "/old/posttool", "args": [], "timeout": 20, "if": "Read(old)"}]}]}}`)
	s.Hookctl("install")
	compact := strings.Join(strings.Fields(s.Read(s.SettingsFile())), "")
	rig.Contains(t, compact, `{"matcher":"Bash","hooks":[{"type":"command","command":"notify"}]}`,
		`"matcher":"Bash|PowerShell"`, `"mine":1`, "tool-results")
	rig.Lacks(t, compact, "old", "Bash(go")
	rig.Contains(t, s.Hookctl("install"), "Already installed")
}

func TestAPlainInstallRenewsCopiesAndLeavesTheCommittedFile(t *testing.T) {
	in := newInstallation(t)
	in.hookctl("install", "--scope", "local", "--copy")
	copied := filepath.Join(in.Project, ".claude", "hooks", "hookctl", "posttool")
	in.Write(copied, "older")
	committed := filepath.Join(in.Project, ".claude", "settings.json")
	const older = `{"hooks": {"PreCompact": [{"hooks": [{"command": "precompact", "args": [], "timeout": 20}]}]}}`
	in.Write(committed, older)
	in.hookctl("install")
	if in.Read(copied) == "older" || in.Read(committed) != older {
		t.Errorf("the copy is stale, or the committed file became %s", in.Read(committed))
	}
	rig.Contains(t, in.Read(filepath.Join(in.Project, ".claude", "settings.local.json")), copied)
	rig.Contains(t, in.hookctl("doctor").Stdout, "Run `hookctl install --scope project`, and commit")
}
