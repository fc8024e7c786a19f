package scenario

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"hookctl/internal/rig"
	"hookctl/internal/tokens"
	"hookctl/pkg/config"
	"hookctl/pkg/output"
	"hookctl/pkg/output/ledger"
)

type statsReport struct {
	ledger.Summary
	Tuned []output.Tuning
}

func statsOf(s *rig.Sandbox, flags ...string) (report statsReport) {
	s.T.Helper()
	rig.Must(s.T, json.Unmarshal([]byte(s.Hookctl(append([]string{"stats", "--json"}, flags...)...)), &report))
	return report
}

func statsLedger(s *rig.Sandbox) ledger.Ledger { return ledger.In(config.DefaultPaths(s.Home).State) }

// repliedStdout sends posttool an event, and returns the stdout of its reply.
func repliedStdout(s *rig.Sandbox, fields rig.Fields) string {
	s.T.Helper()
	event, err := json.Marshal(fields)
	rig.Must(s.T, err)
	var reply struct {
		HookSpecificOutput struct{ UpdatedToolOutput struct{ Stdout string } }
	}
	_ = json.Unmarshal([]byte(s.Hook("posttool", string(event))), &reply) // Silence is empty.
	return reply.HookSpecificOutput.UpdatedToolOutput.Stdout
}

// statsCall sends posttool an event, and returns the stdout of its reply.
func statsCall(s *rig.Sandbox, tool string, input, response rig.Fields) string {
	s.T.Helper()
	return repliedStdout(s, rig.Fields{
		"hook_event_name": "PostToolUse", "cwd": s.Project, "transcript_path": filepath.Join(s.Home, "p", "s.jsonl"),
		"tool_name": tool, "tool_input": input, "tool_response": response,
	})
}

func statsBash(s *rig.Sandbox, command, output string) string {
	s.T.Helper()
	return statsCall(s, "Bash", rig.Fields{"command": command}, rig.Fields{"stdout": output})
}

func statsRead(s *rig.Sandbox, path, content string) {
	s.T.Helper()
	statsCall(s, "Read", rig.Fields{"file_path": path}, rig.Fields{"file": rig.Fields{"content": content}})
}

func TestStatsChargeReadsAgainstTheSaving(t *testing.T) {
	s := enabled(t)
	output := counting(500)
	filtered := statsBash(s, "TOKEN=s3cret seq --password hunter2", output)
	path := rig.RecoveryPath(filtered)
	statsRead(s, path, output)
	statsBash(s, "grep 25 "+path, "250\n")
	statsRead(s, filepath.Join(s.Home, "p", "s", "tool-results", "other.txt"), output)
	statsBash(s, "cat hk-1.txt", "not ours")

	total := statsOf(s).Total
	estimate := func(size int) int64 { return int64(tokens.OfBytes(size)) }
	got := [...]int64{int64(total.Calls), total.Baseline, total.Sent, total.ReadBack}
	want := [...]int64{1, estimate(len(output)), estimate(len(filtered)), estimate(len(output) + 4)}
	if got != want || total.RecoveryRate != 1 || total.Saved >= 0 {
		t.Errorf("got %+v", total)
	}
	rig.Contains(t, s.Hookctl("stats"), "Estimated tokens", "after 1 of 1 cut (100%)", "  -----")
	rig.Lacks(t, s.Read(statsLedger(s).Path()), "s3cret", "hunter2")
}

func TestStatsCountAgainstWhatTheClientShows(t *testing.T) {
	s := enabled(t)
	persisted, output := filepath.Join(s.Root, "tool-results", "b1.txt"), counting(100_000)
	s.Write(persisted, output)
	statsCall(s, "Bash", rig.Fields{"command": "seq"},
		rig.Fields{"stdout": output[:30_000], "persistedOutputPath": persisted})
	statsRead(s, persisted, output[:4000])
	if total := statsOf(s).Total; total.Baseline != 500 || total.ReadBack != 1000 {
		t.Errorf("got %+v", total)
	}
}

func TestStatsSince(t *testing.T) {
	s := rig.New(t)
	for _, days := range []int{40, 10, 3, 0} {
		entry := ledger.Entry{Time: time.Now().AddDate(0, 0, -days), Kind: ledger.Left, Program: "go"}
		rig.Must(t, statsLedger(s).Append(entry))
	}
	date := time.Now().AddDate(0, 0, -20).Format(time.DateOnly)
	for since, want := range map[string]int{"12h": 1, "7d": 2, "2w": 3, date: 3, "": 4} {
		if report := statsOf(s, "--since", since); report.Total.Calls != want || len(report.Days) != want {
			t.Errorf("--since %s: got %+v", since, report.Total)
		}
	}
	for _, since := range []string{"7", "-1d", "-1h"} {
		wantRefusal(s, 2, "cannot read --since", "stats", "--since", since)
	}
	wantRefusal(s, 2, "takes no other flag", "stats", "--reset", "--since", "7d")
	if calls := statsOf(s).Total.Calls; calls != 4 {
		t.Errorf("after a refused reset there are %d calls", calls)
	}
}

func TestParallelHooksLoseNoLedgerLine(t *testing.T) {
	s := enabled(t)
	// The ledger fills up and rotates among these calls.
	const old = "v1\t1\thook\tleft\t0\told\t1\t1\t1\t\n"
	oldCount := (ledger.HalfSize - 1000) / len(old)
	s.Write(statsLedger(s).Path(), strings.Repeat(old, oldCount))
	var hooks sync.WaitGroup
	for i := range 50 {
		hooks.Go(func() { statsBash(s, fmt.Sprint("program", i), counting(500+i%5)) })
	}
	hooks.Wait()
	if report := statsOf(s); report.Total.Cut != 50 || len(report.Programs) != 51 || report.Total.Calls != oldCount+50 {
		t.Errorf("got %+v and %d programs", report.Total, len(report.Programs))
	}
}

func TestABrokenLedgerDoesNotStopTheFilter(t *testing.T) {
	for name, spoil := range map[string]func(s *rig.Sandbox, path string){
		"no state folder can be made": func(s *rig.Sandbox, _ string) { s.Write(filepath.Join(s.Home, ".local"), "") },
		"a folder in its place":       func(s *rig.Sandbox, path string) { s.Write(filepath.Join(path, "x"), "") },
		"garbage": func(s *rig.Sandbox, path string) {
			s.Write(path, strings.Repeat("\x00\xff\tseq\n", 9999))
		},
		"read-only": func(s *rig.Sandbox, path string) {
			s.Write(path, "")
			rig.Must(t, os.Chmod(path, 0o400))
		},
	} {
		s := enabled(t)
		spoil(s, statsLedger(s).Path())
		if !strings.Contains(statsBash(s, "seq 1 500", counting(500)), "lines omitted") {
			t.Errorf("%s: the output was not filtered", name)
		}
	}
}
