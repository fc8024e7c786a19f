package filter

import (
	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

const (
	// spend is what we may use, in characters, where the client would show only a preview.
	spend      = 8_000
	markerSize = len("... [1000 lines omitted for LLM] ...\n")
)

// budget is the most characters that may stand for output that the client would
// cut blindly. Failures and text that the agent asked for get twice as many.
func (j job) budget(lines []*page.Line) int {
	budget := spend
	if j.Intent.Has(deservesRoom) || worstLevel(lines) == page.Failure {
		budget *= 2
	}
	if j.Window.Limit <= 0 {
		return budget
	}
	return min(max(budget, j.Window.Preview), j.Window.Limit-clientNotes)
}

// previewSize is how much of the start of a file the client alone would show.
func (j job) previewSize() int { return min(j.Window.Preview, j.Window.Limit/2) }

// pinPreview keeps the lines of a file that the client alone would show.
func (j job) pinPreview(lines []*page.Line) {
	room := j.previewSize()
	for _, line := range lines {
		if room <= 0 {
			return
		}
		line.Keep()
		text := line.Text()
		if size := strs.Units(text); size > room+shortestClip {
			end := offsetOfUnit(text, room)
			line.Abridge(text[:end] + page.Clip(text[end:], spend/4, j.needles))
		}
		room -= strs.Units(text) + 1
	}
}

// fit keeps the most needed things that the budget has room for, and renders them.
func (j job) fit(all *page.Page, testRun bool) (text string, dropped bool) {
	all.BreakLines()
	lines := all.Visible()
	budget := j.budget(lines)
	room := budget - strs.Units(footerStart+j.RecoveryPath) - markerSize
	j.clip(lines, room)
	outline := newOutline(lines)
	needs := j.needs(outline, testRun)
	// The picker only estimates markers and headings, so it may have to try again with less.
	for {
		picked := outline.pick(needs, room)
		for i, line := range lines {
			if line.Restore(); !picked[i] {
				line.Omit(page.Cut)
			}
		}
		text, dropped = j.render(all)
		excess := strs.Units(text) - budget
		if excess <= 0 || room <= 0 {
			return text, dropped
		}
		room -= min(excess, room/4) + markerSize
	}
}

// shortestClip is the size in bytes up to which a line stays whole.
const shortestClip = 700

// clip shortens the lines that would take more than their share of the room.
// Failures share it only among themselves.
func (j job) clip(lines []*page.Line, room int) {
	failures := 0
	for _, line := range lines {
		if line.Level() == page.Failure {
			failures++
		}
	}
	for _, line := range lines {
		sharers := len(lines)
		if line.Level() == page.Failure {
			sharers = failures
		}
		share := min(max(shortestClip, room/2/sharers), max(2, room/2))
		if line.Kept() && j.Intent.Has(readsFile) && strs.Units(line.Text()) < room {
			continue
		}
		if clipped := page.Clip(line.Text(), share, j.needles); len(clipped) < len(line.Text()) {
			line.Abridge(clipped)
		}
	}
}

// offsetOfUnit is the offset in bytes of the character at a position, or of the end.
func offsetOfUnit(text string, position int) int {
	for offset := range text {
		if position--; position < 0 {
			return offset
		}
	}
	return len(text)
}
