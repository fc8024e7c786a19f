//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hookctl/internal/rig"
	"hookctl/pkg/config"
	"hookctl/pkg/output/ledger"
)

// failuresAllowBash allows Bash alone, so a Read that needs a prompt is refused.
const failuresAllowBash = `{"permissions": {"allow": ["Bash"]}}`

// failuresClient has a failing test suite as ./suite, and our prefix.
func failuresClient(t *testing.T, settings string, steps ...rig.Step) *rig.Claude {
	t.Helper()
	c := failuresPlainClient(t, settings, steps...)
	c.Hookctl("install", "--enable", "--failures")
	return c
}

func failuresPlainClient(t *testing.T, settings string, steps ...rig.Step) *rig.Claude {
	t.Helper()
	c := rig.NewClaude(t, steps...)
	c.Write(c.SettingsFile(), settings)
	c.WriteFailingSuite()
	return c
}

func TestFailureReachesTheModelWhole(t *testing.T) {
	for _, shell := range []string{"bash", "zsh"} {
		t.Run(shell, func(t *testing.T) {
			page := rig.Step{Decide: func(r rig.Request) rig.Step {
				path := rig.RecoveryPath(r.LastResult())
				return rig.Step{Tool: "Read", Input: rig.Fields{"file_path": path, "limit": 500}}
			}}
			c := failuresClient(t, failuresAllowBash, rig.Bash("./suite"), page)
			c.Env = append(c.Env, "SHELL="+rig.Program(t, shell))
			c.Prompt("test")

			results := c.Results(2)
			rig.Contains(t, results[0], "Exit code 1\n", rig.SuiteFailure, rig.SuiteTotals, "/tool-results/hk-")
			rig.Lacks(t, results[0], "truncated")
			rig.Contains(t, results[1], "--- PASS: TestCase0200")
			rig.Contains(t, c.Hookctl("stats", "--json"), `"name": "failure"`, `"name": "suite"`, `"recovered": 1`)
		})
	}
}

func TestFailuresInAnOddHomeWithNoTranscript(t *testing.T) {
	c := failuresPlainClient(t, failuresAllowBash, rig.Bash("./suite"))
	claudeDir := filepath.Join(c.Home, `it's "my" $HOME é`)
	c.Write(filepath.Join(claudeDir, "settings.json"), failuresAllowBash)
	c.Env = append(c.Env, "CLAUDE_CONFIG_DIR="+claudeDir)
	c.Hookctl("install", "--enable", "--failures")
	c.Prompt("test", "--no-session-persistence")
	rig.Contains(t, c.Results(1)[0], rig.SuiteFailure, rig.SuiteTotals, `it's "my" $HOME é/projects/`)
}

func TestRunInsideAConversation(t *testing.T) {
	grep := rig.Step{Decide: func(r rig.Request) rig.Step {
		return rig.Bash("grep -c . " + rig.RecoveryPath(r.Results()[0].Content.Text()))
	}}
	c := failuresClient(t, failuresAllowBash,
		rig.Bash("hookctl run ./suite"), rig.Bash("hookctl run --head 200 seq 1 900"), rig.ReadRecovery(), grep)
	c.Prompt("test")

	results := c.Results(4)
	rig.Contains(t, results[0], "Exit code 1\n", rig.SuiteFailure, rig.SuiteTotals)
	rig.Contains(t, results[1], "\n200\n", "/tool-results/hk-")
	rig.Contains(t, results[2], "450\n")
	if got := failuresRoutes(c); got != "[{run 2 2}]" {
		t.Errorf("each call and each read must count once, got %s", got)
	}
}

func TestReadsOfTheClientsOwnFileCountOnlyAfterOurFooter(t *testing.T) {
	page := rig.Step{Decide: func(r rig.Request) rig.Step {
		path := regexp.MustCompile(`[~/]\S*/tool-results/\w+\.txt`).FindString(r.LastResult())
		return rig.Step{Tool: "Read", Input: rig.Fields{"file_path": path, "limit": 100}}
	}}
	c := failuresClient(t, failuresAllowBash, rig.Bash("seq 1 20000"), page, rig.Bash("./suite || true"), page)
	c.Write(c.ConfigFile(), "[command.suite]\nenabled = false\n")
	c.Prompt("count")

	results := c.Results(4)
	rig.Contains(t, results[1], "100")
	rig.Contains(t, results[3], "TestCase0010")
	stats := c.Hookctl("stats")
	rig.Contains(t, stats, "after 1 of 1 cut ")
}

// failuresRoutes tells how many calls each route has counted, and how many outputs were read back.
func failuresRoutes(c *rig.Claude) string {
	var stats struct {
		Routes []struct {
			Name             string
			Calls, Recovered int
		}
	}
	rig.Must(c.T, json.Unmarshal([]byte(c.Hookctl("stats", "--json")), &stats))
	return fmt.Sprint(stats.Routes)
}

// failuresFlagged checks the error flag of each result that the model has read.
func failuresFlagged(c *rig.Claude, want int) {
	c.T.Helper()
	if got := bytes.Count(c.Model.LastRequest().Body, []byte(`"is_error":true`)); got != want {
		c.T.Errorf("%d results are flagged as errors, want %d", got, want)
	}
}

func TestFailuresAreFilteredOnceByDefault(t *testing.T) {
	const failing = `seq 1 500; echo '$& é'; exit 3`
	for _, flags := range [][]string{nil, {"--failures"}} {
		c := failuresPlainClient(t, failuresAllowBash, rig.Bash(failing), rig.ReadRecovery(),
			rig.Parallel(rig.Bash("seq 1001 1500; exit 4"), rig.Bash("seq 2001 2500; exit 5")),
			rig.Bash("seq -f 'line number %g of a file' 700 > a; cd . && diff a /dev/null"))
		c.Hookctl(append([]string{"install", "--enable"}, flags...)...)
		c.Prompt("test")

		results := c.Results(5)
		rig.Contains(t, results[0], "Exit code 3\n1\n", "lines omitted", "500\n$& é\n[full output: ~/")
		rig.Contains(t, results[1], "250\n")
		rig.Contains(t, results[2], "Exit code 4\n1001\n", "lines omitted")
		rig.Contains(t, results[3], "Exit code 5\n2001\n", "lines omitted")
		rig.Contains(t, results[4], "line number 350 of") // To the client this is a success.
		failuresFlagged(c, 3)
		if got := failuresRoutes(c); got != "[{failure 3 1} {hook 1 0}]" {
			t.Errorf("with %q each call must count once, got %s", flags, got)
		}
	}
}

func TestASubagentsFailureIsFiltered(t *testing.T) {
	task := rig.Fields{"description": "test", "prompt": "test", "run_in_background": false}
	c := failuresClient(t, failuresAllowBash, rig.Step{Tool: "Agent", Input: task}, rig.Bash("./suite"))
	c.Prompt("test")
	rig.Contains(t, c.Results(2)[0], "Exit code 1\n", rig.SuiteFailure, rig.SuiteTotals)
}

func TestTheModStartsNoProcessForACallThatItLeavesAlone(t *testing.T) {
	c := failuresPlainClient(t, failuresAllowBash, rig.Bash("seq 1 500"), rig.Bash("echo short; exit 1"),
		rig.Read("/"+strings.Repeat("absent/", 50)),
		rig.Bash("seq 1 500; exit 1"))
	dir, log := c.CopyBinaries("bin"), filepath.Join(c.Root, "calls")
	c.Env = append(c.Env, "PATH=/usr/bin:/bin")
	c.Run("", filepath.Join(dir, "hookctl"), "install", "--enable")
	spy := filepath.Join(dir, "posttool")
	rig.Must(t, os.Remove(spy))
	rig.Must(t, os.WriteFile(spy, []byte("#!/bin/sh\ncat >/dev/null; echo \"[$*]\" >>"+log+"\n"), 0o700))
	c.Prompt("test")

	rig.Contains(t, c.Results(4)[3], "Exit code 1\n", "\n250\n")
	if got := c.Read(log); got != "[]\n[--route mod]\n" {
		t.Errorf("want one call from the hook and one from the mod, got:\n%s", got)
	}
}

func TestFailuresKeepTheirEndUnderLowLimits(t *testing.T) {
	for _, limit := range []string{`"bashOutputMaxChars": 4000`, `"env": {"BASH_MAX_OUTPUT_LENGTH": "5000"}`} {
		const list = `sh -c "seq -f 'entry %g of a list' 1 7 90000; echo the end; exit 2"`
		c := failuresClient(t, `{"permissions": {"allow": ["Bash"]}, `+limit+`}`,
			rig.Bash(list), rig.Bash("hookctl run "+list), rig.Bash(list+" || true"))
		c.Prompt("test")
		for _, result := range c.Results(3) {
			if rig.Contains(t, result, "the end\n[full output: ", ".txt]"); len(result) > 5012 {
				t.Errorf("with %s the model read %d characters", limit, len(result))
			}
		}
	}
}

func TestSavingsCountAgainstWhatTheModelWouldHaveRead(t *testing.T) {
	const printed = 60_893
	for limit, baseline := range map[string]int{
		`"env": {"BASH_MAX_OUTPUT_LENGTH": "100000"}`:                               2000,
		`"env": {"BASH_MAX_OUTPUT_LENGTH": "100000"}, "bashOutputMaxChars": 100000`: printed,
		`"bashOutputMaxChars": 100000`:                                              printed,
	} {
		c := failuresClient(t, `{"permissions": {"allow": ["Bash"]}, `+limit+`}`, rig.Bash("seq 1 12000"))
		c.Prompt("count")
		rig.Contains(t, c.Results(1)[0], "\n12000\n[full output: ")
		entry := slices.Collect(ledger.In(config.DefaultPaths(c.Home).State).Recent("seq"))[0]
		if entry.Raw != printed || entry.Baseline != baseline {
			t.Errorf("with %s: %+v, want a baseline of %d", limit, entry, baseline)
		}
	}
}

func TestRecoveryFilesAreReadableWithNoSessionPersistence(t *testing.T) {
	for _, command := range []string{"seq 1 500; exit 1", "mkdir a; cd a; hookctl run seq 1 500"} {
		c := failuresClient(t, failuresAllowBash, rig.Bash(command), rig.ReadRecovery())
		c.Prompt("test", "--no-session-persistence")
		rig.Contains(t, c.Results(2)[1], "250\n")
	}
}
