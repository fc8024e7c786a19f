package replay

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hookctl/internal/seeded"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/compact"
	"hookctl/pkg/conversation"
)

type usage = conversation.Usage

// fixedCut is a compaction that leaves 40,000 tokens, with no name in them.
type fixedCut struct {
	compact.Schedule
	fails bool
}

func (f fixedCut) Compact([]conversation.Message) (compact.Result, bool) {
	kept := message(conversation.User, conversation.Block{Text: filler(40_000 - 500 - 20)})
	return compact.Result{Messages: []conversation.Message{kept}}, !f.fails
}

func (f fixedCut) CompactEarly(view []conversation.Message, pause compact.Pause) (compact.Result, bool) {
	if wait, ever := f.Wait(pause); !ever || wait > 0 {
		return compact.Result{}, false
	}
	return f.Compact(view)
}

var afterAnHour = fixedCut{Schedule: compact.Schedule{AfterIdle: time.Hour}}

// talk plays a conversation, and adds up its bills.
type talk struct {
	*Conversation
	now      time.Time
	headless bool
	bills    Bills
}

// begin starts a conversation whose system prompt and tools are 20,000 tokens.
func begin(compactor Compactor) *talk { return start(compactor, "", usage{LongCacheWrite: 20_000}) }

func message(role conversation.Role, block conversation.Block) conversation.Message {
	return conversation.Message{Role: role, Blocks: []conversation.Block{block}}
}

func (t *talk) play(step transcript.Step, filtered conversation.Message) Bills {
	step.Time, step.Headless = t.now, t.headless
	bills := t.Play(step, filtered)
	t.bills.Add(bills)
	return bills
}

func (t *talk) say(text string) Bills {
	said := message(conversation.User, conversation.Block{Text: text})
	return t.play(transcript.Step{Message: said}, said)
}

func (t *talk) reply(text string, billed usage) Bills {
	return t.answer(conversation.Block{Text: text}, billed)
}

func (t *talk) answer(block conversation.Block, billed usage) Bills {
	answer := message(conversation.Assistant, block)
	answer.Usage = billed
	return t.play(transcript.Step{Message: answer, StartsReply: true}, answer)
}

func (t *talk) result(full, filtered string) {
	of := func(text string) conversation.Message {
		return message(conversation.User, conversation.Block{Kind: conversation.Result, CallID: "c", Text: text})
	}
	t.play(transcript.Step{Message: of(full)}, of(filtered))
}

// summary is a compaction by the client, whose summary has 2,000 tokens.
func (t *talk) summary(trigger string) Bills {
	t.play(transcript.Step{Compaction: trigger}, conversation.Message{})
	text := message(conversation.User, conversation.Block{Text: "parseConfig " + filler(1997)})
	return t.play(transcript.Step{Message: text, Summary: true}, text)
}

// grow brings a conversation that has just begun to 180,000 tokens.
func (t *talk) grow(text string) *talk {
	t.result(text, text)
	t.reply("", usage{CacheRead: 20_000, LongCacheWrite: 160_000})
	return t
}

func filler(count int) string { return strings.Repeat("and ", count) }

// wantCosts takes a cost for each stage, in uncached input tokens.
func wantCosts(t *testing.T, what string, bills Bills, want ...int64) {
	t.Helper()
	var got []int64
	for _, bill := range bills {
		got = append(got, bill.Cost.Tokens())
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s costs %v, want %v", what, got, want)
	}
}

func TestEachKindOfTokenHasItsPublishedPrice(t *testing.T) {
	billed := usage{Input: 1, CacheRead: 100, CacheWrite: 4000, LongCacheWrite: 100_000, Output: 1_000_000}
	const want = 1 + 10 + 5000 + 200_000 + 5_000_000
	wantCosts(t, "a request", begin(nil).reply("", billed), want, want, want, want)
}

func TestWhatTheFilterDropsIsNeitherWrittenNorReadAgain(t *testing.T) {
	talk := begin(afterAnHour)
	talk.result(filler(5000), filler(1000))
	first := talk.reply("", usage{CacheRead: 20_000, LongCacheWrite: 5000})
	wantCosts(t, "the first request", first, 12_000, 4000, 4000, 4000)
	wantCosts(t, "the next", talk.reply("", usage{CacheRead: 25_000}), 2500, 2100, 2100, 2100)
	half := talk.reply("", usage{CacheRead: 22_500, LongCacheWrite: 2500})
	wantCosts(t, "one that finds half the messages cached", half, 7250, 3050, 3050, 3050)
	wantCosts(t, "one after a rewind to there", talk.reply("", usage{CacheRead: 22_500}), 2250, 2050, 2050, 2050)
	if context := talk.bills[Filter].Context; context != 20_000+3*21_000+20_500 {
		t.Errorf("the requests add up to %d tokens", context)
	}
}

func TestTextCountsAsDenselyAsTheConversationWasBilled(t *testing.T) {
	for billed, want := range map[int]int64{2000: 2000, 4000: 4000, 500: 500, 4001: 1000, 499: 1000} {
		talk := begin(nil)
		talk.reply("", usage{CacheRead: 20_000, Output: 300})
		talk.result(filler(1000), filler(1000))
		talk.reply("", usage{CacheRead: 20_000, LongCacheWrite: 300 + billed})
		talk.result(filler(1000), "")
		next := talk.reply("", usage{CacheRead: 30_000})
		if saved := next[Without].Context - next[Filter].Context; saved != want {
			t.Errorf("4,000 bytes were billed as %d tokens, and as many again count as %d", billed, saved)
		}
	}
}

func TestAHiddenTextIsChargedOnceWhenTheAgentUsesIt(t *testing.T) {
	const line = "return fmt.Errorf(tooLong)"
	call := func(tool, input string) conversation.Block {
		return conversation.Block{Kind: conversation.Call, Tool: tool, Input: []byte(input)}
	}
	edit := call("Edit", `{"old_string":"a\n    `+line+`"}`)
	for name, test := range map[string]struct {
		said  string
		uses  conversation.Block
		reads int
	}{
		"a hidden name":              {"", conversation.Block{Text: "See parseConfig and max_size."}, 1},
		"after an escaped line end":  {"", call("Write", `"\nmax_size"`), 1},
		"a name that was left":       {"", conversation.Block{Text: "See stillHere."}, 0},
		"a name that the user gave":  {"Try parseConfig.", conversation.Block{Text: "See parseConfig."}, 0},
		"a word that anyone may use": {"", conversation.Block{Text: "See the configuration."}, 0},
		"an edit of a hidden line":   {"tooLong", edit, 1},
		"an edit of a line in view":  {line, edit, 0},
	} {
		talk := begin(nil)
		full := "stillHere parseConfig max_size configuration\n" + line + "\n"
		talk.result(full+strings.Repeat(" ", 3600-len(full)), "stillHere"+strings.Repeat(" ", 391))
		talk.say(test.said)
		for range recentMessages {
			talk.say("")
		}
		talk.answer(test.uses, usage{CacheRead: 20_000, LongCacheWrite: 900})
		talk.answer(test.uses, usage{CacheRead: 20_900})
		// The read has 20,100 tokens in the cache, adds 1,000, and takes 100 of output.
		bill, wantContext := talk.bills[Filter], int64(20_000+2*20_100+test.reads*(21_100+1000))
		if bill.Reads != test.reads || bill.ReadCost.Tokens() != int64(test.reads)*4510 || bill.Context != wantContext {
			t.Errorf("%s: got %+v", name, bill)
		}
	}
}

func TestOurCompactionSavesTheSummaryAndPaysForItsLargerContext(t *testing.T) {
	talk := begin(afterAnHour).grow("parseConfig")
	wantCosts(t, "the summary", talk.summary("auto"), 18_000+10_000, 28_000, 0, 0)
	first := talk.reply("", usage{CacheRead: 20_000, LongCacheWrite: 10_000})
	wantCosts(t, "the first request", first, 22_000, 22_000, 82_000, 82_000)
	wantCosts(t, "the next", talk.reply("", usage{CacheRead: 30_000}), 3000, 3000, 6000, 6000)
	talk.reply("parseConfig", usage{CacheRead: 30_000})
	if ours, theirs := talk.bills[Compaction], talk.bills[Filter]; ours.Reads != 1 || theirs.Reads != 0 {
		t.Errorf("got %+v and %+v", ours, theirs)
	}

	// Being larger, ours is full again sooner.
	talk.reply("", usage{CacheRead: 30_000, LongCacheWrite: 119_000})
	if talk.reply("", usage{CacheRead: 149_000, LongCacheWrite: 2000}); talk.bills[Compaction].Compactions != 1 {
		t.Errorf("before the limit, got %+v", talk.bills[Compaction])
	}
	if talk.reply("", usage{CacheRead: 151_000}); talk.bills[Compaction].Compactions != 2 {
		t.Errorf("past the limit, got %+v", talk.bills[Compaction])
	}
}

func TestAConversationThatNeverCompactsIsHeldInBoundedMemory(t *testing.T) {
	talk, text := begin(nil), strings.Repeat(" ", 1<<20)
	for range 40 {
		talk.result(text+"dropped", text)
	}
	if w := talk.worlds[Filter]; len(w.view) != 16 || len(w.hidden.texts) > 17 {
		t.Errorf("it holds %d messages and %d hidden texts", len(w.view), len(w.hidden.texts))
	}
}

func TestALargerWindowLiftsTheLimit(t *testing.T) {
	talk := begin(afterAnHour).grow("")
	talk.summary("auto")
	talk.reply("", usage{LongCacheWrite: 30_000})
	talk.reply("", usage{CacheRead: 30_000, LongCacheWrite: 200_000})
	if talk.reply("", usage{CacheRead: 230_000}); talk.bills[Compaction].Compactions != 1 {
		t.Errorf("got %+v", talk.bills[Compaction])
	}
}

func TestASummaryOfAColdConversationReadsNoCache(t *testing.T) {
	talk := begin(fixedCut{fails: true}).grow("")
	talk.now = talk.now.Add(time.Hour)
	wantCosts(t, "the summary", talk.summary("manual"), 190_000, 190_000, 190_000, 190_000)
}

func TestAnEarlyCompactionSparesTheColdCacheAndPutsOffTheNext(t *testing.T) {
	talk := begin(afterAnHour).grow("")
	talk.now = talk.now.Add(time.Hour)
	talk.say("")
	cold := talk.reply("", usage{LongCacheWrite: 180_000})
	wantCosts(t, "the request after the pause", cold, 360_000, 360_000, 360_000, 120_000)
	talk.summary("auto")
	next := talk.reply("", usage{CacheRead: 20_000, LongCacheWrite: 10_000})
	wantCosts(t, "the request after the client's summary", next, 22_000, 22_000, 82_000, 6000)
	if bill := talk.bills[EarlyCompaction]; bill.Compactions != 1 || bill.Early != 1 {
		t.Errorf("got %+v", bill)
	}
	if talk.summary("manual"); talk.bills[EarlyCompaction].Compactions != 2 {
		t.Error("a compaction that the person asked for was put off")
	}
}

func TestACompactionOfAWarmCachePaysForTheNewWrite(t *testing.T) {
	talk := begin(fixedCut{Schedule: compact.Schedule{AtTokens: 150_000}}).grow("")
	talk.say("")
	wantCosts(t, "the next request", talk.reply("", usage{CacheRead: 180_000}), 18_000, 18_000, 18_000, 82_000)
}

func TestNothingIsCompactedEarlyWhereTheClientWouldNot(t *testing.T) {
	call := conversation.Block{Kind: conversation.Call, CallID: "c"}
	for name, prepare := range map[string]func(*talk){
		"headless":            func(t *talk) { t.headless = true },
		"a short pause":       func(t *talk) { t.now = t.now.Add(-time.Second) },
		"a call that is open": func(t *talk) { t.answer(call, usage{}) },
	} {
		talk := begin(afterAnHour).grow("")
		prepare(talk)
		talk.now = talk.now.Add(time.Hour)
		if bills := talk.say(""); bills[EarlyCompaction].Early != 0 {
			t.Errorf("%s: got %+v", name, bills)
		}
	}
}

// Whatever the transcript, a feature that does nothing changes no figure, and the first bill is the recorded one.
func TestIdleFeaturesCostAndSaveNothing(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		talk := &talk{Conversation: New(fixedCut{fails: true})}
		var recorded Cost
		count := rapid.IntRange(0, 200_000)
		for range 30 {
			talk.now = talk.now.Add(time.Duration(count.Draw(t, "pause")) * 50 * time.Millisecond)
			switch text := fmt.Sprint("name_", count.Draw(t, "name")%5); count.Draw(t, "step") % 6 {
			case 0:
				recorded += talk.summary("manual")[Without].Cost
			case 1: // A mod's compaction has no summary.
				talk.play(transcript.Step{Compaction: "auto"}, conversation.Message{})
				talk.say(text)
			case 2:
				talk.result(text, text)
			default:
				billed := usage{Input: count.Draw(t, "input"), CacheRead: count.Draw(t, "read"), Output: 7}
				billed.CacheWrite, billed.LongCacheWrite = count.Draw(t, "write"), count.Draw(t, "long write")
				talk.reply(text, billed)
				recorded += priceOf(billed)
			}
		}
		for stage, bill := range talk.bills {
			if bill != talk.bills[Without] || bill.Cost != recorded {
				t.Fatalf("stage %d has %+v, and the record cost %d", stage, bill, recorded)
			}
		}
	})
}
