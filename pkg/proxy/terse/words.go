package terse

import (
	"strings"
	"unicode"

	"hookctl/internal/strs"
)

// class is a set of facts about a word.
type class uint16

const (
	english  class = 1 << iota // a common word of English and of no language that has "a" or "an"
	foreign                    // its sentence is left alone
	function                   // never follows an article
	negation
	condition
	quantifier // an article beside it changes the amount: "few", "a few"
	number
	symbol     // code, a path or a quotation
	variable   // a single letter, so "a" may be one too
	introduces // an "a" after it is surely an article
	copula
	sets     // its sentence may end in a new value
	literal  // the rest of its sentence may be text to use as it is
	leadIn   // may come before a request: "Now, can you"
	sequence // its sentence may speak of an order
)

func classOf(word string) class {
	if known := listed(word); known != 0 {
		return known
	}
	switch {
	case strings.HasSuffix(word, "n't"), strings.HasSuffix(word, "n’t"):
		return negation | english
	case strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }):
		return foreign
	case word != "" && word[0] >= '0' && word[0] <= '9':
		return number
	case word == "" || !strs.IsLetter(word[0]) || strings.ContainsAny(word, "./_("):
		return symbol
	case len(word) == 1 && word != "a":
		return variable
	}
	return 0
}

func listed(word string) class {
	switch word {
	case "not", "never", "nor", "neither", "none", "nothing", "without", "cannot", "dont", "doesnt", "cant", "wont",
		"isnt", "hardly":
		return negation | english
	case "no":
		return negation
	case "if", "unless", "when", "whenever", "until", "whether", "while", "except", "provided", "otherwise", "case",
		"event":
		return condition
	case "all", "any", "both", "each", "every", "few", "little", "lot", "lots", "many", "most", "much", "more", "less",
		"least", "some", "several", "only", "just", "single", "couple", "bit", "number", "half", "third", "quarter",
		"second", "dozen", "hundred", "thousand", "million", "one", "two", "three", "once", "twice", "times",
		"majority", "rest", "same", "other":
		return quantifier
	case "the", "from", "that", "this", "you", "should", "would", "could", "and", "which", "there", "it", "than":
		return function | english
	case "with", "into":
		return function | english | introduces
	case "them", "these", "those":
		return function | english | sequence
	case "is", "are", "was":
		return function | copula
	case "to", "of", "in", "on", "at", "by", "for", "as", "or", "but", "has", "be", "does", "will", "can", "i",
		"instead", "before", "after", "again", "against", "here", "too", "equals", "returns":
		return function
	case "add", "create", "write", "need", "want":
		return english | introduces
	case "please", "make", "build", "fix", "have", "what", "how", "why":
		return english
	case "set", "change", "rename", "replace", "update":
		return sets
	case "now", "ok", "okay", "so", "also", "then", "hi", "hey", "great":
		return leadIn
	case "say", "says", "said", "saying", "reads", "print", "prints", "echo", "text", "message", "title", "word",
		"words", "phrase", "sentence", "string", "named", "called", "titled", "label", "exactly", "verbatim", "grep",
		"search", "translate", "spell", "reply":
		return literal
	case "put", "keep", "sort", "sorted", "arrange", "list", "run", "apply":
		return sequence
	case "el", "la", "los", "las", "que", "de", "del", "una", "por", "para", "con", "le", "les", "des", "une", "est",
		"pas", "dans", "der", "die", "das", "und", "ist", "nicht", "bitte", "mit", "ein", "il", "di", "che", "um",
		"uma", "het", "een":
		return foreign
	}
	return 0
}
