// Package form knows the lines that particular tools print. It is the filter's
// whole knowledge of noise: a line with no form here is never dropped as noise.
package form

import (
	"slices"
	"strings"
	"sync"
)

// Form is one kind of line of one tool.
type Form struct {
	// Pattern covers the whole line, less its indentation and trailing spaces; see
	// Matches. If it starts with a space, the line must be indented.
	Pattern string
	Tool    Tool
	Role    Role
	Noise   Noise
	Needs   Evidence
}

// Role is what a line tells about the lines around it.
type Role uint8

const (
	// Starts opens a listing of the tool's, and closes a report.
	Starts Role = iota + 1
	// Ends closes a listing that has started, or a report.
	Ends
	// Sums closes a listing of a tool that prints nothing to start one.
	Sums
	// Reports opens the reports of failures, in which nothing is noise.
	Reports
	// Fails heads a report that is indented below it.
	Fails
	// Relays heads what a test printed, which runs to the next blank line.
	Relays
)

// Noise is why a line may go. It is zero for a line that stays.
type Noise uint8

const (
	// Pass reports a test or a check that passed.
	Pass Noise = iota + 1
	// BeforePass goes only together with the Pass below it.
	BeforePass
	// AfterPass goes only together with the Pass above it.
	AfterPass
	// Step reports progress. It stays as the heading of unknown text that follows it.
	Step
	// Remark is a banner, a hint or a timing, which heads nothing.
	Remark
	// Own lines are left to a shape that knows the tool.
	Own
)

// Evidence is what must surround a line for it to be the tool's.
type Evidence uint8

const (
	// Alone needs nothing, since no other program prints such a line.
	Alone Evidence = iota
	// Seen needs a line of the tool's elsewhere in the output that stands Alone, and
	// must not follow the line that ends the tool's run.
	Seen
	// Expected is like Seen, but a command that runs tests is evidence too.
	Expected
	// Listed needs to be inside one of the tool's listings.
	Listed
)

// Of returns the first form that the line has, or nil.
func Of(line string) *Form {
	const longestLine = 8 << 10
	indent := lengthWhile(line, isBlank)
	text := line[indent:]
	for text != "" && isBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	if text == "" || len(text) > longestLine {
		return nil
	}
	x := theIndex()
	for _, next := range [...]uint16{x.byFirst[text[0]], x.byLast[text[len(text)-1]], x.others} {
		for ; next != 0; next = x.entries[next].next {
			if e := &x.entries[next]; (indent > 0 || !e.indented) && e.matches(text) {
				return e.form
			}
		}
	}
	return nil
}

// index finds the few forms that a line may have by its first or its last byte.
// Each of its chains starts at a position in entries, and ends at position 0.
type index struct {
	byFirst, byLast [256]uint16
	others          uint16
	entries         []entry
}

type entry struct {
	form *Form
	// start and end are the literal text at the two ends of the pattern.
	start, end string
	indented   bool
	next       uint16
}

func (e *entry) matches(text string) bool {
	return strings.HasPrefix(text, e.start) && strings.HasSuffix(text, e.end) &&
		Matches(strings.TrimPrefix(e.form.Pattern, " "), text)
}

var theIndex = sync.OnceValue(func() *index {
	x := &index{entries: make([]entry, 1, 2*(len(runners)+len(builders)))}
	for _, table := range [...][]Form{builders[:], runners[:]} {
		for i := range slices.Backward(table) { // The last that is added comes first in its chain.
			x.add(&table[i])
		}
	}
	return x
})

func (x *index) add(f *Form) {
	pattern, indented := strings.CutPrefix(f.Pattern, " ")
	start, placeholders, _ := strings.Cut(pattern, "{")
	first, _, _ := strings.Cut(placeholders, "}")
	e := entry{form: f, start: start, end: pattern[strings.LastIndexByte(pattern, '}')+1:], indented: indented}
	switch {
	case start != "":
		x.link(&x.byFirst[start[0]], e)
	case first == "n":
		for digit := '0'; digit <= '9'; digit++ {
			x.link(&x.byFirst[digit], e)
		}
	case strings.Contains(first, "|"):
		for e.start = range strings.SplitSeq(first, "|") {
			x.link(&x.byFirst[e.start[0]], e)
		}
	case e.end != "":
		x.link(&x.byLast[e.end[len(e.end)-1]], e)
	default:
		x.link(&x.others, e)
	}
}

func (x *index) link(chain *uint16, e entry) {
	e.next, *chain = *chain, uint16(len(x.entries))
	x.entries = append(x.entries, e)
}
