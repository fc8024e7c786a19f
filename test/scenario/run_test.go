//go:build unix

package scenario

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"hookctl/internal/rig"
)

func runVerb(s *rig.Sandbox, args ...string) rig.Result {
	s.T.Helper()
	return s.Run("", rig.Bin("hookctl"), append([]string{"run"}, args...)...)
}

// runStart starts a script, and returns once it has created the file "ready".
func runStart(s *rig.Sandbox, script string) (cmd *exec.Cmd, stdoutPath string) {
	s.T.Helper()
	stdout, err := os.Create(filepath.Join(s.Root, "stdout"))
	rig.Must(s.T, err)
	defer stdout.Close()
	s.Write(filepath.Join(s.Project, "job"), script)
	cmd = s.Command(rig.Bin("hookctl"), "run", "sh", "job")
	cmd.Stdout, cmd.SysProcAttr = stdout, &syscall.SysProcAttr{Setsid: true} // Away from the developer's terminal.
	rig.Must(s.T, cmd.Start())
	runAwaitFile(s, "ready")
	return cmd, stdout.Name()
}

func runAwaitFile(s *rig.Sandbox, name string) {
	s.T.Helper()
	rig.Eventually(s.T, name, func() bool {
		_, err := os.Stat(filepath.Join(s.Project, name))
		return err == nil
	})
}

func TestRunKeepsAFailureAndItsFullText(t *testing.T) {
	s := rig.New(t)
	s.WriteFailingSuite()
	result := runVerb(s, "./suite")
	rig.Contains(t, result.Stdout, rig.SuiteFailure, rig.SuiteTotals)
	if result.ExitCode != 1 || result.Stderr != "" || len(result.Stdout) > 10_000 {
		t.Errorf("got %.2000v", result)
	}
	if s.Read(rig.RecoveryPath(result.Stdout)) != rig.FailingSuite() {
		t.Error("the saved output differs")
	}
}

func TestRunKeepsExitCodesAndOrder(t *testing.T) {
	for script, want := range map[string]rig.Result{
		"echo 1; echo 2 >&2; echo 3 > /dev/stdout; exit 42": {Stdout: "1\n2\n3\n", ExitCode: 42},
		"printf 'no newline'; kill -KILL $$":                {Stdout: "no newline", ExitCode: 137},
		"exec >&- 2>&-; sleep 0.1; exit 255":                {ExitCode: 255},
	} {
		if got := runVerb(rig.New(t), "sh", "-c", script); got != want {
			t.Errorf("%s: got %+v", script, got)
		}
	}
}

func TestRunPassesSignalsOnAndPrintsWhatItHas(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGUSR1} {
		s := rig.New(t)
		cmd, stdout := runStart(s, "trap 'echo cleaned up; exit 9' INT TERM USR1; "+
			"seq 1 500; touch ready; while :; do sleep 0.02; done")
		rig.Must(t, cmd.Process.Signal(sig))
		_ = cmd.Wait()
		rig.Contains(t, s.Read(stdout), "lines omitted", "\n500\ncleaned up\n")
		if code := cmd.ProcessState.ExitCode(); code != 9 {
			t.Errorf("%v: exit code %d", sig, code)
		}
	}
}

func TestRunPrintsEvenIfTheCommandIgnoresTheSignal(t *testing.T) {
	s := rig.New(t)
	cmd, stdout := runStart(s, "trap '' TERM; echo early; touch ready; "+
		"until [ -e end ]; do sleep 0.02; done; echo late; exit 5")
	rig.Must(t, cmd.Process.Signal(syscall.SIGTERM))
	rig.Eventually(t, "the early output", func() bool { return s.Read(stdout) == "early\n" })
	s.Write(filepath.Join(s.Project, "end"), "")
	_ = cmd.Wait()
	if got := s.Read(stdout); got != "early\nlate\n" || cmd.ProcessState.ExitCode() != 5 {
		t.Errorf("got %q and %v", got, cmd.ProcessState)
	}
}

func TestCtrlCInRunStopsTheScriptAroundIt(t *testing.T) {
	terminal, err := exec.LookPath("script")
	if err != nil || runtime.GOOS != "linux" {
		rig.Skip(t, "util-linux's script is not installed")
	}
	s := rig.New(t)
	s.Write(filepath.Join(s.Project, "job"), "hookctl run sh -c 'echo early; kill -INT 0; sleep 5'\necho went on\n")
	output := s.Run("", terminal, "-qc", "bash job", "/dev/null").Stdout
	rig.Contains(t, output, "early")
	rig.Lacks(t, output, "went on")
}

func TestRunKeepsAnIgnoredSignalIgnored(t *testing.T) {
	result := rig.New(t).Run("", "/bin/sh", "-c", `trap '' HUP; hookctl run sh -c 'kill -HUP $$; echo alive'`)
	if result != (rig.Result{Stdout: "alive\n"}) {
		t.Errorf("got %+v", result)
	}
}

// lateJob prints once the file "waiting" is gone, which is at the latest with the sandbox.
const lateJob = "(while [ -e waiting ]; do sleep 0.05; done; seq 1 30000; echo late >&2; touch survived) & echo started"

func TestRunReturnsWhileABackgroundJobLivesOnAndSavesItsLaterOutput(t *testing.T) {
	s := rig.New(t)
	s.Write(filepath.Join(s.Project, "waiting"), "")
	got := runVerb(s, "sh", "-c", lateJob)
	if got.Stdout != "started\n" || got.ExitCode != 0 {
		t.Errorf("got %+v", got)
	}
	rig.Must(t, os.Remove(filepath.Join(s.Project, "waiting")))
	runAwaitFile(s, "survived")
	rig.Eventually(t, "the job's output", func() bool {
		return s.Read(rig.RecoveryPath(got.Stderr)) == counting(30_000)+"\nlate\n"
	})
}

func TestRunPassesABackgroundJobsOutputOnIfItCannotSaveIt(t *testing.T) {
	s := rig.New(t)
	s.Write(filepath.Join(s.Project, "waiting"), "")
	got := s.Run("", "/bin/sh", "-c", `{ TMPDIR=/dev/null hookctl run sh -c "$0"; rm waiting; } | tail -n 2`, lateJob)
	if got != (rig.Result{Stdout: "30000\nlate\n"}) {
		t.Errorf("got %+v", got)
	}
}

// peakKiB is the most memory that a running process has had, or 0 outside Linux.
// The figure that Wait gives would include that of the test, which forked it.
func peakKiB(process *os.Process) (peak int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.Pid))
	_, figure, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(figure, &peak)
	return peak
}

func TestRunBoundsAHugeOutput(t *testing.T) {
	s := rig.New(t)
	cmd, stdout := runStart(s, "echo first; yes 'one more line' | head -n 25000000; echo last; "+
		"touch ready; exec sleep 600")
	if peak := peakKiB(cmd.Process); peak > 100<<10 {
		t.Errorf("it took %d KiB of memory", peak)
	}
	rig.Must(t, cmd.Process.Signal(syscall.SIGTERM))
	_ = cmd.Wait()
	output := s.Read(stdout)
	rig.Contains(t, output, "333 MiB of output", "\nfirst\n", "\nlast\n")
	saved, err := os.Stat(rig.RecoveryPath(output))
	rig.Must(t, err)
	if len(output) > 10_000 || saved.Size() > 260<<20 || cmd.ProcessState.ExitCode() != 143 {
		t.Errorf("printed %d bytes, saved %d, and ended with %v", len(output), saved.Size(), cmd.ProcessState)
	}
}

func TestRunFindsAFailureInTheMiddleOfMegabytes(t *testing.T) {
	s := rig.New(t)
	result := runVerb(s, "sh", "-c", "seq 1 400000; echo 'error: disk on fire'; seq 1 400000; exit 2")
	rig.Contains(t, result.Stdout, "error: disk on fire")
	lines := strings.Count(s.Read(rig.RecoveryPath(result.Stdout)), "\n")
	if lines != 800_001 || len(result.Stdout) > 20_000 {
		t.Errorf("saved %d lines and printed %d bytes", lines, len(result.Stdout))
	}
}

func TestRunDropsNothingThatItCannotSave(t *testing.T) {
	for name, limit := range map[string]string{
		"no temp folder":    "export TMPDIR=/dev/null",
		"a full disk":       "ulimit -f 0",
		"a disk that fills": "ulimit -f 3000",
	} {
		s := rig.New(t)
		want := counting(900_000) + "\n"
		got := s.Run("", "/bin/sh", "-c", "trap '' XFSZ; "+limit+"; hookctl run seq -f %.0f 1 900000")
		if got.Stdout != want || got.ExitCode != 0 {
			t.Errorf("%s: got %d of %d bytes, exit code %d, %s",
				name, len(got.Stdout), len(want), got.ExitCode, got.Stderr)
		}
		if litter, _ := filepath.Glob(filepath.Join(s.Root, "tmp", "*", "hk-*")); len(litter) > 0 {
			t.Errorf("%s: left %v", name, litter)
		}
	}
}

func TestRunLeavesBinaryOutputIntact(t *testing.T) {
	s := rig.New(t)
	if got := runVerb(s, "cat", rig.Bin("hookctl")); got.Stdout != s.Read(rig.Bin("hookctl")) {
		t.Errorf("got %d bytes", len(got.Stdout))
	}
}

func TestRunWithNowhereToPrint(t *testing.T) {
	for script, want := range map[string]string{
		"hookctl run sh -c 'seq 500; exit 4' >&-; echo $? >&2":                "4\n",
		"{ hookctl run sh -c 'sleep 0.2; echo x; exit 4'; echo $? >&2; } | :": "4\n",
		"{ hookctl run cat /dev/zero; echo $? >&2; } | :":                     "141\n",

		"hookctl run echo x 1< /dev/null; echo $? >&2": "hookctl: write /dev/stdout: bad file descriptor\n1\n",
	} {
		if got := rig.New(t).Run("", "/bin/sh", "-c", script); got.Stderr != want {
			t.Errorf("%s: got %+v", script, got)
		}
	}
}

// PATH holds nothing, so were the guard to fail there would be no program to run.
func TestRunGuardRefusesAndCanBeOverridden(t *testing.T) {
	s := rig.New(t)
	s.Env = append(s.Env, "PATH="+t.TempDir())
	const program, disk = "mkfs.no-such-format", "/dev/sd-no-such-disk"
	refused, overridden := runVerb(s, program, disk), runVerb(s, "--no-guard", program, disk)
	rig.Contains(t, refused.Stderr, "refused: this would overwrite the disk", "--no-guard")
	if refused.ExitCode != 126 || overridden.ExitCode != 127 {
		t.Errorf("got %+v and %+v", refused, overridden)
	}
}
