// Package strs holds the few things about text that package strings lacks.
package strs

import (
	"slices"
	"strconv"
	"strings"
)

// HasPrefix reports whether the text starts with one of the prefixes, none of which is empty.
func HasPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if text != "" && text[0] == prefix[0] && strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// HasSuffix reports whether the text ends with one of the suffixes.
func HasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// Contains reports whether the text holds one of the parts.
func Contains(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c-'0' < 10 }

// Count spells a number with its noun.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Thousands(n) + " " + noun
}

// Thousands spells a number with commas.
func Thousands[N int | int64](number N) string {
	text := strconv.FormatInt(int64(number), 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// ShellQuote spells a text as one word of a POSIX shell.
func ShellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'"'"'`) + "'" }

// Units is the length of a text in UTF-16, in which clients count.
func Units(text string) (count int) {
	for _, c := range text {
		if count++; c > 0xFFFF {
			count++
		}
	}
	return count
}
