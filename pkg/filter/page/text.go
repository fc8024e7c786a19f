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
	return number == "0" || len(number) == 3 && (number[0] == '4' || number[0] == '5')
}

func template(text string, byLevel bool) (hash uint64) {
	for i := 0; i < len(text); {
		start, word, variable := i, uint64(0), false
		for ; i < len(text); i++ {
			if c := text[i]; strs.IsLetter(c) || c >= 0x80 {
				word = word*31 + uint64(c)
			} else if strs.IsDigit(c) {
				variable = true
			} else {
				break
			}
		}
		if variable {
			word = 1
			if byLevel && changesLevel(text[start:i]) {
				word = uint64(text[start])
			}
		}
		mark := byte(0)
		if i < len(text) {
			if mark = text[i]; mark == strs.Escape {
				i += strs.EscapeLength(text[i:]) - 1
			}
			i++
		}
		if word != 0 || mark != ' ' && mark != strs.Escape {
			hash = (hash ^ (word<<8 | uint64(mark))) * prime
		}
	}
	return hash ^ hash>>29
}
