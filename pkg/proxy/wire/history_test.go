package wire

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hookctl/internal/rig"
	"hookctl/internal/seeded"
)

func bodyOf(model string, messages []string, tail string) []byte {
	return fmt.Appendf(nil, `{"model":%q,"messages":[%s]%s}`, model, strings.Join(messages, " ,"), tail)
}

func sameAsParse(t rapid.TB, history *History, body []byte) {
	want, wantErr := Parse(body)
	got, err := history.Parse("thread", body)
	if !reflect.DeepEqual(got, want) || (err == nil) != (wantErr == nil) {
		t.Fatalf("for %s\n got %+v, %v\nwant %+v, %v", body, got, err, want, wantErr)
	}
}

func TestHistoryAgreesWithParseAsAThreadGrowsChangesAndRewinds(t *testing.T) {
	message := rapid.SampledFrom([]string{
		`{"role":"user","content":"a"}`, `{"role":"used","content":"a"}`, `{"content":[` + local + `,` + text + `]}`,
	})
	tail := rapid.SampledFrom([]string{"", `,"tools":[{}],"max_tokens":9`, `,"safeguards":[{}]`, `,"model":"z"`, `,`})
	seeded.Check(t, func(t *rapid.T) {
		var history History
		var messages []string
		for range 12 {
			messages = messages[:max(0, len(messages)-rapid.SampledFrom([]int{0, 0, 0, 1, 6}).Draw(t, "rewind"))]
			messages = append(messages, rapid.SliceOfN(message, 1, 5).Draw(t, "new")...)
			if rapid.IntRange(0, 4).Draw(t, "change") == 0 {
				messages[rapid.IntRange(0, len(messages)-1).Draw(t, "at")] = message.Draw(t, "changed")
			}
			model := rapid.SampledFrom([]string{"m", "m", "m", "n", "long"}).Draw(t, "model")
			sameAsParse(t, &history, bodyOf(model, messages, tail.Draw(t, "tail")))
		}
	})
}

func TestHistoryReadsOnlyTheNewMessages(t *testing.T) {
	var history History
	messages := slices.Repeat([]string{`{"content":"a"}`}, 10)
	before, err := history.Parse("thread", bodyOf("m", messages, ""))
	rig.Must(t, err)
	for range 3 {
		messages = append(messages, messages[0])
		after, err := history.Parse("thread", bodyOf("m", messages, ""))
		rig.Must(t, err)
		if &after.Messages[0].Blocks[0] != &before.Messages[0].Blocks[0] {
			t.Fatal("the first message was outlined again")
		}
	}
}

func TestHistoryIsBounded(t *testing.T) {
	var history History
	body := bodyOf("m", slices.Repeat([]string{"{}"}, MaxBlocks/3), "")
	for thread := range 7 {
		_, err := history.Parse(fmt.Sprint(thread), body)
		rig.Must(t, err)
		if held := len(history.prefixes); held != thread%3+1 {
			t.Errorf("after thread %d it holds %d", thread, held)
		}
	}
}

func FuzzHistory(f *testing.F) {
	const start = `{"model":"m","messages":[{},{"content":"a"}`
	f.Add(`,{},{},{},{}]}`, `,{"role":"user"}],"tools":[1]}`)
	f.Fuzz(func(t *testing.T, first, second string) {
		var history History
		sameAsParse(t, &history, []byte(start+first))
		sameAsParse(t, &history, []byte(start+second))
	})
}
