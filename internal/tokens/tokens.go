// Package tokens estimates what a text costs a model.
package tokens

import (
	"unicode/utf8"

	"hookctl/internal/strs"
)

// Costs are added up in fifths of a token, to stay in whole numbers.
const whole = 5

// BytesPerToken is the average for command output, code and prose together.
const BytesPerToken = 4

// OfBytes estimates the tokens of a text of which only the size is known.
func OfBytes[N int | int64](size N) N { return size / BytesPerToken }

// Count estimates the tokens of a text. Bytes mislead: padding is nearly free,
// while an id costs a token for every two bytes.
func Count(text string) int {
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
