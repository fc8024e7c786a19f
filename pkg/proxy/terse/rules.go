package terse

import (
	"slices"
	"strings"
)

// match returns how many words from words[i] on can go, and what replaces them.
// All is the union of the sentence's classes.
func match(words []word, i int, opening bool, all class) (length int, with string) {
	var previous, next word
	if i > 0 {
		previous = words[i-1]
	}
	if i+1 < len(words) {
		next = words[i+1]
	}
	switch words[i].bare {
	case "the", "a", "an":
		return oneIf(isArticle(previous, words[i], next, all)), ""
	case "please": // but not in "as you please" or "replace please with kindly"
		mayEndRequest := !previous.is(function|negation) || previous.bare == "it"
		isLast := next.bare == "" && i > 1 && mayEndRequest
		opensClause := previous.trail == "," || previous.bare == "and" && !next.is(function)
		return oneIf(opening || isLast || opensClause), ""
	case "kindly", "simply", "honestly": // but not in "write simply"
		return oneIf(opening), ""
	case "basically", "essentially": // but not in "it is basically done", which is a hedge
		return oneIf(opening && words[i].trail == ","), ""
	case "actually", "really": // but not in "not really" or "if it actually fails"
		isStress := previous.is(copula) && !next.is(quantifier|function) && words[len(words)-1].trail != "?"
		return oneIf(all&(negation|condition) == 0 && (opening || isStress)), ""
	}
	if opening {
		if length, with = matchOpening(words[i:]); length > 0 {
			return length, with
		}
	}
	// "In order to" stays in "apply the migrations in order to avoid conflicts".
	mayMeanOrder := all&sequence != 0 || strings.HasSuffix(previous.bare, "s")
	for _, wordy := range [...][2]string{
		{"in order to", "to"}, {"due to the fact that", "because"}, {"despite the fact that", "although"},
		{"in spite of the fact that", "although"}, {"at this point in time", "now"}, {"for the purpose of", "for"},
		{"with regard to", "about"}, {"with regards to", "about"}, {"has the ability to", "can"},
	} {
		if n := phrase(words[i:], wordy[0]); n > 0 && (wordy[1] != "to" || !mayMeanOrder) {
			return n, wordy[1]
		}
	}
	return 0, ""
}

// matchOpening is match for the polite ways to start a request.
func matchOpening(words []word) (length int, with string) {
	for _, request := range [...]string{
		"can you please", "could you please", "would you please", "i want you to", "i need you to",
		"i would like you to", "i'd like you to", "i’d like you to", "go ahead and",
	} {
		if n := phrase(words, request); n > 0 && !words[n].is(function|negation|condition) && words[n].bare != "know" {
			return n, ""
		}
	}
	// A bare "can you" may ask what is possible, and would become an order.
	for _, request := range [...]string{"can you", "could you"} {
		if n := phrase(words, request); n > 0 && slices.Contains(harmlessVerbs, words[n].bare) {
			return n, ""
		}
	}
	for _, wordy := range [...]string{"take a look at", "have a look at"} {
		if n := phrase(words, wordy); n > 0 {
			return n, "look at"
		}
	}
	return 0, ""
}

// harmlessVerbs name work that does no damage if the user only asked whether the agent can do it.
var harmlessVerbs = []string{
	"explain", "show", "tell", "give", "list", "check", "find", "look", "review", "help", "summarize", "summarise",
	"add", "fix",
}

func oneIf(drop bool) int {
	if drop {
		return 1
	}
	return 0
}

// phrase returns the length of the phrase if words start with it and go on.
func phrase(words []word, phrase string) int {
	for i, w := range words[:len(words)-1] {
		rest, found := strings.CutPrefix(phrase, w.bare)
		wholeWord := rest == "" || rest[0] == ' '
		if !found || !wholeWord || w.trail != "" {
			return 0
		}
		if rest == "" {
			return i + 1
		}
		phrase = rest[1:]
	}
	return 0
}

// isArticle tells "the file" from "a few", "not a bug", "Over the Rainbow",
// "compare a against b" and the "a" and "an" of other languages.
func isArticle(previous, article, next word, all class) bool {
	beforeNoun := next.bare != "" && !next.isName && !next.is(function|negation|condition|quantifier|number)
	if article.trail != "" || !beforeNoun || previous.is(negation|quantifier|number) {
		return false
	}
	if article.bare == "the" {
		return true
	}
	mayBeVariable := all&variable != 0 || next.is(symbol)
	return previous.is(introduces|copula) && all&english != 0 && !mayBeVariable
}

// endsProse reports a word after which the sentence may be text to use as it
// is: a value, a command's arguments, or the rest of a path with spaces.
func endsProse(w word, all class) bool {
	beforeValue := all&sets != 0 && (w.bare == "to" || w.bare == "with")
	flagOrPath := strings.HasPrefix(w.bare, "-") || strings.Contains(w.bare, "/") && w.trail == ""
	return w.is(literal) || beforeValue || flagOrPath
}

func isThanks(words []word) bool {
	if words[0].bare != "thanks" && words[0].bare != "thank" {
		return false
	}
	for _, w := range words {
		switch w.bare {
		case "thanks", "thank", "you", "so", "very", "much", "in", "advance", "again", "for", "your", "help":
		default:
			return false
		}
	}
	return words[len(words)-1].trail != ":"
}
