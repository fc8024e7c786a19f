package page

import (
	"slices"

	"hookctl/internal/strs"
)

const (
	mostFields = 24
	// A field with more values than this is a count, a time or an id.
	mostValues = 5
)

// Variants tells apart lines of one template by their steady fields: those in
// which most lines have one number, such as a status or an exit code. Lines that
// agree in all of them get the same value.
func Variants(lines []*Line) []uint64 {
	type tally struct {
		values [mostValues]uint32
		counts [mostValues]int
		varies bool
	}
	var tallies [mostFields]tally
	rows := make([][mostFields]uint32, len(lines))
	for i, line := range lines {
		for field, value := range numbersOf(line.Text, rows[i][:0]) {
			t := &tallies[field]
			slot := 0
			for slot < mostValues && t.counts[slot] > 0 && t.values[slot] != value {
				slot++
			}
			if t.varies = t.varies || slot == mostValues; !t.varies {
				t.values[slot] = value
				t.counts[slot]++
			}
		}
	}
	variants := make([]uint64, len(lines))
	for field, t := range tallies {
		if t.varies || t.counts[1] == 0 || 2*slices.Max(t.counts[:]) < len(lines) {
			continue
		}
		for i := range lines {
			variants[i] = (variants[i] ^ uint64(rows[i][field])) * prime
		}
	}
	return variants
}

// numbersOf appends a hash of each number that stands alone, up to the capacity.
// Times, dates, versions and ids are not such numbers.
func numbersOf(text string, hashes []uint32) []uint32 {
	for i := 0; i < len(text) && len(hashes) < cap(hashes); i++ {
		if !strs.IsDigit(text[i]) {
			continue
		}
		start, alone := i, i == 0 || !strs.IsLetter(text[i-1])
		for ; i < len(text) && (strs.IsDigit(text[i]) || strs.IsLetter(text[i]) || joinsDigits(text, i)); i++ {
			alone = alone && strs.IsDigit(text[i])
		}
		if alone {
			hashes = append(hashes, uint32(Hash(text[start:i])))
		}
	}
	return hashes
}

func joinsDigits(text string, i int) bool {
	return (text[i] == ':' || text[i] == '.' || text[i] == '-' || text[i] == '/') && i+1 < len(text) && strs.IsDigit(text[i+1])
}
