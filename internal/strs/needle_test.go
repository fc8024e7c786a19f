package strs

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hookctl/internal/seeded"
)

func TestANeedleFindsWhatAPlainSearchDoes(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		part := rapid.StringMatching(`[exQ]{1,3}`).Draw(t, "part")
		// A long run of the rare byte makes the search give up on it.
		text := strings.Repeat("Q", rapid.IntRange(0, 20).Draw(t, "run")) +
			rapid.StringMatching(`[exQ]{0,9}`).Draw(t, "text")
		needle := NeedleOf(part)
		wantBefore, wantAfter, want := strings.Cut(text, part)
		if before, after, found := needle.Cut(text); before != wantBefore || after != wantAfter || found != want {
			t.Fatalf("got %q, %q, %v", before, after, found)
		}
		if needle.In(text) != want || needle.InBytes([]byte(text)) != want {
			t.Fatalf("want %v", want)
		}
	})
}
