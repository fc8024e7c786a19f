//go:build unix

package scenario

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"hookctl/fixtures"
	"hookctl/internal/rig"
)

func TestAKilledWriteLeavesTheOldMemoryOrTheNew(t *testing.T) {
	c := converse(enabled(t), "s1")
	start := time.Now()
	c.Hookctl("remember", "--session", "s1", "first")
	span, moments := time.Since(start), rand.New(rand.NewPCG(3, 4))
	for i := range 200 {
		cmd := c.Command(rig.Bin("hookctl"), "remember", "--session", "s1", fmt.Sprint("note ", i))
		if i%2 == 0 {
			prompt := new(rig.Transcript).Prompt(fmt.Sprint("prompt ", i)).String()
			c.Write(c.transcript(), fixtures.DemoTranscript+prompt)
			cmd = c.Command(rig.Bin("precompact"))
			cmd.Stdin = strings.NewReader(c.event("PreCompact", rig.Fields{}))
		}
		notes := strings.Count(c.Read(c.file()), "\n- note ")
		killWithin(t, cmd, span, moments)
		got := c.Read(c.file())
		isWhole := strings.Contains(got, "- first\n") && strings.HasSuffix(got, "memory -->\n")
		if !isWhole || strings.Count(got, "\n- note ") < notes {
			t.Fatalf("a killed %s left:\n%s", cmd.Path, got)
		}
	}
	c.Hookctl("remember", "--session", "s1", "last")
	rig.Lacks(t, strings.Join(listTree(t, c.folder()), " "), "draft")
}

func TestAFullDiskLeavesTheMemory(t *testing.T) {
	c := converse(enabled(t), "s1")
	c.Hookctl("remember", "--session", "s1", "first")
	before := c.Read(c.file())
	c.Write(c.transcript(), fixtures.DemoTranscript+new(rig.Transcript).Prompt("One more thing.").String())
	compaction := c.event("PreCompact", rig.Fields{})
	if result := onFullDisk(c.Sandbox, "1", compaction, "precompact"); result != (rig.Result{}) {
		t.Errorf("precompact: %+v", result)
	}
	remembered := onFullDisk(c.Sandbox, "0", "", "hookctl", "remember", "--session", "s1", "second")
	rig.Contains(t, remembered.Stderr, "nothing was saved")
	started := onFullDisk(c.Sandbox, "1", c.event("SessionStart", rig.Fields{"source": "compact"}), "sessionstart")
	rig.Contains(t, started.Stdout, "Never touch vendor/", "- first")
	if c.Read(c.file()) != before {
		t.Error("the memory changed")
	}
	rig.Lacks(t, strings.Join(listTree(t, c.folder()), " "), "draft")
}

func TestAReadOnlyHomeAndProject(t *testing.T) {
	c := converse(enabled(t), "s1")
	c.Write(c.SettingsFile(), ownSettings)
	bin := makeReadOnly(t, c.Sandbox)
	run := func(stdin, name string, args ...string) rig.Result {
		return c.Run(stdin, filepath.Join(bin, name), args...)
	}

	for name, event := range map[string]string{
		"posttool":   longEvent(c.Sandbox),
		"precompact": c.event("PreCompact", rig.Fields{}),
		"userprompt": c.event("UserPromptSubmit", rig.Fields{}),
	} {
		if result := run(event, name); result != (rig.Result{}) {
			t.Errorf("%s: %+v", name, result)
		}
	}
	brief := run(c.event("SessionStart", rig.Fields{"source": "compact"}), "sessionstart").Stdout
	rig.Contains(t, brief, "Never touch vendor/")
	rig.Lacks(t, brief, "compact-memory")
	for _, verb := range []string{
		"install", "install --scope project", "disable", "remember --session s1 tabs", "rules install codex",
	} {
		result := run("", "hookctl", strings.Fields(verb)...)
		if result.ExitCode != 1 || !strings.Contains(result.Stderr, c.Root) {
			t.Errorf("%s: %+v", verb, result)
		}
	}
	rig.Contains(t, run("", "hookctl", "run", "seq", "1", "500").Stdout, "\n250\n")
}

func TestHookctlWithNoHome(t *testing.T) {
	s := rig.New(t)
	s.Env = []string{"PATH=/usr/bin:/bin", "TMPDIR=" + s.Root}
	for _, verb := range []string{"install", "enable", "status", "stats"} {
		result := s.Run("", rig.Bin("hookctl"), verb)
		if result.ExitCode != 1 || !strings.Contains(result.Stderr, "HOME") {
			t.Errorf("%s: %+v", verb, result)
		}
	}
	rig.Contains(t, s.Hookctl("run", "seq", "1", "500"), "lines omitted")
	rig.Contains(t, s.Hookctl("demo"), "TestReceiptLayout")
}

func TestOddPaths(t *testing.T) {
	s := rig.New(t)
	const odd = `Zoë's "new" $HOME 家`
	s.Home, s.Project = filepath.Join(s.Root, odd), filepath.Join(s.Root, odd, odd)
	rig.Must(t, os.MkdirAll(s.Project, 0o700))
	s.Env = append(s.Env, "HOME="+s.Home)
	hookctl := filepath.Join(s.CopyBinaries(odd+" bin"), "hookctl")
	for _, verb := range []string{
		"install --enable --failures", "install --agent gemini", "install --agent copilot", "doctor",
		"remember --session s1 tabs",
	} {
		if result := s.Run("", hookctl, strings.Fields(verb)...); result.ExitCode != 0 {
			t.Errorf("%s: %+v", verb, result)
		}
	}
	c := converse(s, "s1")
	c.compact()
	rig.Contains(t, c.brief(), "- tabs", strings.ReplaceAll(c.file(), `"`, `\"`))
	footer := rig.RecoveryPath(s.Hook("posttool", longEvent(s)))
	if saved := s.Read(strings.Replace(footer, "~", s.Home, 1)); saved != counting(500) {
		t.Errorf("saved %q", saved)
	}
}

// The cap is on data, since the Go runtime reserves far more address space than it uses.
func withMemoryCap(s *rig.Sandbox, stdin string, argv ...string) rig.Result {
	return s.Run(stdin, "/bin/sh", append([]string{"-c", `ulimit -d 400000; exec "$@"`, "sh"}, argv...)...)
}

func TestInputPastALimitIsRefusedUnderAMemoryCap(t *testing.T) {
	c := converse(enabled(t), "s1")
	c.compact()
	for path, verb := range map[string]string{
		c.SettingsFile(): "install", c.ConfigFile(): "config", c.file(): "remember --session s1 tabs",
	} {
		c.Write(path, "")
		rig.Must(t, os.Truncate(path, 8<<30))
		result := withMemoryCap(c.Sandbox, "", strings.Fields("hookctl "+verb)...)
		rig.Contains(t, result.Stderr, filepath.Base(path), "too large")
		rig.Must(t, os.Remove(path))
	}
	c.Write(c.SettingsFile(), strings.Repeat(`{"a":`, 100_000))
	rig.Contains(t, withMemoryCap(c.Sandbox, "", "hookctl", "install").Stderr, "settings.json", "nest")
	c.Write(c.ConfigFile(), "a = "+strings.Repeat("[", 1_000_000))
	rig.Contains(t, withMemoryCap(c.Sandbox, "", "hookctl", "config").Stderr, "config.toml")
	if result := withMemoryCap(c.Sandbox, longEvent(c.Sandbox), "posttool"); result != (rig.Result{}) {
		t.Errorf("posttool: %+v", result)
	}
}

func TestHugeInputIsHandledUnderAMemoryCap(t *testing.T) {
	c := converse(enabled(t), "s1")
	saved := filepath.Join(c.Root, "b1.txt")
	for name, output := range map[string]string{
		"one line":          strings.Repeat("word ", 10e6),
		"ten million lines": strings.Repeat("1\n2\n", 5e6),
		"distinct lines":    counting(3e6),
	} {
		c.Write(saved, output+"THE END")
		event := bashEvent(c.Sandbox, rig.Fields{"stdout": output[:30_000], "persistedOutputPath": saved})
		if result := withMemoryCap(c.Sandbox, event, "posttool"); !strings.Contains(result.Stdout, "THE END") {
			t.Errorf("%s: %.500v", name, result)
		}
		c.Write(c.transcript(), output+"\n"+fixtures.DemoTranscript)
		built := withMemoryCap(c.Sandbox, "", "hookctl", "memory", "build", c.transcript())
		rig.Contains(t, built.Stdout, "Never touch vendor/")
	}
}

// makeReadOnly lets the sandbox's programs write nowhere. It returns a folder of binaries that they may run.
func makeReadOnly(t *testing.T, s *rig.Sandbox) (bin string) {
	t.Helper()
	bin = s.CopyBinaries("bin")
	setModes := func(mode fs.FileMode) {
		for _, path := range listTree(t, s.Root) {
			if !strings.HasPrefix(path, bin+"/") {
				rig.Must(t, os.Chmod(path, mode))
			}
		}
	}
	setModes(0o555)
	t.Cleanup(func() { setModes(0o700) })
	if os.Getuid() == 0 { // No mode stops root.
		s.Attributes = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	}
	return bin
}
