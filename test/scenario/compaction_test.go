//go:build unix

package scenario

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"hookctl/internal/rig"
	"hookctl/pkg/agent/claude/transcript"
)

// compactor is a sandbox with one conversation, which reads files and then answers.
type compactor struct {
	*rig.Sandbox
	transcript, folder string
	fields             rig.Fields
}

type compactReply struct {
	Rows         []json.RawMessage
	Skip, Notice string
}

func fileText(number, lines int) string {
	var text strings.Builder
	for line := range lines {
		fmt.Fprintf(&text, "%d\tcall(\"file %d, line %[1]d\", withSome, argumentsToo)\n", line+1, number)
	}
	return text.String()
}

func newCompactor(t *testing.T, s *rig.Sandbox, session string, files, lines int) compactor {
	t.Helper()
	history := new(rig.Transcript).Prompt("Read them all, " + session + ".")
	for number := range files {
		history.Call("Read", rig.Fields{"file_path": fmt.Sprint("/p/f", number)}, fileText(number, lines), nil)
	}
	stem := filepath.Join(s.Home, ".claude", "projects", "p", session)
	s.Write(stem+".jsonl", history.Reply("All read.").String())
	window, err := transcript.ReadWindow(strings.NewReader(history.String()))
	rig.Must(t, err)
	s.Hookctl("on")
	fields := rig.ModCompaction(window.Messages).With("hook_event_name", "ModCompact").With("session_id", session).
		With("transcript_path", stem+".jsonl").With("cwd", s.Project)
	return compactor{s, stem + ".jsonl", filepath.Join(stem, "tool-results"), fields}
}

func usualCompactor(t *testing.T) compactor {
	t.Helper()
	t.Parallel()
	return newCompactor(t, rig.New(t), "one", 20, 100)
}

func (c compactor) event() string {
	text, err := json.Marshal(c.fields)
	rig.Must(c.T, err)
	return string(text)
}

func (c compactor) compact(event string) (reply compactReply, text string) {
	if text = c.Hook("precompact", event); text != "" {
		rig.Must(c.T, json.Unmarshal([]byte(text), &reply))
	}
	return reply, text
}

// archive is the file that a reply names.
func (c compactor) archive(reply string) string {
	c.T.Helper()
	path := regexp.MustCompile(`~/\S+/hk-moved-\d+\.txt`).FindString(reply)
	return c.Read(strings.Replace(path, "~", c.Home, 1))
}

func (c compactor) mustFallBack(reason string) {
	c.T.Helper()
	if reply, _ := c.compact(c.event()); reply.Rows != nil || reply.Skip != "" {
		c.T.Errorf("want the client's summary, got %.300s", reply)
	}
	rig.Contains(c.T, c.Hookctl("stats"), reason)
}

func TestCompactShowsWhatTheModWouldGetAndChangesNothing(t *testing.T) {
	c := usualCompactor(t)
	var shown struct{ Messages []rig.Message }
	rig.Must(t, json.Unmarshal([]byte(c.Hookctl("compact", c.transcript, "--json")), &shown))
	rig.Must(t, rig.Validate(shown.Messages))
	rig.Contains(t, c.Hookctl("compact", c.transcript), "Read them all, one.", "estimated tokens")
	if _, err := os.Stat(c.folder); err == nil {
		t.Error("the preview saved something")
	}
	rig.Contains(t, c.Hookctl("stats"), "Nothing is recorded")

	_, reply := c.compact(c.event())
	for _, result := range (rig.Request{Messages: shown.Messages}).Results() {
		if text, _ := json.Marshal(result.Content.Text()); strings.Contains(string(text), "[hookctl") {
			rig.Contains(t, reply, string(text))
		}
	}
	c.Write(c.ConfigFile(), "[compact]\nkeep_tokens = 10\n")
	rig.Contains(t, c.Hookctl("compact", "--json", c.transcript), `"fallback": "what must stay is more than`)
	c.Write(c.ConfigFile(), "[compact]\nenabled = false\n")
	rig.Contains(t, c.Hookctl("compact", c.transcript), "its own summary", "switched off")
	rig.Contains(t, c.Run("", rig.Bin("hookctl"), "compact", c.ConfigFile()).Stderr, "holds no conversation")
}

func TestAKilledCompactionLeavesNoHalfArchive(t *testing.T) {
	t.Parallel()
	c := newCompactor(t, rig.New(t), "one", 200, 200)
	event, started := c.event(), time.Now()
	_, reply := c.compact(event)
	whole, took, random := c.archive(reply), time.Since(started), rand.New(rand.NewPCG(1, 2))
	for range 25 {
		rig.Must(t, os.RemoveAll(c.folder))
		var printed strings.Builder
		cmd := c.Command(rig.Bin("precompact"))
		cmd.Stdin, cmd.Stdout = strings.NewReader(event), &printed
		rig.Must(t, cmd.Start())
		time.Sleep(time.Duration(random.Int64N(int64(took))))
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		archives, _ := filepath.Glob(filepath.Join(c.folder, "hk-moved-*"))
		saved := len(archives) == 1 && c.Read(archives[0]) == whole
		if !saved && printed.Len()+len(archives) > 0 {
			t.Fatalf("%d bytes of reply beside the archives %q", printed.Len(), archives)
		}
	}
	if again, _ := c.compact(event); again.Rows == nil {
		t.Error("what a killed run left stops the next one")
	}
}

func TestNothingIsReplacedThatCannotBeSaved(t *testing.T) {
	t.Run("full disk", func(t *testing.T) {
		c := usualCompactor(t)
		result := c.Run(c.event(), "sh", "-c", `trap '' XFSZ; ulimit -f 20; exec "$0"`, rig.Bin("precompact"))
		rig.Lacks(t, result.Stdout, "rows")
		rig.Contains(t, result.Stdout, "could not be saved")
		if left, _ := os.ReadDir(c.folder); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
	t.Run("read-only folder", func(t *testing.T) {
		c := usualCompactor(t)
		reply := c.Run(c.event(), filepath.Join(makeReadOnly(t, c.Sandbox), "precompact")).Stdout
		rig.Lacks(t, reply, "rows")
		rig.Contains(t, reply, "could not be saved")
	})
	t.Run("no transcript", func(t *testing.T) {
		c := usualCompactor(t)
		c.fields["transcript_path"] = ""
		c.mustFallBack("the conversation is not saved")
	})
}

func TestCompactionPastTheClientsLimitsFallsBack(t *testing.T) {
	t.Parallel()
	long := newCompactor(t, rig.New(t), "one", 1, 1)
	long.Write(long.ConfigFile(), "[compact]\nkeep_tokens = 9000000\n")
	// The agent's prose is sent back in full. JSON spells each of its control characters with six bytes.
	history := new(rig.Transcript).Prompt("Write.")
	for range 400 {
		history.Reply(strings.Repeat("\a", 20_000)).Prompt("More.")
	}
	window, err := transcript.ReadWindow(strings.NewReader(history.String()))
	rig.Must(t, err)
	maps.Copy(long.fields, rig.ModCompaction(window.Messages))
	long.mustFallBack("more than the client takes")

	newCompactor(t, rig.New(t), "one", 2100, 3).mustFallBack("only a part of this conversation")
}

func TestLoneSurrogatesDoNotStopACompaction(t *testing.T) {
	c := usualCompactor(t)
	event := strings.ReplaceAll(c.event(), "argumentsToo", `half \ud83d of \ude00 one`)
	reply, text := c.compact(event)
	if reply.Rows == nil || strings.Contains(text, `\ud83d`) {
		t.Fatalf("%.500s", text)
	}
	rig.Contains(t, c.archive(text), "file 3, line 50\", withSome, half \ufffd of \ufffd one)")
}

func TestConversationsThatCompactAtOnceDoNotMix(t *testing.T) {
	t.Parallel()
	s := rig.New(t)
	first, second := newCompactor(t, s, "one", 20, 100), newCompactor(t, s, "two", 21, 100)
	subagent := newCompactor(t, s, "one", 22, 100)
	subagent.fields["agent_id"] = "a1"
	var all sync.WaitGroup
	for i, c := range []compactor{first, second, subagent, first} {
		all.Go(func() {
			_, reply := c.compact(c.event())
			archive := c.archive(reply)
			rig.Contains(t, archive, "Read them all, "+filepath.Base(filepath.Dir(c.folder)), fileText(19+i%3, 100))
			rig.Lacks(t, archive, fileText(20+i%3, 100))
		})
	}
	all.Wait()
	rig.Contains(t, s.Hookctl("stats"), "4 compactions")
}

func TestTheBriefAfterOurCompactionLeavesOutWhatStayed(t *testing.T) {
	c := usualCompactor(t)
	classic := func(hook, name string) string {
		event, _ := json.Marshal(rig.Fields{
			"hook_event_name": name, "source": "compact", "session_id": "one", "transcript_path": c.transcript,
			"cwd": c.Project,
		})
		return c.Hook(hook, string(event))
	}
	c.compact(c.event())
	rig.Lacks(t, classic("sessionstart", "SessionStart"), "Read them all")
	rig.Contains(t, c.Hookctl("memory", "show", "one"), "Read them all")
	rig.Contains(t, classic("sessionstart", "SessionStart"), "Read them all")

	// If the client turns our result down, it writes a summary, and the whole brief is needed.
	c.compact(c.event())
	classic("precompact", "PreCompact")
	rig.Contains(t, classic("sessionstart", "SessionStart"), "Read them all")
}

func TestNoSummaryIsWrittenAheadOfTimeOrForAnEarlyCompaction(t *testing.T) {
	c := usualCompactor(t)
	c.fields["trigger"] = "precompute"
	if reply, _ := c.compact(c.event()); reply.Skip == "" || reply.Rows != nil {
		t.Errorf("ahead of time: %.300s", reply)
	}
	c.fields["trigger"], c.fields["early"], c.fields["transcript_path"] = "manual", true, ""
	if reply, _ := c.compact(c.event()); reply.Skip == "" {
		t.Errorf("early: %.300s", reply)
	}
}

func TestMovedTextOutlastsTheClientsCleanUp(t *testing.T) {
	parent := usualCompactor(t)
	reply, text := parent.compact(parent.event())
	files, err := filepath.Glob(filepath.Join(parent.folder, "hk-moved-*"))
	rig.Must(t, err)
	archive, content, lastMonth := files[0], parent.archive(text), time.Now().AddDate(0, -1, 0)
	endTurn := func(c compactor) {
		rig.Must(t, os.Chtimes(archive, lastMonth, lastMonth))
		c.compact(strings.Replace(c.event(), "ModCompact", "ModPause", 1))
		if info, err := os.Stat(archive); err != nil || !info.ModTime().After(lastMonth) {
			t.Errorf("the client would delete the archive: %v", err)
		}
	}
	endTurn(parent)
	fork := newCompactor(t, parent.Sandbox, "fork", 20, 100)
	fork.Write(fork.transcript, string(reply.Rows[0])+"\n")
	endTurn(fork)

	// A fork that compacts takes the files along, as its new preface names only its own folder.
	var preface struct{ Built struct{ Text string } }
	rig.Must(t, json.Unmarshal(reply.Rows[0], &preface))
	spelled, _ := json.Marshal(preface.Built.Text)
	other := newCompactor(t, parent.Sandbox, "other", 20, 100)
	event := strings.ReplaceAll(other.event(), `"Read them all, other."`, string(spelled))
	other.compact(event)
	rig.Must(t, os.RemoveAll(parent.folder))
	for _, c := range []compactor{fork, other} {
		if c.Read(filepath.Join(c.folder, filepath.Base(archive))) != content {
			t.Errorf("%s has other text", c.folder)
		}
	}
	rig.Must(t, os.RemoveAll(other.folder))
	if reply, _ := other.compact(event); reply.Rows == nil {
		t.Error("a conversation whose files are gone cannot be compacted")
	}
}
