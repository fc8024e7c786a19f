//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

func TestOpenCodeGetsFilteredOutput(t *testing.T) {
	o := rig.NewOpenCode(t)
	o.Env = append(o.Env, "XDG_DATA_HOME="+filepath.Join(o.Root, "data"))
	o.WriteFailingSuite()
	// The client stops reading when a command exits, and on a busy machine loses what it has not read by then.
	o.Write(filepath.Join(o.Project, "job"), `./suite
		until grep -qs example.com/shop "$XDG_DATA_HOME"/opencode/tool-output/tool_*; do sleep 0.05; done
		exit 1`)
	o.Hookctl("install", "--enable", "--agent", "opencode")
	o.Hookctl("install") // OpenCode reads Claude Code's skills, and must not filter a second time.
	read := o.Play(rig.Action{Command: "seq 1 500"}, rig.Action{}, rig.Action{Command: "sh job"},
		rig.Action{Command: "seq 1 3"}, rig.Action{Command: "seq 1 500; exit 3"})

	rig.Contains(t, read[0], "lines omitted for LLM]", "\n500\n", filepath.Join(o.Root, "data", "opencode"))
	rig.Lacks(t, read[0], "\n250\n")
	if count := strings.Count(read[0], ".txt"); count != 1 {
		t.Errorf("%d footers in %s", count, read[0])
	}
	rig.Contains(t, read[1], ": 250\n", ": 251\n")
	// The client alone shows only the end of this output, which does not have the failure.
	rig.Contains(t, read[2], rig.SuiteFailure, rig.SuiteTotals, "tool-output/tool_")
	rig.Lacks(t, read[2], "output truncated")
	if read[3] != "1\n2\n3\n" {
		t.Errorf("a short output became %q", read[3])
	}
	rig.Contains(t, read[4], "lines omitted for LLM]", "\n400\n")
	rig.Lacks(t, o.Hookctl("status"), "hook errors")
}

func TestOpenCodeWorksOnceOurBinariesAreGone(t *testing.T) {
	o := rig.NewOpenCode(t)
	bin := o.CopyBinaries(`it's $HOME "bïn"`)
	o.Run("", filepath.Join(bin, "hookctl"), "install", "--enable", "--agent", "opencode")
	rig.Contains(t, o.Play(rig.Action{Command: "seq 1 500"})[0], "lines omitted")
	rig.Must(t, os.RemoveAll(bin))
	rig.Contains(t, o.Play(rig.Action{Command: "seq 1 500"})[0], "\n250\n")
}

// The plugin is checked as install writes it, against the types that OpenCode publishes.
func TestOpenCodesPluginTypeChecks(t *testing.T) {
	modules := rig.Client(t, "HOOKCTL_TEST_TYPESCRIPT")
	s := rig.New(t)
	s.Hookctl("install", "--agent", "opencode")
	installed := s.Read(filepath.Join(s.Home, ".config", "opencode", "plugins", "hookctl.ts"))
	s.Write(filepath.Join(s.Project, "hookctl.ts"), installed)
	rig.Must(t, os.Symlink(modules, filepath.Join(s.Project, "node_modules")))
	s.Env = append(s.Env, "PATH="+rig.NodeAlone(s))
	result := s.Run("", filepath.Join(modules, ".bin", "tsc"), "--noEmit", "--strict", "--skipLibCheck",
		"--target", "esnext", "--module", "preserve", "--types", "node", "hookctl.ts")
	if result.ExitCode != 0 {
		t.Errorf("%+v", result)
	}
}
