package page

import (
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/form"
)

// Level is how much a line matters.
type Level uint8

// The levels, in rising order.
const (
	Plain Level = iota
	// Detail belongs to a failure, or is a skipped test.
	Detail
	// Total is a tool's own count of its results.
	Total
	Warning
	Failure
)

// Classify judges a line by its words. It errs towards trouble, since a false
// alarm costs a line and a miss hides a failure.
func Classify(text string) Level {
	level, _ := Trouble(text)
	if level != Plain && namesGoodTest(text[tagLength(text):]) {
		return Plain
	}
	return level
}

// namesGoodTest matches a line that starts a test or passes it. The test may well be named "error".
func namesGoodTest(text string) bool {
	f := form.Of(text)
	if f == nil || f.Role == form.Ends || !f.Tool.RunsTests() {
		return false
	}
	return f.Noise == form.Pass || f.Noise == form.BeforePass || f.Noise == form.Own
}

// Trouble returns the highest level among the words of a text, and where the first such word is.
func Trouble(text string) (level Level, at int) {
	foreign := -1
	for i := 0; i < len(text); {
		if !strs.IsLetter(text[i]) {
			if text[i] >= 0x80 && foreign < 0 {
				foreign = i
			} else if text[i] == strs.Escape {
				i += strs.EscapeLength(text[i:]) - 1
			}
			i++
			continue
		}
		start := i
		for i < len(text) && strs.IsLetter(text[i]) {
			i++
		}
		if i-start == 1 && start > 0 {
			continue
		}
		if found := wordLevel(text, start, i); found > level {
			if level, at = found, start; level == Failure || isWarningLabel(text[start:i], text[i:]) {
				return level, at
			}
		}
	}
	if foreign >= 0 {
		if found, offset := foreignLevel(text[foreign:]); found > level {
			return found, foreign + offset
		}
	}
	return level, at
}

// isWarningLabel matches "warning:" and "WARN". A line so labelled is a warning, whatever words follow.
func isWarningLabel(word, after string) bool {
	return word == "WARN" || word == "WARNING" || strings.EqualFold(word, "warning") && strs.HasPrefix(after, ":", "[")
}

// wordLevel judges text[start:end] in its surroundings.
func wordLevel(text string, start, end int) Level {
	word, before, after := text[start:end], text[:start], text[end:]
	if len(word) < 2 {
		if start == 0 && word == "E" && strings.HasPrefix(after, "  ") { // pytest explains a failure.
			return Failure
		}
		return Plain
	}
	level := vocabulary(word, before, after)
	switch {
	case level == Total && !countedBy(before, after), level == Plain, inName(word, before, after):
		return Plain
	case level > Total && isZero(before, after):
		return Plain
	}
	return level
}

// inName spots a word that is part of a path, an option or an identifier, such
// as errors.go or on_error. Constants such as ERR_TIMEOUT are meant.
func inName(word, before, after string) bool {
	if word[len(word)-1] <= 'Z' {
		return false
	}
	joins := len(after) > 1 && strings.IndexByte("_/.-", after[0]) >= 0 && strs.IsLetter(after[1])
	return joins || before != "" && strings.IndexByte("_/-", before[len(before)-1]) >= 0
}

// countedBy matches "12 passed" and "Passed: 12".
func countedBy(before, after string) bool {
	afterNumber := len(before) > 1 && before[len(before)-1] == ' ' && strs.IsDigit(before[len(before)-2])
	return afterNumber || strings.HasPrefix(after, ":") && StartsWithDigit(strings.TrimLeft(after, ": "))
}

// isZero matches "0 errors", "no errors", "failed=0" and "error": null.
func isZero(before, after string) bool {
	startsWithNone := len(before) <= len("no ") && strs.HasPrefix(before, "0 ", "no ", "No ")
	if (startsWithNone || strs.HasSuffix(before, ", 0 ", "; 0 ")) && !strings.HasPrefix(after, ":") {
		return true
	}
	value := strings.TrimLeft(after, `":= `)
	if !strings.ContainsAny(after[:len(after)-len(value)], ":=") {
		return false
	}
	for _, zero := range []string{"0", "null", "false", "<nil>", "[]"} {
		if rest, ok := strings.CutPrefix(value, zero); ok && (rest == "" || strs.HasPrefix(rest, ",", ";", "}", ")")) {
			return true
		}
	}
	return false
}
