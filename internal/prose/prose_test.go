package prose

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestAbridgeCutsThePastesAndNotTheWordsBetween(t *testing.T) {
	log := strings.Repeat("a line\n\n", 500)
	short := Abridge("Before.\n```\n"+log+"```\nBetween.\n```go\n"+log+"```\nAfter.", 600)
	for _, kept := range []string{"Before.\n```\n", "```\nBetween.\n```go\n", "```\nAfter."} {
		if !strings.Contains(short, kept) || strings.Count(short, gap) != 2 {
			t.Errorf("%q in:\n%s", kept, short)
		}
	}
	paragraphs := strings.Repeat(strings.Repeat("word ", 100)+"\n\n", 50)
	if short := Abridge(paragraphs, 600); strings.Count(short, gap) != 1 {
		t.Errorf("many scraps:\n%s", short)
	}
}

func FuzzAnExcerptFitsAndIsMarked(f *testing.F) {
	f.Add("é word\n\n```\n", uint16(400))
	f.Add("字", uint16(7))
	f.Fuzz(func(t *testing.T, piece string, size uint16) {
		text, limit := strings.Repeat(piece, 50)+strings.Repeat(piece+"x", 50), int(size)+len(ellipsis)
		for _, shorten := range []func(string, int) string{Start, End, Ends, Abridge} {
			excerpt := shorten(text, limit)
			isMarked := excerpt == text || strings.Contains(excerpt, ellipsis)
			splitsCharacter := utf8.ValidString(text) && !utf8.ValidString(excerpt)
			if len(excerpt) > limit || !isMarked || splitsCharacter {
				t.Errorf("%q", excerpt)
			}
		}
	})
}
