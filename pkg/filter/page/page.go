package page

import (
	"iter"
	"slices"
	"strings"
)

// Page is a whole output.
type Page struct {
	lines []Line
	// count is the number of input lines so far.
	count   int32
	visible []*Line
}

// New makes a page with room for a number of lines.
func New(lines int) *Page { return &Page{lines: make([]Line, 0, lines)} }

// Add appends a line. The pointer is good until the page grows past its room.
func (p *Page) Add(text string) *Line {
	p.count++
	p.lines = append(p.lines, Line{first: p.count, last: p.count, span: 1})
	line := &p.lines[len(p.lines)-1]
	line.setText(text)
	return line
}

// AddGap stands for lines that were cut before the page was made.
func (p *Page) AddGap(lines int) {
	p.count += int32(lines)
	p.lines = append(p.lines, Line{span: int32(lines), omitted: Cut, flags: gap})
}

// Untouched reports whether every line will be printed as it was added.
func (p *Page) Untouched() bool {
	for i := range p.lines {
		if line := &p.lines[i]; !line.Visible() || line.is(rewritten) || line.lead > 0 {
			return false
		}
	}
	return true
}

// Visible returns the lines that will be printed. The next call reuses the slice,
// since fresh memory is most of what a short run costs.
func (p *Page) Visible() []*Line {
	lines := slices.Grow(p.visible[:0], len(p.lines))
	p.visible = lines
	for i := range p.lines {
		if p.lines[i].Visible() {
			lines = append(lines, &p.lines[i])
		}
	}
	return lines
}

// BreakLines turns the line breaks that shapes have put into texts and notes into
// lines of their own. Earlier pointers to lines are void after it.
func (p *Page) BreakLines() {
	isBroken := func(line Line) bool {
		return line.Visible() && (strings.Contains(line.text, "\n") || strings.Contains(line.note, "\n"))
	}
	breaks := 0
	for i := range p.lines {
		if line := &p.lines[i]; line.Visible() {
			breaks += strings.Count(line.text, "\n") + strings.Count(line.note, "\n")
		}
	}
	if breaks == 0 {
		return
	}
	lines := make([]Line, 0, len(p.lines)+breaks)
	for _, line := range p.lines {
		if !isBroken(line) {
			lines = append(lines, line)
			continue
		}
		parts := strings.Split(line.text+line.note, "\n")
		line.text, line.note = parts[0], ""
		lines = append(lines, line)
		for _, part := range parts[1:] {
			lines = append(lines, Line{text: part, heading: line.heading, span: 1, flags: line.flags &^ classified})
		}
	}
	p.lines = lines
}

// Runs yields each longest run of neighbours that all match.
func Runs(lines []*Line, match func(*Line) bool) iter.Seq[[]*Line] {
	return func(yield func([]*Line) bool) {
		for start := 0; start < len(lines); start++ {
			end := start
			for end < len(lines) && match(lines[end]) {
				end++
			}
			if end > start && !yield(lines[start:end:end]) {
				return
			}
			start = end
		}
	}
}

// Chains yields each longest run of two or more adjacent lines in which every line is linked to the one before.
func Chains(lines []*Line, linked func(previous, line *Line) bool) iter.Seq[[]*Line] {
	return func(yield func([]*Line) bool) {
		for start, end := 0, 1; start < len(lines); start, end = end, end+1 {
			for end < len(lines) && lines[end].Follows(lines[end-1]) && linked(lines[end-1], lines[end]) {
				end++
			}
			if end-start > 1 && !yield(lines[start:end:end]) {
				return
			}
		}
	}
}
