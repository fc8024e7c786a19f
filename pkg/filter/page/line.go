// Package page is the model that the filter works on: the lines of an output,
// each with its level of trouble and its fate. A line's fields are private, so
// that text can go only through the methods here, which mark and count it.
package page

import (
	"strings"

	"hookctl/pkg/filter/form"
)

// Reason tells, in a marker, what kind of lines were omitted.
type Reason string

const (
	// Cut is the reason for lines that are not known noise. It has a marker of its own.
	Cut Reason = "cut"
	// Unwanted lines match a pattern of the user's, and go even if their marker is longer.
	Unwanted Reason = "drop pattern"
)

// Line is one line of output.
type Line struct {
	text, note, heading string
	omitted             Reason
	form                *form.Form
	// first and last number the adjacent lines of the input that this one stands for.
	first, last int32
	// span also counts absorbed lines that were not adjacent.
	span int32
	// lead is the length of the start that the line, or its heading, shares with its neighbours.
	lead uint16
	// tag is the length of a task runner's tag.
	tag   uint8
	level Level
	flags flags
}

type flags uint16

const (
	classified flags = 1 << iota
	endsInCR
	verbatim
	kept
	reported
	continues
	merged
	rewritten
	abridged
	// gap marks a stand-in for lines that were never held in memory.
	gap
)

func (l *Line) is(flag flags) bool { return l.flags&flag != 0 }

// Text is the line without its line break.
func (l *Line) Text() string { return l.text }

// Tag is what a task runner has put before the line, if anything.
func (l *Line) Tag() string { return l.text[:l.tag] }

// Body is the text after the tag.
func (l *Line) Body() string { return l.text[l.tag:] }

// Note is the text that Annotate has put after the line.
func (l *Line) Note() string { return l.note }

// Heading is what MoveUnder has put above the line.
func (l *Line) Heading() string { return l.heading }

// Size is about the number of bytes that printing the line takes.
func (l *Line) Size() int { return len(l.text) + len(l.note) + 1 }

// Visible reports whether the line will be printed.
func (l *Line) Visible() bool { return l.omitted == "" && !l.is(merged) }

// Follows reports whether the line came directly after the other, under the same heading.
func (l *Line) Follows(other *Line) bool {
	return l.first == other.last+1 && l.heading == other.heading
}

// Level is how much the line matters. Unless a shape has set it, it goes by the line's words.
func (l *Line) Level() Level {
	if !l.is(classified) {
		l.SetLevel(Classify(l.text))
	}
	return l.level
}

// SetLevel is for a shape that knows better than the line's words.
func (l *Line) SetLevel(level Level) { l.level, l.flags = level, l.flags|classified }

// Form is the known form of the line, or nil.
func (l *Line) Form() *form.Form { return l.form }

// SetForm records the form that the line has in its surroundings.
func (l *Line) SetForm(f *form.Form) { l.form = f }

// Noise is the kind of noise that the line is, or zero.
func (l *Line) Noise() form.Noise {
	if l.form == nil {
		return 0
	}
	return l.form.Noise
}

// Protect puts the line out of the shapes' reach. It then goes only when the client has no room.
func (l *Line) Protect() { l.flags |= verbatim }

// Protected reports whether Protect or Keep was called.
func (l *Line) Protected() bool { return l.is(verbatim) }

// Keep protects the line, and makes it the last to go.
func (l *Line) Keep() { l.flags |= verbatim | kept }

// Kept reports whether Keep was called.
func (l *Line) Kept() bool { return l.is(kept) }

// MarkReported records that the line is in the report of a failed test.
func (l *Line) MarkReported() { l.flags |= reported }

// Reported reports whether MarkReported was called.
func (l *Line) Reported() bool { return l.is(reported) }

// Attach makes the line a detail of the one above it, as an excerpt is of a compiler's error.
func (l *Line) Attach() {
	l.flags |= continues
	l.SetLevel(Detail)
}

// Attached reports whether Attach was called.
func (l *Line) Attached() bool { return l.is(continues) }

// Omit drops the line. A marker counts it, and the result gets a footer.
func (l *Line) Omit(reason Reason) { l.omitted = reason }

// Restore takes an omission back.
func (l *Line) Restore() { l.omitted = "" }

// Abridge replaces the text with a shorter one that marks its own omissions. The result gets a footer.
func (l *Line) Abridge(text string) {
	l.Reformat(text)
	l.flags |= abridged
}

// Reformat replaces the text with one from which the same values can be read back.
func (l *Line) Reformat(text string) {
	l.text, l.tag, l.lead = text, uint8(tagLength(text)), 0
	l.flags |= rewritten
}

// Annotate adds a note after the text, to tell of lines that this one absorbs.
func (l *Line) Annotate(note string) { l.note, l.flags = l.note+note, l.flags|rewritten }

// Absorb removes other lines without a marker. The line's text or note must tell of them.
func (l *Line) Absorb(others ...*Line) {
	for _, other := range others {
		if other.first == l.last+1 {
			l.last = other.last
		}
		l.span += other.span
		l.flags |= other.flags & abridged
		other.flags |= merged
	}
}

// MoveUnder gives the line a heading. It is printed once above each run of lines
// that share it, so that no cut can part a line from it.
func (l *Line) MoveUnder(heading string) { l.heading, l.flags = heading, l.flags|rewritten }

// Start is the text from which ShareLead takes: the heading, if there is one.
func (l *Line) Start() string {
	if l.heading != "" {
		return l.heading
	}
	return l.text
}

// ShareLead has the first bytes of Start printed once, above the lines that
// share them. An ellipsis then stands for them.
func (l *Line) ShareLead(length int) { l.lead = uint16(length) }

func (l *Line) setText(text string) {
	text, cr := strings.CutSuffix(text, "\r")
	if l.text, l.tag = text, uint8(tagLength(text)); cr {
		l.flags |= endsInCR
	}
}
