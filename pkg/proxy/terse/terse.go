// Package terse shortens English prose by rules: it drops politeness, filler
// and articles, and swaps wordy phrases for short ones. Only words on its lists
// can go, so no negation, condition, quantifier, number or name is ever lost.
// Where a listed word may be meant literally, it stays.
//
// A conversation's earlier prompts are rewritten anew in every request, so any
// change to these rules costs each running conversation its cache.
package terse

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxSize is the longest text that is rewritten. A longer one is mostly pasted.
const MaxSize = 8 << 10

// word is a run of non-blanks in the masked text.
type word struct {
	start, end int
	bare       string // in lower case, without the punctuation that follows
	trail      string // that punctuation
	class      class
	isName     bool // it has a capital and then small letters
}

// is reports whether the word has any of the classes.
func (w word) is(classes class) bool { return w.class&classes != 0 }

// change replaces text[start:end].
type change struct {
	start, end int
	with       string
}

// Rewrite returns the short form of a prompt. It is never longer, and never blank.
func Rewrite(text string) string {
	// A replacement character may stand for half of a surrogate pair, which
	// would not survive being encoded again.
	if len(text) > MaxSize || strings.ContainsRune(text, utf8.RuneError) {
		return text
	}
	var short strings.Builder
	done := 0
	for sentence := range sentences(mask(text)) {
		for _, c := range shorten(text, sentence) {
			short.WriteString(text[done:max(done, c.start)])
			short.WriteString(c.with)
			done = c.end
		}
	}
	short.WriteString(text[done:])
	if !strings.ContainsFunc(short.String(), unicode.IsLetter) {
		return text
	}
	return short.String()
}

// shorten lists the changes to one sentence, in order.
func shorten(text string, words []word) (changes []change) {
	var all class
	for _, w := range words {
		all |= w.class
	}
	if all&foreign != 0 {
		return nil
	}
	// Between other lines, a bare "Thank you" may be part of a sample.
	if last := words[len(words)-1]; isThanks(words) && (last.trail != "" || strings.TrimSpace(text[last.end:]) == "") {
		return []change{removeWithSpaces(text, words[0].start, last.end)}
	}
	opening := true // nothing has been kept yet
	for i := 0; i < len(words) && !endsProse(words[i], all); {
		length, with := match(words, i, opening, all)
		if length == 0 || !isPlain(text, words[i:i+length], i == 0) {
			opening = opening && words[i].is(leadIn)
			i++
			continue
		}
		first, last := words[i], words[i+length-1]
		opensClause := opening || strings.HasSuffix(text[:first.start], ", ")
		trailCanGo := last.trail == "" || last.trail == "," && opensClause
		switch i += length; {
		case with != "":
			changes, opening = append(changes, change{first.start, last.end - len(last.trail), with}), false
		case i < len(words) && trailCanGo:
			changes = append(changes, change{first.start, words[i].start, ""})
		case first.bare == "please" && !opening: // as in "Run it, please."
			afterLastWord := len(strings.TrimRight(text[:first.start], ", "))
			changes = append(changes, change{afterLastWord, last.end - len(last.trail), ""})
		}
	}
	return changes
}

// removeWithSpaces takes the spaces on one side along: those after, if there are any.
func removeWithSpaces(text string, start, end int) change {
	if rest := strings.TrimLeft(text[end:], " "); len(rest) < len(text[end:]) {
		return change{start, len(text) - len(rest), ""}
	}
	return change{len(strings.TrimRight(text[:start], " ")), end, ""}
}

// isPlain is false where capitals make words a name or stress them.
func isPlain(text string, words []word, startsSentence bool) bool {
	return !slices.ContainsFunc(words, func(w word) bool {
		written := text[w.start : w.end-len(w.trail)]
		capitalByPlace := startsSentence && w.start == words[0].start && w.bare != "a"
		mayBeCapital := capitalByPlace || w.bare == "i" || w.bare == "i'd"
		return written != w.bare && (!mayBeCapital || written[1:] != w.bare[1:])
	})
}
