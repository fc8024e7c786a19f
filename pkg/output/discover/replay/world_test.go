package replay

import (
	"testing"
	"time"

	"hookctl/pkg/compact"
)

// start plays the first prompt and request of a conversation.
func start(compactor Compactor, prompt string, billed usage) *talk {
	t := &talk{Conversation: New(compactor), now: time.Unix(1_800_000_000, 0)}
	t.say(prompt)
	t.reply("", billed)
	return t
}

func TestAReadIsBilledAsTheConversationIsCached(t *testing.T) {
	for billed, want := range map[usage]int64{
		{Input: 20_000}:          20_000 + 25_100 + 500,
		{CacheWrite: 20_000}:     2000 + 25_100*5/4 + 500,
		{LongCacheWrite: 20_000}: 2000 + 25_100*2 + 500,
	} {
		talk := start(nil, "", billed)
		talk.result("parseConfig "+filler(90_000), "") // This is more than one read returns.
		if got := talk.reply("parseConfig", billed)[Filter].ReadCost.Tokens(); got != want {
			t.Errorf("%+v: the read costs %d, want %d", billed, got, want)
		}
	}
}

func TestATextThatWasReadBackStaysInView(t *testing.T) {
	talk := begin(nil)
	talk.result("parseConfig max_size", "")
	talk.reply("parseConfig", usage{CacheRead: 20_000})
	talk.result("max_size again", "")
	if talk.reply("max_size", usage{CacheRead: 20_000}); talk.bills[Filter].Reads != 1 {
		t.Errorf("got %+v", talk.bills[Filter])
	}
}

func TestTheFirstPromptIsNoPartOfWhatEveryRequestStartsWith(t *testing.T) {
	talk := start(afterAnHour, filler(100_000), usage{LongCacheWrite: 120_000})
	talk.summary("manual")
	if size := talk.reply("", usage{LongCacheWrite: 30_000})[Compaction].Context; size != 20_000+40_000 {
		t.Errorf("after our compaction the request has %d tokens", size)
	}
}

func TestAFullContextIsCompactedAtOnceAndOnlyOnce(t *testing.T) {
	talk := begin(fixedCut{Schedule: compact.Schedule{AtTokens: 100_000}}).grow("")
	talk.summary("auto")
	if talk.say(""); talk.bills[EarlyCompaction].Compactions != 1 || talk.bills[EarlyCompaction].Early != 0 {
		t.Errorf("got %+v", talk.bills[EarlyCompaction])
	}
}

func TestAConversationThatWasNotCompactedStillGoesCold(t *testing.T) {
	talk := begin(afterAnHour).grow("")
	talk.now = talk.now.Add(time.Hour)
	talk.say("")
	talk.reply("", usage{LongCacheWrite: 180_000})
	talk.summary("auto")
	talk.now = talk.now.Add(time.Hour)
	wantCosts(t, "the next request", talk.reply("", usage{LongCacheWrite: 30_000}), 60_000, 60_000, 120_000, 120_000)
}

func TestATranscriptThatStartsWithASummaryPaysForNone(t *testing.T) {
	talk := &talk{Conversation: New(afterAnHour)}
	talk.summary("auto")
	talk.reply("", usage{Input: 30_000})
	wantCosts(t, "it all", talk.bills, 30_000, 30_000, 30_000, 30_000)
}
