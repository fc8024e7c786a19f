package render

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"hookctl/internal/prose"
	"hookctl/internal/strs"
)

// isShortReply reports a message that may mean little without the agent's words before it.
func isShortReply(text string) bool {
	const mostCharacters = 100
	return text != "" && utf8.RuneCountInString(text) <= mostCharacters
}

// referredTo excerpts the agent's words for a short reply to them: how they start, each
// option that the reply names by number or letter, and their last question or else their end.
func referredTo(words, reply string, level detail) string {
	const mostOptions, fewCharacters = 4, 30
	if len(words) <= level.closing+level.context {
		return words
	}
	options := chosenOptions(words, labelsIn(reply))
	options = options[max(0, len(options)-mostOptions):]
	excerpts := []string{strings.TrimSuffix(prose.Start(words, level.closing), "…")}
	for _, option := range options {
		excerpts = append(excerpts, prose.Start(prose.Line(option), max(level.context/len(options), level.context/2)))
	}
	// The end is left out beside an option: the last of a list would read as the one that was chosen.
	switch question := lastQuestion(words); {
	case question != "":
		excerpts = append(excerpts, prose.Ends(question, level.context))
	case len(options) > 0:
	case utf8.RuneCountInString(reply) > fewCharacters:
		return prose.Start(words, level.closing) // The reply stands on its own.
	default:
		excerpts = append(excerpts, strings.TrimPrefix(prose.End(words, level.context), "…"))
	}
	return strings.TrimSpace(strings.Join(excerpts, " […] "))
}

var ordinals = []string{"first", "second", "third", "fourth", "fifth"}

// labelsIn lists the words of a reply that could be an option's label, in lower case.
func labelsIn(reply string) (labels []string) {
	isSeparator := func(r rune) bool { return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for _, word := range strings.FieldsFunc(strings.ToLower(reply), isSeparator) {
		if place := slices.Index(ordinals, word); place >= 0 {
			labels = append(labels, strconv.Itoa(place+1), string(rune('a'+place)))
		} else if isLabel(word) {
			labels = append(labels, word)
		}
	}
	return labels
}

// isLabel matches a number of one or two digits, or one of the first letters.
func isLabel(word string) bool {
	if len(word) == 1 && strings.ContainsAny(word, "abcdefABCDEF") {
		return true
	}
	return word != "" && len(word) <= 2 && strings.Trim(word, "0123456789") == ""
}

// chosenOptions returns the options that have one of the labels. An option starts at
// its label, as in "2." or "(b)" or "Option B:", and ends at the next one or with its paragraph.
func chosenOptions(words string, labels []string) (options []string) {
	if len(labels) == 0 {
		return nil
	}
	for paragraph := range strings.SplitSeq(words, "\n\n") {
		chosen, previous := false, ""
		for line := range strings.Lines(paragraph) {
			startsLine := true
			for word := range strings.FieldsSeq(line) {
				if label := labelOf(word, previous, startsLine); label != "" {
					if chosen = slices.Contains(labels, label); chosen {
						options = append(options, "")
					}
				}
				if chosen {
					options[len(options)-1] += word + " "
				}
				previous, startsLine = word, startsLine && strings.Trim(word, markup) == ""
			}
		}
	}
	return options
}

// markup is what Markdown puts around a label.
const markup = "#*_-|"

// labelOf returns the label that a word gives to an option, in lower case, or "".
func labelOf(word, previous string, startsLine bool) string {
	word = strings.Trim(word, markup)
	label := strings.Trim(word, "().:"+markup)
	named := strings.EqualFold(strings.Trim(previous, markup), "option")
	// Within a line, "2." is more often the end of a sentence.
	punctuated := strings.HasSuffix(word, ")") || strings.HasSuffix(previous, ":") && label != word
	listed := startsLine && (label != word || previous == "|")
	isMarked := named || punctuated || listed
	if isMarked && isLabel(label) {
		return strings.ToLower(label)
	}
	return ""
}

// lastQuestion is the last question near the end of the agent's words, with the rest of its line.
func lastQuestion(words string) string {
	const nearEnd = 1500
	lines := strings.Split(prose.End(words, nearEnd), "\n")
	for _, line := range slices.Backward(lines) {
		line = prose.Line(line) + " "
		mark := max(strings.LastIndex(line, "? "), strings.LastIndex(line, "?*"), strings.LastIndex(line, "？"))
		if mark <= 0 || line[mark-1] == ' ' || strs.HasPrefix(line, "|", ">") {
			continue
		}
		start := 0
		for _, stop := range []string{". ", "! ", "。"} {
			// After "e.g. " the sentence goes on.
			if at := strings.LastIndex(line[:mark], stop); at >= 0 && !strs.HasSuffix(line[:at], "e.g", "i.e", "vs") {
				start = max(start, at+len(stop))
			}
		}
		return strings.TrimSpace(line[start:])
	}
	return ""
}
