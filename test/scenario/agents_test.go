//go:build unix

package scenario

import (
	"encoding/json"
	"fmt"
	"maps"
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

// openCodeReply runs the hook on what the plugin sends after a call of seq.
func openCodeReply(s *rig.Sandbox, fields rig.Fields) string {
	event := rig.Fields{"tool": "bash", "directory": s.Project, "args": rig.Fields{"command": "seq 1 500"}}
	maps.Copy(event, fields)
	text, err := json.Marshal(event)
	rig.Must(s.T, err)
	return s.Hook("posttool", string(text), "--agent", "opencode")
}

func TestOpenCodesOutputStaysWhenWeCannotSeeAllOfIt(t *testing.T) {
	s := enabled(t)
	for name, fields := range map[string]rig.Fields{
		"a command that was stopped": {"output": counting(500), "exit": nil},
		"a saved file that is gone":  {"output": counting(500), "exit": 0, "outputPath": filepath.Join(s.Root, "gone")},
		"another tool":               {"output": counting(500), "exit": 0, "tool": "read"},
	} {
		if reply := openCodeReply(s, fields); reply != "" {
			t.Errorf("%s: %.200s", name, reply)
		}
	}
}

func TestOpenCodeNeverGetsMoreThanItsOwnCutWouldShow(t *testing.T) {
	s := enabled(t)
	saved, shown := filepath.Join(s.Root, "tool_1"), strings.Repeat("the end\n", 500)
	var prose strings.Builder
	for i := range 600 {
		fmt.Fprintf(&prose, "row %d holds %x\n", i*i%977, i*7919)
	}
	s.Write(saved, counting(500)+"\n"+prose.String())
	var reply struct{ Output string }
	text := openCodeReply(s, rig.Fields{"output": shown, "exit": 0, "outputPath": saved})
	rig.Must(t, json.Unmarshal([]byte(text), &reply))
	if len(reply.Output) > len(shown) || !strings.Contains(reply.Output, saved) {
		t.Errorf("%d bytes in place of %d:\n%s", len(reply.Output), len(shown), reply.Output)
	}
}

func TestOpenCodesReadOfASavedOutputIsCharged(t *testing.T) {
	s := enabled(t)
	saved := rig.RecoveryPath(openCodeReply(s, rig.Fields{"output": counting(500), "exit": 0}))
	before := s.Hookctl("stats", "--json")
	openCodeReply(s, rig.Fields{"tool": "read", "args": rig.Fields{"filePath": saved}, "output": counting(500)})
	if s.Hookctl("stats", "--json") == before {
		t.Errorf("the statistics are still %s", before)
	}
}
