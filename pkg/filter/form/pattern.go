package form

import (
	"strings"

	"hookctl/internal/strs"
)

// Matches reports whether the whole text has the pattern. A pattern is literal
// text with these placeholders:
//
//	{n}        digits
//	{num}      a number, which may have a decimal point or comma
//	{hex}      seven or more hexadecimal digits
//	{time}     a duration, such as 12ms, 0.5 s or 1m 3s
//	{size}     an amount of bytes, such as 12 kB or 3.1MiB
//	{_}        spaces and tabs
//	{dots}     full stops
//	{word}     text with no space
//	{text}     any text
//	{a|b|}     one of the literal choices, which may be empty
//
// Patterns are read as they stand, because compiling a few hundred regular
// expressions would take longer than all the rest of a hook's run.
func Matches(pattern, text string) bool {
	m := matcher{tries: mostTries}
	return m.match(pattern, text)
}

// mostTries bounds backtracking. A line that needs more counts as unknown, and so stays.
const mostTries = 100

type matcher struct{ tries int }

func (m *matcher) match(pattern, text string) bool {
	for pattern != "" {
		if pattern[0] != '{' {
			if text == "" || text[0] != pattern[0] {
				return false
			}
			pattern, text = pattern[1:], text[1:]
			continue
		}
		end := strings.IndexByte(pattern, '}')
		name := pattern[1:end]
		pattern = pattern[end+1:]
		switch {
		case name == "text":
			return m.matchOpen(pattern, text, len(text))
		case name == "word":
			return m.matchOpen(pattern, text, wordLength(text))
		case strings.Contains(name, "|"):
			return m.matchChoice(name, pattern, text)
		}
		size := measure(name, text)
		if size == 0 {
			return false
		}
		text = text[size:]
	}
	return text == ""
}

// matchOpen lets a placeholder take from one to longest bytes, and matches the pattern after them.
func (m *matcher) matchOpen(pattern, text string, longest int) bool {
	if pattern == "" {
		return longest > 0 && longest == len(text)
	}
	if longest < len(text) && strs.HasPrefix(pattern, " ", "\t", "{_}") {
		return longest > 0 && m.match(pattern, text[longest:])
	}
	for size := 1; size <= longest && m.tries > 0; size++ {
		if !canStart(pattern, text[size:]) {
			continue
		}
		if m.tries--; m.match(pattern, text[size:]) {
			return true
		}
	}
	return false
}

// canStart is a quick test that spares most places a try.
func canStart(pattern, text string) bool {
	switch {
	case pattern[0] != '{':
		return text != "" && text[0] == pattern[0]
	case strings.HasPrefix(pattern, "{_}"):
		return text != "" && isBlank(text[0])
	case strings.HasPrefix(pattern, "{dots}"):
		return text != "" && text[0] == '.'
	}
	return true
}

func (m *matcher) matchChoice(choices, pattern, text string) bool {
	for choice := range strings.SplitSeq(choices, "|") {
		if rest, ok := strings.CutPrefix(text, choice); ok && m.match(pattern, rest) {
			return true
		}
	}
	return false
}

// measure is the length of the placeholder's value at the start of the text, or 0.
func measure(name, text string) int {
	switch name {
	case "n":
		return lengthWhile(text, strs.IsDigit)
	case "num":
		return numberLength(text)
	case "hex":
		if size := lengthWhile(text, isHex); size >= 7 {
			return size
		}
		return 0
	case "time":
		return durationLength(text)
	case "size":
		return amountLength(text, "KiB", "MiB", "GiB", "kB", "KB", "MB", "GB", "bytes", "B")
	case "_":
		return lengthWhile(text, isBlank)
	case "dots":
		return lengthWhile(text, func(c byte) bool { return c == '.' })
	}
	panic("form: unknown placeholder " + name)
}

func lengthWhile(text string, accepts func(byte) bool) (n int) {
	for n < len(text) && accepts(text[n]) {
		n++
	}
	return n
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func isHex(c byte) bool { return strs.IsDigit(c) || c-'a' < 6 }

func wordLength(text string) int { return lengthWhile(text, func(c byte) bool { return !isBlank(c) }) }

func numberLength(text string) int {
	n := lengthWhile(text, strs.IsDigit)
	for n > 0 && strs.HasPrefix(text[n:], ".", ",") {
		fraction := lengthWhile(text[n+1:], strs.IsDigit)
		if fraction == 0 {
			break
		}
		n += 1 + fraction
	}
	return n
}

// amountLength measures a number with one of the units.
func amountLength(text string, units ...string) int {
	n := numberLength(text)
	if n == 0 {
		return 0
	}
	if strings.HasPrefix(text[n:], " ") {
		n++
	}
	for _, unit := range units {
		if strings.HasPrefix(text[n:], unit) {
			return n + len(unit)
		}
	}
	return 0
}

func durationLength(text string) int {
	if size := amountLength(text, "ms", "µs", "ns", "seconds", "s"); size > 0 {
		return size
	}
	minutes := amountLength(text, "m ", "m")
	if minutes == 0 {
		return 0
	}
	return minutes + amountLength(text[minutes:], "s")
}
