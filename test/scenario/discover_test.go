package scenario

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hookctl/internal/rig"
	"hookctl/internal/tokens"
	"hookctl/pkg/output/discover"
)

func discoverCall(command, result string) string {
	id, failed := fmt.Sprint(command, len(result)), strings.HasPrefix(result, "Exit code")
	var lines strings.Builder
	for _, record := range []rig.Fields{
		rig.Turn("assistant", []rig.Fields{
			{"type": "tool_use", "id": id, "name": "Bash", "input": rig.Fields{"command": command}},
		}),
		rig.Turn("user", []rig.Fields{
			{"type": "tool_result", "tool_use_id": id, "content": result, "is_error": failed},
		}),
	} {
		_ = json.NewEncoder(&lines).Encode(record)
	}
	return lines.String()
}

func discoverReport(s *rig.Sandbox, args ...string) (report discover.Report) {
	s.T.Helper()
	rig.Must(s.T, json.Unmarshal([]byte(s.Hookctl(append([]string{"discover", "--json"}, args...)...)), &report))
	return report
}

func TestDiscoverReplaysTheUsersOwnAndWritesNothing(t *testing.T) {
	s := rig.New(t)
	project := filepath.Join(s.Home, ".claude", "projects", "it's é [1]")
	s.Write(filepath.Join(project, "a.jsonl"),
		discoverCall("seq 1 2000", counting(2000))+"{torn\n"+discoverCall("cat \x1b[2Jbig.go", counting(3000)))
	s.Write(filepath.Join(project, "a", "subagents", "b.jsonl"),
		discoverCall("make", "Exit code 2\n"+counting(2000))+discoverCall("pwd", "/src"))
	s.Write(filepath.Join(project, "notes.md"), discoverCall("ls", "not a transcript"))
	before := listTree(t, s.Root)

	report := discoverReport(s)
	counts := []int{report.Transcripts, report.Total.Calls, report.Total.Cut, len(report.Routes)}
	if !slices.Equal(counts, []int{2, 4, 2, 2}) || report.Largest[0].Command != "cat ?[2Jbig.go" {
		t.Errorf("got %+v", report)
	}
	rig.Contains(t, s.Hookctl("discover"), "No request's usage is recorded in 2 transcripts", "of 4 outputs",
		"Saved on commands that succeeded", "Saved on commands that failed")
	if after := listTree(t, s.Root); !slices.Equal(before, after) {
		t.Errorf("it left %v", after)
	}
	s.Write(s.ConfigFile(), "[command.seq]\nenabled = false")
	total := discoverReport(s, project, filepath.Join(project, "a.jsonl")).Total
	if total.Calls != 4 || total.Cut != 1 {
		t.Errorf("with seq exempt and a file named twice, got %+v", total)
	}
}

func TestDiscoverCountsAForksCopiesOnce(t *testing.T) {
	s := rig.New(t)
	talk := new(rig.Transcript).Call("Bash", rig.Fields{"command": "make"}, counting(500), nil)
	s.Write(filepath.Join(s.Project, "parent.jsonl"), talk.String())
	talk.Call("Bash", rig.Fields{"command": "make"}, counting(500), nil)
	s.Write(filepath.Join(s.Project, "fork.jsonl"), talk.String())
	if calls := discoverReport(s, s.Project).Total.Calls; calls != 2 {
		t.Errorf("counted %d calls", calls)
	}
}

func TestDiscoverCountsASavedOutputAgainstItsPreview(t *testing.T) {
	s := rig.New(t)
	saved, transcript := filepath.Join(s.Root, "b1.txt"), filepath.Join(s.Root, "t.jsonl")
	preview := "<persisted-output>\nFull output saved to: " + saved + "\n" + counting(520)
	s.Write(transcript, discoverCall("seq 1 90000", preview))
	baseline := int64(len(preview) / tokens.BytesPerToken)
	if total := discoverReport(s, transcript).Total; total.Baseline != baseline || total.Saved != 0 {
		t.Errorf("with the file gone, got %+v", total)
	}
	s.Write(saved, counting(90_000))
	if total := discoverReport(s, transcript).Total; total.Baseline != baseline || total.Cut != 1 {
		t.Errorf("got %+v", total)
	}
}

func TestDiscoverReadsFilesAsPeopleSaveThem(t *testing.T) {
	s := rig.New(t)
	path, clean := filepath.Join(s.Root, "t.jsonl"), discoverCall("seq 1 500", counting(500))
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for _, text := range []string{clean, "\ufeff" + clean, crlf, strings.TrimSpace(clean)} {
		s.Write(path, text)
		if total := discoverReport(s, path).Total; total.Cut != 1 {
			t.Errorf("%.40q: got %+v", text, total)
		}
	}
	s.Write(path, "")
	rig.Contains(t, s.Hookctl("discover", path), "no finished command in 1 file")
	wantRefusal(s, 1, "there are no transcripts in", "discover")
	wantRefusal(s, 1, "absent.jsonl", "discover", "absent.jsonl")
}
