package page

import (
	"slices"
	"strings"
	"unicode/utf8"

	"hookctl/internal/strs"
)

// Omission is the marker for a part of a line.
func Omission(part string) string {
	return "[… " + strs.Count(utf8.RuneCountInString(part), "character") + " omitted …]"
}

// Clip shortens a text to about size bytes. It keeps the two ends, and the
// surroundings of the first trouble and of the first hits of the needles.
func Clip(text string, size int, needles []string) string {
	const maxHits = 4
	if len(text) <= size+size/4 {
		return text
	}
	var spots []int
	if level, at := Trouble(text); level >= Warning {
		spots = append(spots, at)
	}
	for _, needle := range needles {
		for from := 0; len(spots) < maxHits; {
			at := strings.Index(text[from:], needle)
			if at < 0 {
				break
			}
			spots = append(spots, from+at)
			from = min(len(text), from+at+len(needle)+size/8)
		}
	}
	slices.Sort(spots)
	width := size / (len(spots) + 2)
	var out strings.Builder
	done := 0
	keep := func(from, to int) {
		from, to = max(done, RuneStart(text, from)), RuneStart(text, to)
		if from-done > 40 {
			out.WriteString(Omission(text[done:from]))
			done = from
		}
		if to > done {
			out.WriteString(text[done:to])
			done = to
		}
	}
	keep(0, width)
	for _, spot := range spots {
		keep(spot-width/3, spot+width*2/3)
	}
	keep(len(text)-width, len(text))
	return out.String()
}
