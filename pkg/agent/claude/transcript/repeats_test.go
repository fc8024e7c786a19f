package transcript

import (
	"encoding/json"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

// keepAll adds a compaction by a mod, which writes again the messages since the last one. It returns their new ids.
func keepAll(t *testing.T, talk *rig.Transcript, marked bool) (ids []string) {
	text := talk.String()
	boundary := rig.Fields{"type": "system", "subtype": "compact_boundary", "logicalParentUuid": talk.Parent}
	talk.Parent = ""
	talk.Add(boundary)
	for line := range strings.Lines(text) {
		var record rig.Fields
		rig.Must(t, json.Unmarshal([]byte(line), &record))
		if record["subtype"] == "compact_boundary" {
			text = text[strings.Index(text, line)+len(line):]
		}
	}
	for line := range strings.Lines(text) {
		var record rig.Fields
		rig.Must(t, json.Unmarshal([]byte(line), &record))
		if marked {
			record["copyOf"] = record["uuid"]
		}
		ids = append(ids, talk.Add(record).Parent)
	}
	return ids
}

func TestKeptMessagesCountOnceAndAPromptTypedAgainCountsAgain(t *testing.T) {
	for _, marked := range []bool{true, false} {
		talk := newTalk().Prompt("go").Fail("Bash", rig.Fields{"command": "make"}, userSaid+"no").Reply("Done.").
			Prompt("go").Fail("Bash", rig.Fields{"command": "make"}, "Exit code 2").Reply("Done.")
		keepAll(t, talk, marked)
		talk.Prompt("go").Reply("Done.")
		keepAll(t, talk, marked)
		digest := digestOf(t, talk.Prompt("go"))
		wantSaid(t, digest, "go", "no", "go", "go", "go")
		if len(digest.Runs) != 1 || len(digest.Endings) != 3 || digest.InViewFrom != 0 {
			t.Errorf("marked %t: %+v", marked, digest)
		}
	}
}

func TestRebuiltMessagesAndKeptAttachmentsAreNotNew(t *testing.T) {
	talk := newTalk().Prompt("a long paste").Add(queuedCommand("and this")).Reply("Done.").Prompt("dropped")
	talk.Add(rig.Fields{"type": "system", "subtype": "compact_boundary"}).
		Add(rig.Turn("user", "a [...] paste").With("rowSource", "hook")).
		Add(queuedCommand("and this").With("copyOf", "gone"))
	wantSaid(t, digestOf(t, talk.Prompt("dropped")), "a long paste", "and this", "dropped", "dropped")
}

func TestAPromptTypedAgainAfterASummaryIsNew(t *testing.T) {
	wantSaid(t, digestOf(t, newTalk().Prompt("yes").Reply("Done.").Compact("summary").Prompt("yes")), "yes", "yes")
}

func TestARewindAmongKeptMessagesTakesBackTheirOriginals(t *testing.T) {
	talk := newTalk().Prompt("one").Reply("Done.").Prompt("two").Reply("Done.")
	kept := keepAll(t, talk, true)
	talk.Prompt("three").Reply("Done.").Parent = kept[3]
	wantSaid(t, digestOf(t, talk.Prompt("three again")), "one", "two", "three again")
	talk.Parent = kept[1]
	wantSaid(t, digestOf(t, talk.Prompt("two again")), "one", "two again")
}

func TestAForkThatOpensWithKeptMessagesKeepsThem(t *testing.T) {
	talk := newTalk().Prompt("one").Reply("Done.")
	before := talk.Len()
	keepAll(t, talk, true)
	wantSaid(t, digestIn(t, t.TempDir(), "fork.jsonl", talk.Prompt("two").String()[before:]), "one", "two")
}

func TestAForkFindsItsParentByTheNoticeOfOurCompaction(t *testing.T) {
	dir := t.TempDir()
	talk := newTalk().Prompt("early").Compact("summary").Prompt("one")
	before := talk.Len()
	talk.Add(rig.Fields{"type": "system", "subtype": "compact_boundary"}).
		Add(rig.Turn("user", ourNotice+"saved it in ~/p/parent/tool-results/hk-1.txt]").With("rowSource", "hook")).
		Add(rig.Turn("user", "one").With("copyOf", "x"))
	digestIn(t, dir, "parent.jsonl", talk.String())
	wantSaid(t, digestIn(t, dir, "fork.jsonl", talk.Prompt("two").String()[before:]), "early", "one", "two")
}
