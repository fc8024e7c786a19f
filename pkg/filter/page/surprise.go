package page

import "math/bits"

// Reader learns which words follow which in the lines that it reads, and tells when a
// line breaks the habit. It needs no list of words, and its size is fixed.
type Reader struct {
	// places are found by a hash of the word before. Places that share a slot only seem more varied.
	places [1 << 15]place
	// met has a bit for each word that has stood in each place.
	met [1 << 15]uint64
}

// place is a position in lines, such as their start, or "after the word replicas".
type place struct {
	// words counts the different words that stood here, and quiet the visits since the last new one.
	words, quiet uint16
}

const (
	// mostWords is the number of words past which a place holds ids or amounts, and is not followed.
	mostWords = 256
	// leastQuiet is the number of visits, for each word that a place has had, that make a habit.
	leastQuiet = 4
	// MostSurprise is the highest value of Surprise.
	MostSurprise = 14
)

// Surprise reads a line. It is above zero if the line has a new word or number in a place
// that has had none for long, and rises by one each time that the wait doubles.
func (r *Reader) Surprise(text string) int {
	const mostBytes = 400
	text = text[:min(len(text), mostBytes)]
	wait, key := uint16(0), uint64(0)
	for i := 0; i < len(text); i++ {
		word, classes := uint64(0), byte(0)
		for ; i < len(text) && byteClasses[text[i]] != mark; i++ {
			word = word*31 + uint64(text[i])
			classes |= byteClasses[text[i]]
		}
		if classes == 0 {
			continue
		}
		// After an id or a number, the place is "one further on from the last known word".
		p, next := &r.places[key>>49], (key+1)*golden
		if p.words < mostWords {
			pair := (key ^ word) * golden
			slot, bit := &r.met[pair>>49], uint64(1)<<(pair>>43%64)
			if *slot&bit == 0 {
				wait = max(wait, p.quiet/(p.words+leastQuiet))
				*slot |= bit
				p.words, p.quiet = p.words+1, 0
			} else if p.quiet += min(1, ^p.quiet); classes&digit == 0 {
				next = word * golden
			}
		}
		key = next
	}
	return bits.Len16(wait / leastQuiet)
}

// golden spreads a hash over its high bits.
const golden = 0x9E3779B97F4A7C15
