//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

var otherAgents = []struct {
	name             string
	start            func(testing.TB) *rig.Other
	success, failure string // the agent's own wrapper
}{
	{"gemini", rig.NewGemini, "<untrusted_context>\nOutput: 1\n", "\nExit Code: 3\nProcess Group PGID: "},
	{"copilot", rig.NewCopilot, "completed with exit code 0>", "completed with exit code 3>"},
}

func TestOtherAgentsGetFilteredOutput(t *testing.T) {
	for _, agent := range otherAgents {
		t.Run(agent.name, func(t *testing.T) {
			o := agent.start(t)
			o.Write(filepath.Join(o.Project, "suite"),
				"seq 1 300; echo 'FAIL: TestRefund: got 7, want 9'; seq 301 $1; exit 3")
			o.Write(filepath.Join(o.Project, ".geminiignore"), "*.txt\n")
			o.Hookctl("install", "--enable", "--agent", agent.name)
			o.Hookctl("install") // Claude Code's entries must not filter a second time.
			read := o.Play(rig.Action{Command: "seq 1 500"}, rig.Action{},
				rig.Action{Command: "sh suite 900"}, rig.Action{},
				rig.Action{Command: "sh suite 30000"}, rig.Action{Command: "seq 1 3"})

			rig.Contains(t, read[0], "lines omitted for LLM]", "\n500\n", agent.success)
			rig.Lacks(t, read[0], "\n250\n")
			rig.Contains(t, read[1], "250\n", "251\n")
			rig.Contains(t, read[2], "lines omitted for LLM]", "got 7, want 9", "\n900\n", agent.failure)
			rig.Contains(t, read[3], "600\n", "got 7, want 9")
			rig.Contains(t, read[4], "got 7, want 9", "\n30000\n", agent.failure)
			rig.Lacks(t, read[4], "too large")
			rig.Contains(t, read[5], "1\n2\n3\n", agent.success)
			if count := strings.Count(read[0], ".txt"); count != 1 {
				t.Errorf("%d footers in %s", count, read[0])
			}
			rig.Lacks(t, o.Hookctl("status"), "hook errors")
		})
	}
}

func TestOtherAgentsWorkOnceOurBinariesAreGone(t *testing.T) {
	for _, agent := range otherAgents {
		t.Run(agent.name, func(t *testing.T) {
			o := agent.start(t)
			bin := o.CopyBinaries(`it's $HOME "bïn"`)
			o.Run("", filepath.Join(bin, "hookctl"), "install", "--enable", "--agent", agent.name)
			rig.Contains(t, o.Play(rig.Action{Command: "seq 1 500"})[0], "lines omitted")
			rig.Must(t, os.RemoveAll(bin))
			rig.Contains(t, o.Play(rig.Action{Command: "seq 1 500"})[0], "\n250\n", agent.success)
		})
	}
}

func TestGeminiWithoutItsReadToolLosesNoOutput(t *testing.T) {
	o := rig.NewGemini(t)
	o.Hookctl("install", "--enable", "--agent", "gemini")
	o.Write(filepath.Join(o.Project, ".gemini", "settings.json"), `{"tools": {"exclude": ["read_file"]}}`)
	rig.Contains(t, o.Play(rig.Action{Command: "seq 1 500"})[0], "\n250\n")
	rig.Contains(t, o.Hookctl("status"), "may take read_file away")
}
