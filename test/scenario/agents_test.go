//go:build unix

package scenario

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"hookctl/internal/rig"
	"hookctl/pkg/install"
)

func TestHooksLinkNoInstallMachinery(t *testing.T) {
	machinery := regexp.MustCompile(`(?m)^(hookctl/pkg/install.*|github.com/tailscale/hujson|debug/buildinfo)$`)
	for _, name := range install.Hooks {
		imports, err := exec.Command("go", "list", "-deps", "hookctl/cmd/"+name).Output()
		rig.Must(t, err)
		if found := machinery.FindAllString(string(imports), -1); found != nil {
			t.Errorf("%s imports %q", name, found)
		}
	}
}

// geminiShows runs the hook on a shell call, and returns the text that Gemini CLI would read in its place.
func geminiShows(s *rig.Sandbox, printed, trailer string) string {
	event, err := json.Marshal(rig.Fields{
		"hook_event_name": "AfterTool", "tool_name": "run_shell_command", "cwd": s.Project,
		"transcript_path": filepath.Join(s.Home, ".gemini", "tmp", "p", "chats", "s.json"),
		"tool_input":      rig.Fields{"command": "seq 1 500"},
		"tool_response": rig.Fields{
			"llmContent": "<untrusted_context>\nOutput: " + printed + trailer + "\n</untrusted_context>",
		},
	})
	rig.Must(s.T, err)
	return s.Read(rig.RecoveryPath(s.Hook("posttool", string(event), "--agent", "gemini")))
}

func TestGeminisExitCodeDecidesHowMuchOfTheEndStays(t *testing.T) {
	s := enabled(t)
	s.Write(s.ConfigFile(), "[defaults]\nthreshold = 100\nhead = 3\ntail = 2\ntail_error = 40\nsquelch = false")
	for trailer, failed := range map[string]bool{
		"\nProcess Group PGID: 7":               false,
		"\nExit Code: 3\nProcess Group PGID: 7": true,
		"\nSignal: 9\nProcess Group PGID: 7":    true,
	} {
		shown := geminiShows(s, counting(500), trailer)
		rig.Contains(t, shown, trailer+"\n</untrusted_context>")
		if strings.Contains(shown, "\n470\n") != failed {
			t.Errorf("after %q the model reads:\n%s", trailer, shown)
		}
	}
}
