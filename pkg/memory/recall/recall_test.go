package recall

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"hookctl/internal/rig"
	"hookctl/pkg/config"
)

func saved(t testing.TB, conversation *rig.Transcript) string {
	path := filepath.Join(t.TempDir(), "s1.jsonl")
	rig.Must(t, os.WriteFile(path, []byte(conversation.String()), 0o600))
	return path
}

func replies(texts ...string) *rig.Transcript {
	conversation := new(rig.Transcript)
	for _, text := range texts {
		conversation.Reply(text)
	}
	return conversation
}

func search(t testing.TB, conversation *rig.Transcript, words string) []Passage {
	t.Helper()
	query, err := ParseQuery(words)
	rig.Must(t, err)
	passages, err := Search([]string{saved(t, conversation)}, config.Switch{}, query, 10)
	rig.Must(t, err)
	return passages
}

func texts(passages []Passage) (all []string) {
	for _, passage := range passages {
		all = append(all, passage.Text)
	}
	return all
}

func TestTheBetterMessageComesFirst(t *testing.T) {
	filler := strings.Repeat("and so on ", 12)
	for _, c := range []struct{ words, better, worse string }{
		{"redis cache", "the cache " + filler + "is not redis", "redis"},
		{"the redis", "redis went", "the end"},
		{"cart", "a cart " + filler, "carts"},
		{"cart", "carts " + filler, "loadCart"},
		{"cart total", "cart total " + filler, "cart " + filler + "total"},
		{"cart", "one cart", "one cart " + filler},
		{"I know", "I know it well", "If i know"},
		{"Go", "written in Go today", "let it go"},
		{"dropped", "we drop it " + filler, "a backdrop"},
		{"C++,", "in C++ " + filler, "in C"},
		{"数据库迁移", "昨天数据库迁移失败了", "迁移了数据"},
		{"用redis缓存", "我们用Redis做缓存", "缓存"},
		{"テーブル", "このﾃｰﾌﾞﾙを消す", "ブルー"},
		{"서버", "서버가 죽었다", "버서"},
		{"ฐานข้อมูล", "ย้ายฐานข้อมูลแล้ว", "ข้อความ"},
		{"ОШИБКА οδός", "ошибка: ΟΔΌΣ", "ошибка"},
		{"café don't", "cafe\u0301, don’t", "don't"},
		{"?.", "use a?.b", "why? no."},
	} {
		got := texts(search(t, replies("the one", "the other", c.worse, c.better, "the last"), c.words))
		if len(got) == 0 || got[0] != strings.TrimSpace(c.better) {
			t.Errorf("%q gave %q", c.words, got)
		}
	}
}

func TestAPartialMatchSaysWhatItLacksAndAWeakOneIsLeftOut(t *testing.T) {
	got := search(t, replies("the redis", "the one", "the two", "the three", "an idea"), "the redis id")
	if len(got) != 1 || !slices.Equal(got[0].Missing, []string{"id"}) {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyWhatWasSaidIsSearchedAndEachTextOnce(t *testing.T) {
	const refusal = "The user doesn't want to proceed with this tool use. The tool use was rejected, the user said:\n"
	queued := rig.Fields{"type": "queued_command", "prompt": "plum queued"}
	conversation := new(rig.Transcript).
		Add(rig.Fields{"type": "queue-operation", "operation": "enqueue", "content": "plum typed"}).
		Prompt("<system-reminder>plum hidden</system-reminder>plum typed").
		Prompt("<command-name>/goal</command-name><command-args>plum</command-args>").
		Call("Bash", rig.Fields{"command": "echo plum"}, `plum output "answers" the user said: plum`, nil).
		Fail("Edit", rig.Fields{}, refusal+"plum corrected").
		Call("AskUserQuestion", rig.Fields{}, "ok", rig.Fields{"answers": rig.Fields{"plum asked?": "plum chosen"}}).
		Call("ExitPlanMode", rig.Fields{"plan": "plum planned"}, "ok", nil).
		Add(rig.Fields{"type": "attachment", "attachment": queued}).
		Add(rig.Turn("user", "plum meta").With("isMeta", true)).
		Add(rig.Turn("user", "plum subagent").With("isSidechain", true)).
		Reply("plum replied").Add(rig.Turn("user", "plum kept").With("copyOf", "1")).
		Compact("plum summary").Reply("plum replied")
	var got []string
	for _, passage := range search(t, conversation, "plum") {
		got = append(got, fmt.Sprint(passage.Line, " ", passage.Speaker, " ", passage.Text))
	}
	slices.Sort(got)
	want := []string{
		"10 agent plum planned", "12 user plum queued", "15 agent plum replied", "2 user plum typed",
		"3 user /goal plum", "7 user plum corrected", "9 agent plum asked?", "9 user plum chosen",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnExcerptIsShortAndShowsTheWords(t *testing.T) {
	for _, filler := range []string{"some other words ", "ﷺ İ ", "很长的句子", "e\u0301x"} {
		gap := strings.Repeat(filler, 300)
		got := search(t, replies(gap+" apple "+gap+" pear "+gap), "pear apple")[0].Text
		rig.Contains(t, got, "apple", "pear")
		if size := utf8.RuneCountInString(got); size > excerptSize+70 || strings.Count(got, "…") != 3 {
			t.Errorf("%d characters: %s", size, got)
		}
	}
}

func TestSecretsAreRemovedBeforeTheExcerptIsCut(t *testing.T) {
	key := "-----BEGIN RSA PRIVATE KEY-----\n" + strings.Repeat("bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb\n", 40) +
		"-----END RSA PRIVATE KEY----- deploy with it"
	conversation := new(rig.Transcript).Prompt(key).Reply("Which password?").Prompt("swordfish, then deploy")
	all := search(t, conversation, "deploy")
	around, err := Around(all[0].Transcript, 2, config.Switch{})
	rig.Must(t, err)
	for _, passages := range [][]Passage{all, around, search(t, conversation, "swordfish")} {
		shown := strings.Join(texts(passages), " ")
		rig.Contains(t, shown, "[redacted], then deploy")
		rig.Lacks(t, shown, "bbbb", "swordfish")
	}
}

func TestTheBestMessagesOutlastAnyNumberOfOthers(t *testing.T) {
	long, conversation := strings.Repeat("filler ", 30_000), new(rig.Transcript)
	for i := range 24 {
		conversation.Reply(fmt.Sprint("DB_PASSWORD=swordfish rare common ", long, i))
	}
	for i := range 3 * mostHeld {
		conversation.Reply(fmt.Sprint("common ", i))
	}
	query, _ := ParseQuery("common rare")
	got, err := Search([]string{saved(t, conversation)}, config.Switch{}, query, MaxLimit)
	if len(got) != 24 || err != nil {
		t.Fatalf("got %d passages, %v", len(got), err)
	}
	for _, passage := range got {
		rig.Contains(t, passage.Text, "DB_PASSWORD=[redacted] rare common")
	}
}

func TestAroundGivesTheNeighbours(t *testing.T) {
	path := saved(t, replies(strings.Split("a b c d e f g h i j", " ")...))
	got, err := Around(path, 4, config.Switch{})
	if strings.Join(texts(got), "") != "bcdefgh" || err != nil {
		t.Errorf("got %q, %v", texts(got), err)
	}
	if _, err := Around(path, 11, config.Switch{}); err == nil {
		t.Error("there is no line 11")
	}
}

func FuzzExcerpt(f *testing.F) {
	f.Add("cart 数据库", "the ﷺ Cart of 数据 e\u0301")
	f.Fuzz(func(t *testing.T, words, text string) {
		query, err := ParseQuery(words)
		if err != nil {
			return
		}
		// Decoded JSON is valid UTF-8.
		text = strings.ToValidUTF8(text+strings.Repeat(" x", excerptSize)+text, "")
		if excerpt := query.excerpt(text); !utf8.ValidString(excerpt) {
			t.Errorf("got %q", excerpt)
		}
	})
}

func BenchmarkSearch(b *testing.B) {
	conversation := new(rig.Transcript)
	for i := range 2000 {
		conversation.Prompt(fmt.Sprint("Why does the cart test fail on run ", i, "?")).
			Call("Bash", rig.Fields{"command": "go test"}, strings.Repeat("ok \"shop\" 0.1s\n", 500), nil).
			Reply(strings.Repeat("The total is rounded twice — once too often. ", 1+i%20))
	}
	paths := []string{saved(b, conversation)}
	query, _ := ParseQuery("the cart rounded")
	b.SetBytes(int64(conversation.Len()))
	for b.Loop() {
		_, _ = Search(paths, config.Switch{}, query, 5)
	}
}
