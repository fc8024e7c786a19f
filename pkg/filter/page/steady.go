package page

import (
	"strings"

	"hookctl/internal/strs"
)

const mostFields = 24

// Variants tells apart lines of one template by their steady fields: those in
// which most lines have one number, such as a status or a count of bad rows. Lines
// that agree in all of them get the same value.
func Variants(lines []*Line) []uint64 {
	rows := make([][mostFields]uint32, len(lines))
	fields := 0
	for i, line := range lines {
		fields = max(fields, len(numbersOf(line.text, rows[i][:0])))
	}
	variants := make([]uint64, len(lines))
	for field := range fields {
		if !isSteady(rows, field) {
			continue
		}
		for i := range rows {
			variants[i] = (variants[i] ^ uint64(rows[i][field])) * prime
		}
	}
	return variants
}

// isSteady reports whether at least half of the rows have one value in the field. It is Boyer and Moore's vote.
func isSteady(rows [][mostFields]uint32, field int) bool {
	leader, lead := uint32(0), 0
	for i := range rows {
		if lead == 0 {
			leader = rows[i][field]
		}
		if lead--; rows[i][field] == leader {
			lead += 2
		}
	}
	votes := 0
	for i := range rows {
		if rows[i][field] == leader {
			votes++
		}
	}
	return 2*votes >= len(rows)
}

// numbersOf appends a hash of each number that stands alone, up to the capacity.
// Times, dates, versions and ids are not such numbers.
func numbersOf(text string, hashes []uint32) []uint32 {
	for i := 0; i < len(text) && len(hashes) < cap(hashes); i++ {
		if !strs.IsDigit(text[i]) {
			continue
		}
		start, alone := i, i == 0 || !strs.IsLetter(text[i-1])
		for ; i < len(text) && continuesNumber(text[i:]); i++ {
			alone = alone && strs.IsDigit(text[i])
		}
		if alone {
			hashes = append(hashes, uint32(Hash(text[start:i])))
		}
	}
	return hashes
}

func continuesNumber(rest string) bool {
	joins := strings.IndexByte(":.-/", rest[0]) >= 0 && StartsWithDigit(rest[1:])
	return strs.IsDigit(rest[0]) || strs.IsLetter(rest[0]) || joins
}
