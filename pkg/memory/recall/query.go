package recall

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxQuery is the most characters in a query.
const maxQuery = 200

// Query is what to look for.
type Query struct {
	// terms are folded, and in the order typed.
	terms []string
	// typed are the words with their own capitals.
	typed []string
}

// ParseQuery splits a text into the words to look for. Punctuation around a word is dropped, and that
// within it stays, so "(cart.go)" looks for "cart.go". A script with no spaces is split into pairs of characters.
func ParseQuery(text string) (Query, error) {
	if size := utf8.RuneCountInString(text); size > maxQuery {
		return Query{}, fmt.Errorf("the query has %d characters, and the limit is %d", size, maxQuery)
	}
	var query Query
	for word := range strings.FieldsSeq(fold(strings.ToValidUTF8(text, " "))) {
		for _, term := range termsOf(word) {
			if !slices.Contains(query.terms, term) {
				query.terms = append(query.terms, term)
			}
		}
	}
	for word := range strings.FieldsSeq(text) {
		if bare := withoutPunctuation(word); bare != "" {
			query.typed = append(query.typed, bare)
		}
	}
	if len(query.terms) == 0 {
		return Query{}, errors.New("give some words to look for")
	}
	return query, nil
}

func termsOf(word string) (terms []string) {
	for rest := word; rest != ""; {
		first, _ := utf8.DecodeRuneInString(rest)
		end := strings.IndexFunc(rest, func(c rune) bool { return isUnspaced(c) != isUnspaced(first) })
		if end < 0 {
			end = len(rest)
		}
		run := rest[:end]
		if rest = rest[end:]; isUnspaced(first) {
			terms = append(terms, pairs([]rune(run))...)
		} else if bare := withoutPunctuation(run); bare != "" {
			terms = append(terms, bare)
		}
	}
	if len(terms) == 0 {
		return []string{word} // Only signs, such as "?.".
	}
	return terms
}

// withoutPunctuation spares the signs that end names such as C++ and C#.
func withoutPunctuation(word string) string {
	word = strings.TrimLeftFunc(word, func(c rune) bool { return !isWordPart(c) })
	return strings.TrimRightFunc(word, func(c rune) bool { return !isWordPart(c) && c != '+' && c != '#' })
}

// stem is a term without its English ending, or "" if it has none or too little would be left.
func stem(term string) string {
	const shortest = 5
	for _, ending := range [...]string{"ing", "ed", "es", "s"} {
		if rest, ok := strings.CutSuffix(term, ending); ok && len(rest) >= shortest {
			if rest[len(rest)-1] == rest[len(rest)-2] { // As in "dropped".
				return rest[:len(rest)-1]
			}
			return rest
		}
	}
	return ""
}

// telling narrows the query to the few rarest terms that a text holds, for choosing what to show of it.
func (q Query) telling(m match, weights []float64) (narrow Query) {
	const most = 4
	places := slices.Clone(m.closest)
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(weights[b.term], weights[a.term]) })
	for _, p := range places[:min(len(places), most)] {
		if weights[p.term] >= weights[places[0].term]/3 {
			narrow.terms = append(narrow.terms, q.terms[p.term])
		}
	}
	return narrow
}

func pairs(run []rune) (terms []string) {
	for i := range max(1, len(run)-1) {
		terms = append(terms, string(run[i:min(len(run), i+2)]))
	}
	return terms
}

func isWordPart(c rune) bool { return unicode.In(c, unicode.Letter, unicode.Number, unicode.Mark) }

// isUnspaced reports a character of a script that does not mark the ends of words. Korean does
// have spaces, but joins its particles to the word before.
func isUnspaced(c rune) bool {
	const longVowel = 'ー' // Both kana share it, so it belongs to neither.
	return c >= utf8.RuneSelf && (c == longVowel || unicode.In(c,
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// fold makes equal what a reader takes for the same: either case, either width, and either way
// of encoding an accent or an apostrophe.
func fold(text string) string {
	text = norm.NFKC.String(text)
	folded := make([]byte, 0, len(text))
	for at := 0; at < len(text); {
		// Not strings.Map: a call for each letter of plain ASCII would be much of a search's time.
		if c := text[at]; c < utf8.RuneSelf {
			folded, at = append(folded, lowerASCII[c]), at+1
			continue
		}
		c, size := utf8.DecodeRuneInString(text[at:])
		if c == '’' {
			c = '\''
		}
		folded, at = utf8.AppendRune(folded, unicode.ToLower(unicode.ToUpper(c))), at+size
	}
	return string(folded)
}

var lowerASCII = func() (table [utf8.RuneSelf]byte) {
	for c := range table {
		table[c] = byte(unicode.ToLower(rune(c)))
	}
	return table
}()
