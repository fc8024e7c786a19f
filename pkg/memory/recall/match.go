package recall

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"hookctl/internal/strs"
)

// How much a term counts, by where it stands in a word of the text.
const (
	wholeWord = 1.0
	wordStart = 0.7 // "migration" in "migrations"
	otherForm = 0.6 // "dropped" for "drops"
	inWord    = 0.4 // "cart" in "loadCart"
	// A shorter term says nothing as part of another word.
	shortestPart = 3
)

// maxPlaces is how many places of one term are looked at in one text.
const maxPlaces = 64

// place is where a term stands in a folded text.
type place struct{ term, at int }

// match is how well a text fits a query, whatever the other texts are like.
type match struct {
	// fits and counts hold for each term the best way in which it occurs, or zero, and how often it does so.
	fits   []float64
	counts []int
	// closest has one place of each term that occurs: those that lie closest together, in the text's order.
	closest []place
	// gap is the number of other bytes between them, and size that of the whole text.
	gap, size int
	// respelled counts the query's words that the text does not spell as they were typed.
	respelled int
}

func (q Query) match(text string) (m match, found bool) {
	folded := fold(text)
	var places []place
	for i, term := range q.terms {
		fit, offsets := find(folded, term)
		if stem := stem(term); fit == 0 && stem != "" {
			if stemFit, stemOffsets := find(folded, stem); stemFit >= wordStart {
				fit, offsets = otherForm, stemOffsets
			}
		}
		if fit == 0 {
			continue
		}
		if !found {
			m, found = match{fits: make([]float64, len(q.terms)), counts: make([]int, len(q.terms))}, true
		}
		m.fits[i], m.counts[i] = fit, len(offsets)
		for _, at := range offsets {
			places = append(places, place{i, at})
		}
	}
	if !found {
		return m, false
	}
	m.size, m.closest = len(folded), closest(places, m.counts)
	for i, next := range m.closest[1:] {
		before := m.closest[i]
		m.gap += max(0, next.at-before.at-len(q.terms[before.term])-len(" "))
	}
	for _, word := range q.typed {
		if fit, _ := find(text, word); fit < wholeWord {
			m.respelled++
		}
	}
	return m, true
}

// find returns the best way in which a term occurs, and the offsets at which it does.
func find(text, term string) (best float64, offsets []int) {
	needle := strs.NeedleOf(term)
	for at := 0; best < wholeWord || len(offsets) < maxPlaces; at += len(term) {
		next := needle.Index(text[at:])
		if next < 0 {
			break
		}
		at += next
		fit := fitAt(text, term, at)
		if fit > best {
			best, offsets = fit, offsets[:0]
		}
		if fit == best && fit > 0 && len(offsets) < maxPlaces {
			offsets = append(offsets, at)
		}
	}
	return best, offsets
}

func fitAt(text, term string, at int) float64 {
	starts, ends := isBoundary(text, at), isBoundary(text, at+len(term))
	switch {
	case starts && ends:
		return wholeWord
	case len(term) < shortestPart:
		return 0
	case starts:
		return wordStart
	}
	return inWord
}

func isBoundary(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	continuesWord := func(c rune) bool { return isWordPart(c) && !isUnspaced(c) }
	return !continuesWord(before) || !continuesWord(after)
}

// closest picks one place of each term so that they span the least text.
func closest(places []place, counts []int) (best []place) {
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(a.at, b.at) })
	terms := 0
	for _, count := range counts {
		terms += min(count, 1)
	}
	// latest holds the last place of each term so far, the earliest first.
	latest, shortest := make([]place, 0, terms), math.MaxInt
	for _, p := range places {
		latest = append(slices.DeleteFunc(latest, func(other place) bool { return other.term == p.term }), p)
		if span := p.at - latest[0].at; len(latest) == terms && span < shortest {
			best, shortest = append(best[:0], latest...), span
		}
	}
	return best
}

// score ranks a text first by the words that it holds, where a rare word weighs more. Among texts with
// the same words it prefers one that is mostly about them, has them together, and has their capitals.
func (m match) score(weights []float64) float64 {
	// The preference adds at most this share, so that it does not outweigh an important word.
	const share = 0.3
	// At this chance for each word, it is worth half of that.
	const halfChance = 1.0 / 70
	words := 0.0
	for i, fit := range m.fits {
		words += fit * weights[i]
	}
	chance := math.Exp(m.logChance() / float64(len(m.closest)))
	return words * (1 + share*chance/(chance+halfChance))
}

// logChance is the logarithm of the chance that someone who recalls this text would choose these
// of its words, either from anywhere in it or as a phrase.
func (m match) logChance() float64 {
	const bytesPerWord, phraseChance, respellingChance = 6, 0.1, 0.15
	length := math.Log(1 + float64(m.size)/bytesPerWord)
	scattered := 0.0
	for _, p := range m.closest {
		scattered += math.Log(float64(m.counts[p.term]))/2 - length // Each repetition adds less.
	}
	phrase := math.Log(phraseChance) - length - float64(len(m.closest)-1)*math.Log(1+float64(m.gap))
	return max(scattered, phrase) + float64(m.respelled)*math.Log(respellingChance)
}
