package scenario

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hookctl/internal/rig"
	"hookctl/pkg/output/discover"
)

// billedTalk spells a conversation with times and usage, at four bytes a token.
type billedTalk struct {
	rig.Transcript
	common       rig.Fields
	now          time.Time
	cached, size int
}

func newBilledTalk(common rig.Fields) *billedTalk {
	talk := &billedTalk{common: common, now: time.Unix(1_800_000_000, 0), size: 20_000}
	return talk.user("Tidy the parser.")
}

func (b *billedTalk) add(record rig.Fields) *billedTalk {
	maps.Copy(record, b.common)
	b.now = b.now.Add(time.Second)
	b.Add(record.With("timestamp", b.now.UTC().Format(time.RFC3339)))
	return b
}

func (b *billedTalk) user(text string) *billedTalk { return b.add(rig.Turn("user", text)) }

// reply writes a record for each block, as the client does. Only the last has all of the output.
func (b *billedTalk) reply(blocks ...rig.Fields) *billedTalk {
	id := fmt.Sprint("msg_", b.Len())
	for i, block := range blocks {
		written := b.size - b.cached
		usage := rig.Fields{
			"cache_read_input_tokens": b.cached, "cache_creation_input_tokens": written,
			"cache_creation": rig.Fields{"ephemeral_1h_input_tokens": written},
			"output_tokens":  100 * (i + 1) / len(blocks),
		}
		b.add(rig.Fields{"type": "assistant", "message": rig.Fields{"id": id, "content": []any{block}, "usage": usage}})
	}
	b.cached, b.size = b.size, b.size+100
	return b
}

func (b *billedTalk) answer(text string) *billedTalk {
	return b.reply(rig.Fields{"type": "thinking", "thinking": ""}, rig.Fields{"type": "text", "text": text})
}

func (b *billedTalk) call(tool string, input rig.Fields, result string) *billedTalk {
	id := fmt.Sprint("toolu_", b.Len())
	b.reply(rig.Fields{"type": "tool_use", "id": id, "name": tool, "input": input})
	b.size += len(result) / 4
	return b.add(rig.Turn("user", []rig.Fields{{"type": "tool_result", "tool_use_id": id, "content": result}}))
}

// explore reads files until the conversation has some 150,000 tokens, and ends the turn.
func (b *billedTalk) explore() *billedTalk {
	for file := 0; b.size < 150_000; file++ {
		var text strings.Builder
		for line := 1; line <= 400; line++ {
			fmt.Fprintf(&text, "%d\t\ttotal += weight_%d_%d * factor\n", line, file, line)
		}
		b.call("Read", rig.Fields{"file_path": fmt.Sprintf("/src/part%d.go", file)}, text.String())
	}
	return b.answer("I have read it all.")
}

func (b *billedTalk) rest(pause time.Duration) *billedTalk {
	if b.now = b.now.Add(pause); pause >= time.Hour {
		b.cached = 0
	}
	return b.user("Go on.")
}

func (b *billedTalk) summarise() *billedTalk {
	b.add(rig.Fields{"type": "system", "subtype": "compact_boundary", "compactMetadata": rig.Fields{"trigger": "auto"}})
	b.cached, b.size = 20_000, 22_000
	return b.add(rig.Turn("user", strings.Repeat("sum ", 2000)).With("isCompactSummary", true))
}

func (b *billedTalk) replay(s *rig.Sandbox) discover.Model {
	s.T.Helper()
	s.Write(filepath.Join(s.Project, "talk.jsonl"), b.String())
	return discoverReport(s, s.Project).Model
}

func TestTheReplayBillsEachRequestOnceAcrossRecordsAndForks(t *testing.T) {
	s := rig.New(t)
	talk := newBilledTalk(nil).answer("Which one?").user("Both.").answer("Done.")
	want := discover.Spending{Requests: 2, Context: 40_100, Cost: 2*20_000 + 500 + 2000 + 2*100 + 500}
	s.Write(filepath.Join(s.Project, "twice.jsonl"), talk.String()+talk.String())
	if model := talk.replay(s); model != (discover.Model{Without: want, With: want}) {
		t.Errorf("got %+v", model)
	}
	if model := talk.user("More.").answer("Done.").replay(s); model.Without.Requests != 3 {
		t.Errorf("with a fork that went on, got %+v", model)
	}
}

func TestTheReplayCompactsEarlyAsTheConfigSays(t *testing.T) {
	for _, test := range []struct {
		config string
		common rig.Fields
		pause  time.Duration
		times  int
	}{
		{"", rig.Fields{"entrypoint": "cli"}, 2 * time.Hour, 1},
		{"", nil, 30 * time.Minute, 0},
		{"", rig.Fields{"entrypoint": "sdk-cli"}, 2 * time.Hour, 0},
		{"", rig.Fields{"isSidechain": true}, 2 * time.Hour, 0},
		{`after_idle = "0"`, nil, 2 * time.Hour, 0},
		{`after_idle = "10m"`, nil, 30 * time.Minute, 0}, // The cache is still warm.
		{"at_tokens = 120000", nil, time.Minute, 1},
		{"disabled_projects = ['" + os.TempDir() + "']", rig.Fields{"cwd": os.TempDir()}, 2 * time.Hour, 0},
	} {
		s := rig.New(t)
		s.Write(s.ConfigFile(), "[compact]\n"+test.config)
		model := newBilledTalk(test.common).explore().rest(test.pause).answer("Done.").replay(s)
		early, gains := model.EarlyCompaction, test.times > 0 && test.pause > time.Hour
		if early.Times != test.times || (early.Cost > 0) != gains || model.With.Cost != model.Without.Cost-early.Cost {
			t.Errorf("%+v: got %+v", test, model)
		}
	}
}

func TestTheReplayPrintsALossAsALoss(t *testing.T) {
	s := rig.New(t)
	talk := newBilledTalk(nil).explore().summarise().user("Go on.").answer("I will use weight_0_200.")
	for range 50 {
		talk.user("And?").answer("More.")
	}
	model := talk.replay(s)
	ours := model.Compaction
	counts := [...]int{ours.Times, ours.Reads, model.Without.Summaries, model.With.Summaries}
	if counts != [...]int{1, 1, 1, 0} || ours.Cost >= 0 || ours.Context >= 0 {
		t.Errorf("got %+v", model)
	}
	rig.Contains(t, s.Hookctl("discover", s.Project), "% more.", "for 1 read of", "1 without hookctl, and 0 with it")

	s.Write(s.ConfigFile(), "[compact]\nkeep_tokens = 1")
	if model := talk.replay(s); model.With != model.Without {
		t.Errorf("where we leave it to the client, got %+v", model)
	}
}

func TestTheReplayCoversPowerShellAndMCP(t *testing.T) {
	s := rig.New(t)
	spaced := "[\n" + strings.Repeat("    {\n        \"id\": 1,\n        \"open\": true\n    },\n", 80) + "    {}\n]"
	talk := newBilledTalk(nil).
		call("PowerShell", rig.Fields{"command": "1..500 | ForEach-Object { $_ }"}, counting(500)).
		call("PowerShell", rig.Fields{"command": `Get-Content C:\src\main.go`}, counting(500)).
		call("mcp__tracker__list", rig.Fields{}, spaced).
		call("Read", rig.Fields{"file_path": "/src/a.json"}, spaced).answer("Done.")
	filter := talk.replay(s).Filter
	if total := discoverReport(s, s.Project).Total; total.Calls != 3 || filter.Times != 2 || filter.Cost <= 0 {
		t.Errorf("got %+v and %+v", total, filter)
	}
	rig.Contains(t, s.Hookctl("discover", s.Project), "Saved on MCP results", "% less.")
	s.Write(s.ConfigFile(), "[mcp.tracker]\nenabled = false")
	if times := talk.replay(s).Filter.Times; times != 1 {
		t.Errorf("with the server exempt, %d outputs are shortened", times)
	}
}

func TestTheReplayLeavesAloneWhatTheHookNeverFilters(t *testing.T) {
	s := rig.New(t)
	input := rig.Fields{"command": "seq 1 500"}
	talk := new(rig.Transcript).
		Call("Bash", input, counting(500), rig.Fields{"interrupted": true}).
		Call("Bash", input, counting(500), rig.Fields{"backgroundTaskId": "b1"}).
		Fail("Bash", input, "Exit code 137\n[Request interrupted by user for tool use]\n"+counting(500)).
		Fail("Bash", input, "The user doesn't want to proceed with this tool use.")
	s.Write(filepath.Join(s.Project, "talk.jsonl"), talk.String())
	if total := discoverReport(s, s.Project).Total; total.Calls != 0 {
		t.Errorf("got %+v", total)
	}
}
