package route

import (
	"slices"
	"strings"
	"unicode"
)

// A cheap model must not get hard work because a word was missing from a list of hard words. So the lower tiers
// need a form that we recognise, and a prompt in any other form is not judged.

// form is what kind of request a prompt plainly is.
type form uint8

const (
	unknownForm form = iota
	// lightForm is a greeting, a look-up or a chore in which every word is known, such as "where is parseArgs?".
	lightForm
	// orderForm opens with the work to do, such as "fix the typo".
	orderForm
	// assentForm adds no work of its own, such as "go on".
	assentForm
)

// maxLightWords is the length of the longest prompt that can be light.
const maxLightWords = 16

var (
	politeWords = strings.Fields("please can could would you now ok okay then also and thanks thank")
	assentWords = strings.Fields("yes yeah yep sure go on ahead continue proceed do it that good great")
	greetings   = strings.Fields("hi hello hey")
	// A look-up may name files, flags and identifiers. A chore may not, since "run x.sh" can be anything.
	lookUps = strings.Fields("what what's where where's which list show find print open read count")
	chores  = strings.Fields("run commit format lint")
	// lightWords cannot be put together to describe a fault or a design.
	lightWords = strings.Fields(`a an the this that these it its is are does do am i we me my our in of on at to for
		with from all again here there please current last latest first changed staged defined declared used called mean
		say contain contains time date name version file files folder folders directory directories path line lines
		function functions method methods class classes type types flag flags option options import imports
		test tests linter formatter code git status diff log branch branches commit commits changes
		repo repository project readme todos`)
)

func formOf(prompt string) form {
	words := strings.Fields(prompt)
	for i, word := range words {
		words[i] = strings.TrimRight(word, ".,!?:;")
	}
	for len(words) > 0 && isIn(politeWords, words[0]) {
		words = words[1:]
	}
	isAssent := func(word string) bool { return isIn(assentWords, word) || isIn(politeWords, word) }
	if all(words, isAssent) {
		return assentForm
	}
	if isLight(words) {
		return lightForm
	}
	if verb := strings.ToLower(words[0]); isAction(verb) || isHard(verb) {
		return orderForm
	}
	return unknownForm
}

func isLight(words []string) bool {
	isPlain := func(word string) bool { return isIn(lightWords, word) }
	switch first, rest := words[0], words[1:]; {
	case len(words) > maxLightWords:
		return false
	case isIn(greetings, first), isIn(chores, first):
		return all(rest, isPlain)
	default:
		return isIn(lookUps, first) && all(rest, func(word string) bool { return isPlain(word) || isCodeName(word) })
	}
}

// isCodeName knows a path, a flag or an identifier: `x`, src/a.go, --force, max_size, parseArgs.
func isCodeName(word string) bool {
	if word == "" || strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) {
		return false
	}
	hasHump := strings.ContainsFunc(word[1:], unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLower)
	return hasHump || word[0] == '-' || strings.ContainsAny(word, "`/._")
}

func isIn(list []string, word string) bool { return slices.Contains(list, strings.ToLower(word)) }

func all(words []string, holds func(string) bool) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !holds(word) })
}
