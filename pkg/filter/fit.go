package filter

import (
	"cmp"
	"slices"
	"strings"

	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
	"hookctl/pkg/filter/shape"
)

const (
	// spend is what we may use, in characters, where the client would show only a preview.
	spend = 8_000
	// clientNotes is room for what the client adds, such as the exit code.
	clientNotes = 40
	markerSize  = len("... [10000000 lines omitted for LLM] ...\n")
)

// budget is the most characters that may stand for output that the client would
// cut blindly. Failures and text that the agent asked for get twice as many.
func (j job) budget(lines []*page.Line) int {
	budget := spend * (1 + j.Options.Leniency)
	if j.Intent.Has(askedFor&^intent.Bounded) || worstLevel(lines) == page.Failure {
		budget *= 2
	}
	if j.Window.Limit <= 0 {
		return budget
	}
	return min(max(budget, j.Window.Preview), j.Window.Limit-clientNotes)
}

func (j job) withinBudget(lines page.Page, text string) bool {
	return Window{Limit: max(1, j.budget(lines.Visible()))}.fits(text)
}

// fit keeps the most needed lines that the budget has room for.
func (j job) fit(all page.Page, context *shape.Context) {
	lines := all.Visible()
	room := j.budget(lines) - units(footerStart+j.RecoveryPath) - 2 - markerSize
	j.clip(lines, room)
	order := j.byNeed(lines, context)
	// The cost of markers and headings depends on the neighbours, so the longest
	// start of the order that fits is found by rendering.
	keepFirst := func(count int) {
		for rank, i := range order {
			if rank < count {
				lines[i].Restore()
			} else {
				lines[i].Fold(page.Cut)
			}
		}
	}
	low, high := 0, min(len(order), max(0, room))
	for low < high {
		middle := (low + high + 1) / 2
		keepFirst(middle)
		if text, _ := all.Render(); units(text) <= room+markerSize {
			low = middle
		} else {
			high = middle - 1
		}
	}
	keepFirst(low)
}

// clip shortens the lines that would take more than their share of the room.
// Failures share it only among themselves.
func (j job) clip(lines []*page.Line, room int) {
	const shortest = 400
	failures := 0
	for _, line := range lines {
		if line.Level == page.Failure {
			failures++
		}
	}
	for _, line := range lines {
		sharers := len(lines)
		if line.Level == page.Failure {
			sharers = failures
		}
		text := line.Text + line.Note
		if clipped := page.Clip(text, min(max(shortest, room/2/sharers), max(1, room/3)*2), j.needles); len(clipped) < len(text) {
			line.Note = ""
			line.Abridge(clipped)
		}
	}
}

// The needs, most pressing first. Within one, lines nearer to an end or to their failure come first.
const (
	needEnd = iota << 24
	needFailure
	needCloseContext
	needRepeatedFailure
	needWarning
	needContext
	needRest
)

// byNeed returns the indexes of the lines, the most needed first.
func (j job) byNeed(lines []*page.Line, context *shape.Context) []int {
	distances := distancesToTrouble(lines, context.TestRun)
	rare := rareLines(lines)
	// In a file or among hits, the word "error" is just a word.
	literal := j.Intent.Has(intent.Reads|intent.Searches) && j.ExitCode == 0 && !context.TestRun
	seen := make(map[uint64]int)
	needs, order := make([]int, len(lines)), make([]int, len(lines))
	for i, line := range lines {
		fromEnd := len(lines) - 1 - i
		place := min(i, 2*fromEnd)
		if j.ExitCode != 0 {
			place = min(2*i, fromEnd)
		}
		repeats := 0
		if line.Level >= page.Total {
			template := page.Template(line.Text)
			repeats = seen[template]
			seen[template]++
		}
		switch {
		case fromEnd < 4 || i == 0 || line.Kept:
			needs[i] = needEnd
		case line.Verbatim && strings.HasPrefix(line.Text, "diff "), i > 0 && line.Heading != lines[i-1].Heading:
			needs[i] = needRepeatedFailure // Every file is named before any is shown whole.
		case line.Verbatim && context.TestRun:
			needs[i] = needCloseContext // The diff of an assertion.
		case literal || line.Verbatim:
			needs[i] = needRest
		case (line.Level == page.Failure || line.Level == page.Total) && repeats < 3:
			needs[i] = needFailure
		case line.Level == page.Failure:
			needs[i] = needRepeatedFailure
		case line.Level == page.Detail && distances[i] < far, distances[i] <= 3 && line.Level == page.Plain:
			needs[i] = needCloseContext + distances[i]<<14
		case line.Level >= page.Detail && repeats < 3, rare[i], place < 10:
			needs[i] = needWarning
		case distances[i] < far:
			needs[i] = needContext + distances[i]<<14
		default:
			needs[i] = needRest
		}
		needs[i] += place
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(needs[a], needs[b]) })
	return order
}
