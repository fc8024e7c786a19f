package page

import (
	"unicode/utf8"

	"hookctl/internal/strs"
)

// StartsWithDigit reports whether the text starts with an ASCII digit.
func StartsWithDigit(text string) bool { return text != "" && strs.IsDigit(text[0]) }

// Digits is the number of digits that the text starts with.
func Digits(text string) (n int) {
	for n < len(text) && strs.IsDigit(text[n]) {
		n++
	}
	return n
}

// Indent is the number of spaces and tabs that the text starts with.
func Indent(text string) (n int) {
	for n < len(text) && (text[n] == ' ' || text[n] == '\t') {
		n++
	}
	return n
}

// IsBlank reports whether the text has only spaces and tabs.
func IsBlank(text string) bool { return Indent(text) == len(text) }

// RuneStart moves an offset into the text, and back to the start of its character.
func RuneStart(text string, offset int) int {
	offset = max(0, min(offset, len(text)))
	earliest := max(0, offset-(utf8.UTFMax-1))
	for offset > earliest && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	return offset
}

// Hash is the same in every run, unlike the hashes of package maphash.
func Hash(text string) (hash uint64) {
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * prime
	}
	return hash
}

// prime is that of the FNV hash.
const prime = 1099511628211

// Template is a hash that lines share when they differ only in spacing, colour
// and words that hold a digit: counts, times, addresses and ids.
func Template(text string) uint64 { return template(text, false) }

// LevelTemplate also tells apart the numbers that can change a line's level:
// zero, and those that look like the HTTP status of an error.
func LevelTemplate(text string) uint64 { return template(text, true) }

func changesLevel(number string) bool {
	isErrorStatus := len(number) == 3 && (number[0] == '4' || number[0] == '5')
	return isErrorStatus || number == "0"
}

func template(text string, byLevel bool) (hash uint64) {
	for i := 0; i < len(text); i++ {
		start, word, classes := i, uint64(0), byte(0)
		for ; i < len(text) && byteClasses[text[i]] != mark; i++ {
			word = word*31 + uint64(text[i])
			classes |= byteClasses[text[i]]
		}
		if classes&digit != 0 {
			if word = 1; byLevel && changesLevel(text[start:i]) {
				word = uint64(text[start])
			}
		}
		separator := byte(0)
		if i < len(text) {
			if separator = text[i]; separator == strs.Escape {
				i += strs.EscapeLength(text[i:]) - 1
				separator = ' '
			}
		}
		if word != 0 || separator != ' ' {
			hash = (hash ^ (word<<8 | uint64(separator))) * prime
		}
	}
	return hash ^ hash>>29 // The low bits of a product are weak, and callers take a slot from them.
}

const (
	mark = '0'
	// digit is the bit that only the class '2' has.
	digit = '2' &^ '1'
)

// byteClasses has the class of each byte: 0 for a mark, 1 for a letter and 2 for a
// digit. Looking it up is quicker than comparing.
const byteClasses = "" +
	"00000000000000000000000000000000" + "00000000000000002222222222000000" +
	"01111111111111111111111111100000" + "01111111111111111111111111100000" +
	"11111111111111111111111111111111" + "11111111111111111111111111111111" +
	"11111111111111111111111111111111" + "11111111111111111111111111111111"
