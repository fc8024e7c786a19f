package filter

import (
	"slices"

	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

const (
	// readsFile are the intents that print a file.
	readsFile = intent.Reads | intent.ReadsLog
	// askedForEachLine are the intents of whose output nothing goes while the client has room.
	askedForEachLine = intent.Reads | intent.Searches | intent.Selects | intent.Bounded
	// askedFor are the intents whose output loses known noise at most.
	askedFor = askedForEachLine | intent.Lists | intent.Capped | intent.NamesTests
	// deservesRoom are the intents that get more of the client's room. A limit on the lines alone earns none.
	deservesRoom = askedFor &^ (intent.Bounded | intent.Capped)
)

// cutCounters keeps the head and the tail of each long run of lines that differ
// only by a counter, since the lines between follow from those.
func (j job) cutCounters(p *page.Page, testRun bool) {
	if j.Intent.Has(askedFor) && !j.overflows {
		return
	}
	lines := p.Visible()
	if len(lines) <= j.Options.Threshold {
		return
	}
	countsOn := func(a, b *page.Line) bool {
		return !a.Protected() && !b.Protected() && page.CountsOn(a.Text(), b.Text())
	}
	tail := -1
	for run := range page.Chains(lines, countsOn) {
		if len(run) <= j.Options.Threshold || run[0].Reported() {
			continue
		}
		if tail < 0 {
			tail = max(1, j.tail(lines, testRun))
		}
		for i := max(1, j.Options.Head); i < len(run)-tail; i++ {
			run[i].Omit(page.Cut)
		}
	}
}

func (j job) cutsToHeadAndTail() bool {
	return j.Options.Mode == Aggressive || j.Options.HeadAndTail || j.Options.OnlyErrors
}

// cut keeps, of output past the threshold, the head, the tail, the trouble with
// its context, and lines that stand out.
func (j job) cut(visible []*page.Line, testRun bool) {
	lines := slices.DeleteFunc(visible, (*page.Line).Protected)
	onlyErrors := j.Options.OnlyErrors && !j.Intent.Has(intent.Reads|intent.Searches|intent.Selects|intent.Lists)
	if !onlyErrors && (len(lines) <= j.Options.Threshold || j.Intent.Has(askedFor)) {
		return
	}
	head, tail := j.Options.Head, j.tail(lines, testRun)
	rare := make([]bool, len(lines))
	if onlyErrors {
		head, tail = 0, 0
	} else {
		rare = rareLines(lines)
	}
	distances := distancesToTrouble(lines, page.Warning, testRun)
	for i := head; i < len(lines)-tail; i++ {
		if distances[i] == far && !rare[i] && lines[i].Level() == page.Plain {
			lines[i].Omit(page.Cut)
		}
	}
}

func (j job) tail(lines []*page.Line, testRun bool) int {
	worst := worstLevel(lines)
	switch {
	case j.ExitCode != 0, worst == page.Failure && testRun:
		return j.Options.TailError
	case j.Options.Squelch && worst < page.Warning:
		return (j.Options.Tail + 1) / 2
	}
	return j.Options.Tail
}

func worstLevel(lines []*page.Line) (worst page.Level) {
	for _, line := range lines {
		worst = max(worst, line.Level())
	}
	return worst
}

// rareLines picks the few lines whose template stands out of a repetitive text.
// Where many are unlike the rest, none stands out.
func rareLines(lines []*page.Line) []bool {
	const mostRare, mostAlike = 20, 2
	members := make(map[uint64][]*page.Line)
	for _, line := range lines {
		template := page.Template(line.Text())
		members[template] = append(members[template], line)
	}
	stands := make(map[*page.Line]bool)
	for _, group := range members {
		variants, counts := make([]uint64, len(group)), make(map[uint64]int)
		if len(group) > mostAlike {
			variants = page.Variants(group)
		}
		for _, variant := range variants {
			counts[variant]++
		}
		for i, line := range group {
			if counts[variants[i]] <= mostAlike {
				stands[line] = true
			}
		}
	}
	rare, found := make([]bool, len(lines)), 0
	for i, line := range lines {
		if rare[i] = stands[line] && line.Level() == page.Plain; rare[i] {
			found++
		}
	}
	if found > min(mostRare, len(lines)/8) {
		clear(rare)
	}
	return rare
}

// far is the distance of a line that is in the context of no trouble.
const far = 1 << 10

// distancesToTrouble tells how far each line is from the trouble, of at least a
// level, in whose context it lies. The context of a failure runs on through indented
// lines, and is wider among tests, whose reports have no common form.
func distancesToTrouble(lines []*page.Line, least page.Level, testRun bool) []int {
	const longestBlock = 60
	distances := slices.Repeat([]int{far}, len(lines))
	for i, line := range lines {
		if line.Level() < least {
			continue
		}
		before, after := 2, 2
		if line.Level() == page.Failure {
			before, after = 3, 5
			if testRun {
				before, after = 12, 30
			}
		}
		for k := max(0, i-before); k <= i; k++ {
			distances[k] = min(distances[k], 2*(i-k)) // What follows says more than what precedes.
		}
		for k := i + 1; k < len(lines) && k <= i+longestBlock && lines[k].Level() < line.Level(); k++ {
			inBlock := line.Level() == page.Failure && page.Indent(lines[k].Text()) > page.Indent(line.Text())
			if inBlock {
				after = max(after, k-i+1)
			}
			if k-i > after {
				break
			}
			distances[k] = min(distances[k], k-i)
		}
	}
	return distances
}
