//go:build unix

package scenario

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"hookctl/internal/private"
	"hookctl/internal/rig"
)

func killWithin(t *testing.T, cmd *exec.Cmd, span time.Duration, moments *rand.Rand) {
	rig.Must(t, cmd.Start())
	time.Sleep(time.Duration(moments.Int64N(int64(span))))
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
}

// onFullDisk runs a program whose writes fail past that many blocks of a file.
func onFullDisk(s *rig.Sandbox, blocks, stdin string, argv ...string) rig.Result {
	script := "trap '' XFSZ; ulimit -f " + blocks + `; exec "$@"`
	return s.Run(stdin, "/bin/sh", append([]string{"-c", script, "sh"}, argv...)...)
}

func TestAKilledEditLeavesTheOldFileOrTheNew(t *testing.T) {
	s := rig.New(t)
	s.Write(s.SettingsFile(), ownSettings)
	start := time.Now()
	s.Hookctl("install")
	span, installed := time.Since(start), s.Read(s.SettingsFile())

	moments := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		verb := "install"
		if s.Read(s.SettingsFile()) == installed {
			verb = "uninstall"
		}
		killWithin(t, s.Command(rig.Bin("hookctl"), verb), span, moments)
		if got := s.Read(s.SettingsFile()); got != ownSettings && got != installed {
			t.Fatalf("a killed %s left %q", verb, got)
		}
	}
	s.Hookctl("install")
	s.Hookctl("uninstall")
	beside, _ := os.ReadDir(filepath.Dir(s.SettingsFile()))
	backups, _ := filepath.Glob(filepath.Join(s.Home, ".local", "state", "hookctl", "backups", "*", "*"))
	if len(beside) != 1 || len(backups) > 21 || s.Read(s.SettingsFile()) != ownSettings {
		t.Errorf("litter: %v, %q", beside, backups)
	}
}

func TestParallelInstallsAddEachEntryOnce(t *testing.T) {
	s := rig.New(t)
	s.Write(s.SettingsFile(), ownSettings)
	var installs sync.WaitGroup
	for i := range 20 {
		installs.Go(func() {
			flag := []string{"--enable", "--failures"}[i%2]
			if result := s.Run("", rig.Bin("hookctl"), "install", flag); result.ExitCode != 0 {
				t.Errorf("%+v", result)
			}
		})
	}
	installs.Wait()
	if got := s.Read(s.SettingsFile()); strings.Count(got, `"args"`) != 6 {
		t.Errorf("got %s", got)
	}
	rig.Contains(t, s.Hookctl("status"), "through the shell prefix")
	s.Hookctl("uninstall")
	if got := s.Read(s.SettingsFile()); got != ownSettings {
		t.Errorf("got %s", got)
	}
}

// The agent writes as soon as it sees our draft, which is while we wait for the disk.
func TestAWriteDuringOurEditIsKept(t *testing.T) {
	const denying = `{"permissions": {"deny": ["Bash(rm *)"]}}`
	for range 30 {
		s := rig.New(t)
		s.Write(s.SettingsFile(), ownSettings)
		theirs, finished := s.SettingsFile()+".theirs", make(chan struct{})
		s.Write(theirs, denying)
		var agent sync.WaitGroup
		agent.Go(func() {
			for !private.Exists(private.DraftOf(s.SettingsFile())) && !isClosed(finished) {
				runtime.Gosched()
			}
			_ = os.Rename(theirs, s.SettingsFile())
		})
		s.Hookctl("install")
		close(finished)
		agent.Wait()
		rig.Contains(t, s.Read(s.SettingsFile()), "Bash(rm *)")
	}
}

func isClosed(channel chan struct{}) bool {
	select {
	case <-channel:
		return true
	default:
		return false
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	s := enabled(t)
	s.Write(s.SettingsFile(), ownSettings)
	for _, blocks := range []string{"0", "1"} { // The backup fails, and then the settings.
		result := onFullDisk(s, blocks, "", "hookctl", "install")
		rig.Contains(t, result.Stderr, "settings.json", "file too large")
		beside, _ := os.ReadDir(filepath.Dir(s.SettingsFile()))
		if result.ExitCode != 1 || s.Read(s.SettingsFile()) != ownSettings || len(beside) != 1 {
			t.Errorf("%+v left %v", result, beside)
		}
	}
	if result := onFullDisk(s, "1", longEvent(s), "posttool"); result != (rig.Result{}) {
		t.Errorf("posttool: %+v", result)
	}
}

func TestANamedPipeIsNotWaitedFor(t *testing.T) {
	s := enabled(t)
	rig.Must(t, os.Mkdir(filepath.Dir(s.SettingsFile()), 0o700))
	s.Run("", "/usr/bin/mkfifo", s.SettingsFile(), s.ConfigFile())
	rig.Contains(t, s.Run("", rig.Bin("hookctl"), "install").Stderr, "settings.json is not a regular file")
	rig.Contains(t, s.Hookctl("status"), "config.toml is not a regular file")
	silent(s, "posttool", longEvent(s))
}
