package tokens

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"hookctl/internal/seeded"
	"hookctl/internal/strs"
)

// countRuns states the estimate run by run, which is plainer and slower.
func countRuns(text string) int {
	fifths := 0
	for i := 0; i < len(text); {
		start, c := i, text[i]
		switch i++; {
		case strs.IsLetter(c): // A short word is one token, and each ten letters add another.
			for i < len(text) && text[i]-'a' < 26 {
				i++
			}
			fifths += 4 + (i-start)/2
		case strs.IsDigit(c): // Digits go in threes.
			for i < len(text) && strs.IsDigit(text[i]) {
				i++
			}
			fifths += whole * ((i - start + 2) / 3)
		case c >= utf8.RuneSelf:
			fifths += 2
		default: // A run of one mark is about one token, and a lone space is free.
			for i < len(text) && text[i] == c {
				i++
			}
			if i-start > 1 {
				fifths += whole + (i-start)/4
			} else if c != ' ' {
				fifths += 3
			}
		}
	}
	return fifths / whole
}

func TestCountAddsUpTheCostsOfRuns(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		runs := rapid.StringMatching(`([a-c]{1,9}|[AZ]{1,2}|[09]{1,8}| {1,11}|-{1,11}|[\x00\n_é{]){0,12}`)
		// Five copies keep a difference of one fifth from being rounded away.
		text := strings.Repeat(runs.Draw(t, "text"), whole)
		if got, want := Count(text), countRuns(text); got != want {
			t.Fatalf("counted %d, want %d", got, want)
		}
	})
}
