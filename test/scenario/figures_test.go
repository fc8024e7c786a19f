package scenario

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hookctl/internal/rig"
	"hookctl/pkg/output"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/ledger/compactions"
)

// figuresCall sends posttool a call of a conversation, and returns the stdout of its reply.
func figuresCall(s *rig.Sandbox, origin ledger.Origin, tool string, input, response rig.Fields) string {
	s.T.Helper()
	return repliedStdout(s, rig.Fields{
		"hook_event_name": "PostToolUse", "cwd": origin.Project, "session_id": origin.Session,
		"transcript_path": filepath.Join(s.Home, "p", origin.Session+".jsonl"),
		"tool_name":       tool, "tool_input": input, "tool_response": response,
	})
}

func figuresBash(s *rig.Sandbox, origin ledger.Origin, command, printed string) string {
	s.T.Helper()
	return figuresCall(s, origin, "Bash", rig.Fields{"command": command}, rig.Fields{"stdout": printed})
}

func figuresOf(s *rig.Sandbox, flags ...string) (report ledger.Report) {
	s.T.Helper()
	rig.Must(s.T, json.Unmarshal([]byte(s.Hookctl(append([]string{"stats", "--json"}, flags...)...)), &report))
	return report
}

func wantRefusal(s *rig.Sandbox, exitCode int, cause string, args ...string) {
	s.T.Helper()
	result := s.Run("", rig.Bin("hookctl"), args...)
	if result.ExitCode != exitCode || !strings.Contains(result.Stderr, cause) {
		s.T.Errorf("%q: got %+v", args, result)
	}
}

func slash(s *rig.Sandbox, session, args string, flags ...string) string {
	s.T.Helper()
	event, _ := json.Marshal(rig.Fields{"session_id": session, "cwd": s.Project, "args": args})
	var reply struct{ Text string }
	result := s.Run(string(event), rig.Bin("hookctl"), append([]string{"slash"}, flags...)...)
	rig.Must(s.T, json.Unmarshal([]byte(result.Stdout), &reply))
	return reply.Text
}

func TestStatsCountCompactionsAndTheTextReadBack(t *testing.T) {
	s := enabled(t)
	origin := ledger.Origin{Project: s.Project, Session: "s1"}
	for _, record := range []ledger.Compaction{
		{Before: 150_000, After: 30_000, Took: 9 * time.Millisecond},
		{Before: 100_000, After: 25_000, Took: 2 * time.Millisecond, Early: true},
		{Before: 150_000, After: 25_000, Took: 4 * time.Millisecond},
		{Before: 900, Fallback: "a rare reason", Took: time.Second},
		{Before: 900, Fallback: "the usual \x1b[2Jreason"},
		{Before: 900, Fallback: "the usual \x1b[2Jreason"},
	} {
		record.Time, record.Origin = time.Now(), origin
		rig.Must(t, compactions.Append(statsLedger(s), record))
	}
	moved := filepath.Join(s.Home, "p", "s1", "tool-results", "hk-moved-1.txt")
	content := rig.Fields{"file": rig.Fields{"content": strings.Repeat("x", 4000)}}
	figuresCall(s, origin, "Read", rig.Fields{"file_path": moved}, content)
	figuresBash(s, origin, "sed -n 1,2p "+moved, strings.Repeat("y", 40))
	if filtered := figuresBash(s, origin, "cat "+moved, counting(500)[:1000]); filtered != "" {
		t.Errorf("moved text came back as %q", filtered)
	}

	report := figuresOf(s, "--session", "s1")
	got, _ := json.Marshal(report.Compaction)
	want, _ := json.Marshal(ledger.CompactionTotals{
		Count: 3, Early: 1, Before: 400_000, After: 80_000, Reads: 3, ReadBack: 1260, MedianMS: 4, LongestMS: 9,
		Fallbacks: []ledger.Fallback{{Reason: "the usual ?[2Jreason", Count: 2}, {Reason: "a rare reason", Count: 1}},
	})
	if string(got) != string(want) || report.Total != (ledger.Totals{}) {
		t.Errorf("got %s and %+v", got, report.Total)
	}
	for _, text := range []string{s.Hookctl("stats"), slash(s, "s1", "")} {
		rig.Contains(t, text, "400,000 in 3 compactions, 1 of them early", "80,000 (20% left)", "9 ms at most",
			"1,260 in 3 reads", "2 times: the usual")
	}
	rig.Contains(t, slash(s, "s2", ""), "has not been compacted")
}

func TestStatsForOneProjectOrConversation(t *testing.T) {
	s := enabled(t)
	wantRefusal(s, 1, "no conversation is recorded", "stats", "--session")
	link := filepath.Join(s.Root, "link")
	rig.Must(t, os.Symlink(s.Project, link))
	yesterday := time.Now().AddDate(0, 0, -1)
	origins := []ledger.Origin{
		{Project: s.Project, Session: "aa-1"}, {Project: filepath.Join(s.Project, "web"), Session: "aa-2"},
		{Project: s.Project + "-other", Session: "bb-1"},
	}
	old := ledger.Entry{Time: yesterday, Kind: ledger.Left, Origin: origins[0]}
	rig.Must(t, statsLedger(s).Append(old))
	for _, origin := range origins {
		figuresBash(s, origin, "seq 1 500", counting(500))
	}
	latest := ledger.Compaction{Time: time.Now().Add(time.Minute), Origin: origins[1]}
	rig.Must(t, compactions.Append(statsLedger(s), latest))

	for _, test := range []struct {
		flags              []string
		calls, compactions int
	}{
		{nil, 4, 1},
		{[]string{"--project"}, 3, 1},
		{[]string{"--project", "--since", "today"}, 2, 1},
		{[]string{"--project", "web"}, 1, 1},
		{[]string{"--project", link}, 3, 1},
		{[]string{"--project=" + origins[2].Project}, 1, 0},
		{[]string{"--session", "aa-1"}, 2, 0},
		{[]string{"--session", "b"}, 1, 0},
		{[]string{"--session"}, 1, 1},
		{[]string{"--session", "cc"}, 0, 0},
	} {
		got := figuresOf(s, test.flags...)
		if got.Total.Calls != test.calls || got.Compaction.Count != test.compactions {
			t.Errorf("%q: got %d calls and %d compactions", test.flags, got.Total.Calls, got.Compaction.Count)
		}
	}
	wantRefusal(s, 1, "2 conversations", "stats", "--session", "aa")
	rig.Contains(t, s.Hookctl("stats", "--session", "cc"), "Nothing is recorded for conversation cc")
	s.Env = append(s.Env, "CLAUDE_CODE_SESSION_ID=aa-1")
	if calls := figuresOf(s, "--session").Total.Calls; calls != 2 {
		t.Errorf("inside a conversation, got %d calls", calls)
	}
}

func TestLastShowsExactlyWhatTheModelWasNotShown(t *testing.T) {
	s := enabled(t)
	wantRefusal(s, 1, "no output has been cut", "last")
	s.Write(s.ConfigFile(), "[defaults]\nkeep = ['^kept']")
	first, second := ledger.Origin{Project: s.Project, Session: "s1"}, ledger.Origin{Project: s.Project, Session: "s2"}
	// Lines that stay stand far apart, among thousands that go.
	printed := strings.Replace(counting(3000), "\n1000\n", "\n1000\nkept \x1b]0;title\aone\b\n", 1)
	printed = strings.Replace(printed, "\n2000\n", "\n2000\nkept two\n", 1)
	shown := figuresBash(s, first, "./count \"twice\"\n# ```", printed)
	later := figuresBash(s, second, "seq 1 700", counting(700))
	figuresBash(s, second, "cat main.go", counting(700))

	rig.Contains(t, s.Hookctl("last"), "$ seq 1 700\n", "\n-350\n", "+++ what the model read")
	var cut output.Cut
	rig.Must(t, json.Unmarshal([]byte(s.Hookctl("last", "2", "--json")), &cut))
	if cut.Full != printed || cut.Shown != shown || cut.Command != "./count \"twice\"\n# ```" {
		t.Errorf("got %.300q", cut)
	}
	text := s.Hookctl("last", "--session", "s1")
	rig.Lacks(t, text, "\x1b", "\a", "\b")
	rig.Contains(t, shown, "kept two")
	rig.Lacks(t, text, "\n-kept two\n", "\n+kept two\n")
	rig.Contains(t, text, "\n-1500\n", "\n-2500\n")
	rig.Contains(t, slash(s, "s1", "last"), "````diff\n$ ./count", "more lines\n", "\n-1985\n", "--session s1")
	rig.Contains(t, slash(s, "s1", ""), "in 1 call", "Latest cuts", `./count "twice" #`)
	rig.Contains(t, slash(s, "s1", "last 2"), "there is no cut 2")

	wantRefusal(s, 1, "the ledger has 2 cuts", "last", "3")
	wantRefusal(s, 2, "give 1 for the latest", "last", "0")
	wantRefusal(s, 2, "give 1 for the latest", "last", "1", "2")
	rig.Must(t, os.Remove(strings.Replace(rig.RecoveryPath(later), "~", s.Home, 1)))
	wantRefusal(s, 1, "no longer kept", "last")
}

func TestTheSlashCommandFlipsTheToggleThatTheHooksRead(t *testing.T) {
	s := rig.New(t)
	folder := filepath.Join(s.Root, "elsewhere")
	rig.Contains(t, slash(s, "s1", "", "--config-dir", folder), "The hooks are off")
	for _, args := range []string{"on please", "of", "frobnicate"} {
		rig.Contains(t, slash(s, "s1", args, "--config-dir", folder), "/hookctl on and /hookctl off")
	}
	slash(s, "s1", " ON ", "--config-dir", folder)
	slash(s, "s1", "off the record", "--config-dir", folder)
	rig.Contains(t, slash(s, "s1", "", "--config-dir", folder), "The hooks are on", "has had nothing to shorten")
	rig.Contains(t, slash(s, "s1", ""), "The hooks are off")
	for text, want := range map[string]string{
		"[compact]\nenabled = false": "turns compaction off here", "[filter]\nenabled = false": "the filter off here",
		"[filter": "The config has an error",
	} {
		s.Write(filepath.Join(folder, "config.toml"), text)
		rig.Contains(t, slash(s, "s1", "", "--config-dir", folder), want)
	}
	slash(s, "s1", "off", "--config-dir", folder)
	rig.Contains(t, slash(s, "s1", "", "--config-dir", folder), "The hooks are off")
}
