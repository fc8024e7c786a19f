// Package tokens estimates what a text costs a model.
package tokens

import (
	"unicode/utf8"

	"hookctl/internal/strs"
)

// Costs are added up in fifths of a token, to stay in whole numbers.
const whole = 5

// BytesPerToken is the average for command output, code and prose together.
const BytesPerToken = 4

// OfBytes estimates the tokens of a text of which only the size is known.
func OfBytes[N int | int64](size N) N { return size / BytesPerToken }

// Count estimates the tokens of a text. Bytes mislead: padding is nearly free,
// while an id costs a token for every two bytes.
func Count(text string) int {
	var (
		fifths   uint64
		state    uint64
		previous byte = 'a'
	)
	for i := range len(text) {
		c := text[i]
		isRepeat := (uint64(c^previous) - 1) >> 63 // 1 or 0
		rule := &rules[(uint64(classes[c])+isRepeat*repeated)%classCount]
		fifths += rule.costs >> (state & slotMask) & slotMask
		state, previous = rule.next>>(state&slotMask), c
	}
	return int(fifths / whole)
}

// The classes of a byte. One that is the same as the byte before it is also repeated.
const (
	mark = iota
	space
	lower
	upper
	digit
	nonASCII
	repeated   = 8
	classCount = 2 * repeated
)

// The states between two bytes.
const (
	outside = iota
	oddLetters
	evenLetters
	oneDigit
	twoDigits
	oneMark
	// inRun plus the length of a run of one mark, modulo 4.
	inRun
	stateCount = inRun + 4
)

// step says what a byte costs in a state, in fifths, and which state follows.
func step(state, class int) (cost, next int) {
	switch class {
	case mark | repeated, space | repeated: // A run of one mark is about one token, and each twenty add another.
		if state == oneMark {
			first, _ := step(outside, class&^repeated)
			return whole - first, inRun + 2
		}
		if state == inRun+3 {
			return 1, inRun
		}
		return 0, state + 1
	case mark:
		return 3, oneMark
	case space: // A lone one is free.
		return 0, oneMark
	}
	switch class &= ^repeated; {
	case class == lower && state == oddLetters: // A short word is one token, and each ten letters add another.
		return 1, evenLetters
	case class == lower && state == evenLetters:
		return 0, oddLetters
	case class == lower, class == upper:
		return 4, oddLetters
	case class == digit && state == oneDigit: // Digits go in threes.
		return 0, twoDigits
	case class == digit && state == twoDigits:
		return 0, outside
	case class == digit:
		return whole, oneDigit
	}
	return 2, outside
}

// rule holds step's answers for one class, in a slot of bits for each state, and a state is kept as the
// position of its slot. So Count needs no branch, of which a CPU would guess wrong at every word.
type rule struct{ costs, next uint64 }

const (
	slotBits = 6
	slotMask = 1<<slotBits - 1
)

var rules = func() (table [classCount]rule) {
	for class := range table {
		for state := range stateCount {
			cost, next := step(state, class)
			table[class].costs |= uint64(cost) << (state * slotBits)
			table[class].next |= uint64(next*slotBits) << (state * slotBits)
		}
	}
	return table
}()

var classes = func() (table [256]uint8) {
	for c := range table {
		switch {
		case c >= utf8.RuneSelf:
			table[c] = nonASCII
		case c == ' ':
			table[c] = space
		case c >= 'a' && c <= 'z':
			table[c] = lower
		case strs.IsLetter(byte(c)):
			table[c] = upper
		case strs.IsDigit(byte(c)):
			table[c] = digit
		}
	}
	return table
}()
