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
	if strings.HasPrefix(text, "E  ") { // pytest explains a failure.
		return Failure, 0
	}
	words, foreign := theLexicon(), -1
	for i := 0; i < len(text); {
		if c := text[i]; !strs.IsLetter(c) {
			if c >= 0x80 && foreign < 0 {
				foreign = i
			} else if c == strs.Escape {
				i += strs.EscapeLength(text[i:]) - 1
			}
			i++
			continue
		}
		start := i
		var hash uint16
		if i, hash = scanWord(text, start); !words.mayKnow(text[start:i], hash) {
			continue
		}
		if found := wordLevel(words, text[start:i], text[:start], text[i:]); found > level {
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
	return strings.EqualFold(word, "warning") && endsLabel(after) || word == "WARN" || word == "WARNING"
}

func endsLabel(after string) bool {
	return strs.HasPrefix(after, ":", "[", "]", " - ", " • ", "  ", " :")
}

// IsLabelled reports whether the line's trouble is its label, as in "error: ..." and
// "FAIL ...", or its first word. Such a word elsewhere in a sentence may mean nothing.
func IsLabelled(text string) bool {
	_, at := Trouble(text)
	end, _ := scanWord(text, at)
	inCapitals := end == at || text[end-1] <= 'Z' // A sign has no letters.
	return inCapitals || IsBlank(text[:at]) || endsLabel(text[end:])
}

// wordLevel discounts a word that is part of a name, or that counts nothing.
func wordLevel(words *lexicon, word, before, after string) Level {
	level := words.level(word, before, after)
	if level == Plain || inName(word, before, after) {
		return Plain
	}
	if level > Total && isZero(before, after) {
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
	value := strings.TrimLeft(strings.TrimPrefix(after, `"`), " ")
	if !strs.HasPrefix(value, ":", "=") {
		return false
	}
	value = strings.TrimPrefix(strings.TrimLeft(value[1:], " "), `"`)
	for _, zero := range [...]string{"0", "null", "false", "<nil>", "[]"} {
		if rest, ok := strings.CutPrefix(value, zero); ok {
			return rest == "" || strs.HasPrefix(rest, ",", ";", "}", ")")
		}
	}
	return false
}
