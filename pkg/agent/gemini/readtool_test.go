package gemini

import (
	"os"
	"path/filepath"
	"testing"

	"hookctl/internal/rig"
)

func TestWhatMayTakeTheReadToolAway(t *testing.T) {
	const rule = "[[rule]]\ntoolName = \"read_file\"\n"
	for _, c := range []struct {
		file, text string
		takesAway  bool
	}{
		{"settings.json", `{"tools": {"exclude": ["read_file"]}}`, true},
		{"settings.json", `{"tools": {"core": ["run_shell_command"]}, "matcher": "read_file"}`, true},
		{"settings.json", `{"tools": {"core": ["ReadFileTool"], "exclude": ["glob"]}, "matcher": "read_file"}`, false},
		{"agents/a.md", "---\ntools:\n  - run_shell_command\n---\nNever call read_file.", true},
		{"agents/a.md", "---\ntools: [run_shell_command, read_file]\n---\n", false},
		{"agents/a.md", "---\nname: a\n---\nCall run_shell_command.", false},
		{"policies/a.toml", rule + `decision = "deny"`, true},
		{"policies/a.toml", "[[rule]]\ntoolName = \"*\"\ndecision = \"ask_user\"", true},
		{"policies/a.toml", rule + "argsPattern = 'env'\ndecision = \"deny\"", false},
		{"policies/a.toml", rule + "decision = \"allow\"\n[[rule]]\ntoolName = \"glob\"\ndecision = \"deny\"", false},
	} {
		folder := t.TempDir()
		path := filepath.Join(folder, c.file)
		rig.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		rig.Must(t, os.WriteFile(path, []byte(c.text), 0o600))
		if err := checkReadTool(t.TempDir(), folder); (err != nil) != c.takesAway {
			t.Errorf("%q gave %v", c.text, err)
		}
	}
}
