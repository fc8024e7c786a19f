package filter

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

// kinds are lines that between them show each kind of line of an output. They are
// found by counting words, so that no line depends on being in a list of words.
type kinds struct {
	// common has the first line of each kind that several lines have.
	common []thing
	// standouts are like no other line. Those with the rarest words come first.
	standouts []thing
	// variants have another number where most lines of their kind agree.
	variants []thing
	// minorities are all the lines of the small kinds, such as the headings of records.
	minorities []thing
	// varied means that most lines are standouts, as in prose.
	varied bool
}

// largestMinority is the most lines of one kind that are all worth showing.
const largestMinority = 100

func findKinds(lines []*page.Line, skip []bool) (k kinds) {
	counts := new(wordCounts)
	for _, line := range lines {
		counts.add(line.Text())
	}
	var members [][]int
	index, rarity := make(map[uint64]int), make([]uint16, len(lines))
	for i, line := range lines {
		if skip[i] || page.IsBlank(line.Text()) {
			continue
		}
		var kind uint64
		kind, rarity[i] = counts.kindOf(line.Text())
		if _, known := index[kind]; !known {
			index[kind], members = len(members), append(members, nil)
		}
		members[index[kind]] = append(members[index[kind]], i)
	}
	slices.SortStableFunc(members, func(a, b []int) int { return cmp.Compare(len(a), len(b)) })
	for _, group := range members {
		if len(group) == 1 {
			k.standouts = append(k.standouts, oneLine(group[0]))
			continue
		}
		k.common = append(k.common, oneLine(group[0]))
		k.variants = append(k.variants, variantsOf(lines, group)...)
		for i := 0; i < len(group) && len(group) <= min(largestMinority, len(lines)/20); i++ {
			k.minorities = append(k.minorities, oneLine(group[i]))
		}
	}
	slices.SortStableFunc(k.standouts, func(a, b thing) int { return cmp.Compare(rarity[a.start], rarity[b.start]) })
	k.varied = len(k.standouts) > len(lines)/3
	return k
}

// variantsOf returns the first line of each variant of a kind, the rarest variant first.
func variantsOf(lines []*page.Line, group []int) (firsts []thing) {
	members := make([]*page.Line, len(group))
	for n, i := range group {
		members[n] = lines[i]
	}
	counts, variantAt := make(map[uint64]int), make(map[int]uint64)
	for n, variant := range page.Variants(members) {
		if counts[variant]++; counts[variant] == 1 {
			firsts, variantAt[group[n]] = append(firsts, oneLine(group[n])), variant
		}
	}
	slices.SortStableFunc(firsts, func(a, b thing) int {
		return cmp.Compare(counts[variantAt[a.start]], counts[variantAt[b.start]])
	})
	return firsts
}

// wordCounts counts words by their hash. Words that share a slot only seem commoner.
type wordCounts [1 << 16]uint16

func (c *wordCounts) slot(word uint64) *uint16 { return &c[word%uint64(len(c))] }

func (c *wordCounts) add(text string) {
	for word := range wordHashes(text) {
		if count := c.slot(word); *count < math.MaxUint16 {
			*count++
		}
	}
}

// kindOf is a hash of the line's indentation and of its words that recur; the
// others are names and values. It also returns the count of the rarest word.
func (c *wordCounts) kindOf(text string) (kind uint64, rarity uint16) {
	const recurring = 3
	kind, rarity = uint64(page.Indent(text)), math.MaxUint16
	for word := range wordHashes(text) {
		count := *c.slot(word)
		if rarity = min(rarity, count); count < recurring {
			word = 1
		}
		kind = kind*31 + word
	}
	return kind, rarity
}

// wordHashes yields a hash of each word that has no digit.
func wordHashes(text string) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for i := 0; i < len(text); i++ {
			start, hasDigit := i, false
			for ; i < len(text) && isWordByte(text[i]) && !startsNumber(text[start:i], text[i]); i++ {
				hasDigit = hasDigit || strs.IsDigit(text[i])
			}
			if i > start && !hasDigit && !yield(page.Hash(text[start:i])>>16) {
				return
			}
		}
	}
}

// startsNumber finds the end of a word in scripts that put no space before a number.
func startsNumber(word string, next byte) bool {
	return strs.IsDigit(next) && word != "" && word[len(word)-1] >= 0x80
}

func isWordByte(c byte) bool { return strs.IsLetter(c) || strs.IsDigit(c) || c >= 0x80 }
