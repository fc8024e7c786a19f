package compact

import "math"

// What a token of each kind of text is worth, beside one of a file that was read whole.
// The numbers were fitted to what agents used next in public conversations: see docs/benchmarks.md.
const (
	failureWeight  = 2.0 // a command that failed, and has not run again
	sliceWeight    = 1.3 // a part of a file that the agent asked for by its lines
	editWeight     = 2.0
	wordsWeight    = 1.5 // prose, a paste, or a notice that we do not know
	fileWeight     = 1.0
	listWeight     = 1.0 // the list of calls from an earlier compaction
	reportWeight   = 0.5 // from another agent, or a skill or a plan that is too long to stay whole
	outputWeight   = 0.4
	argumentWeight = 0.3
	settledWeight  = 0.05 // a command that ran again
	// entryWeight is so high that the list of what was done outlasts most of the output.
	entryWeight = 3.0
)

// What multiplies that worth.
const (
	earlierRequest = 0.3 // the user has asked for something since
	namedFile      = 2.5 // the user, the plan or the agent has lately named the file
	citedLine      = 5.0 // and with it one of these lines
	edgeOfText     = 1.5 // a file starts with its imports, and a command ends with its verdict
	// relevanceWeight scales what the names that are being talked about add.
	relevanceWeight = 0.4
	// spill is how much of a piece's relevance passes to its neighbour.
	spill = 0.7
)

// The worth of bringing a name into view, in tokens of a file.
const (
	nameWorth = 6.0
	// A mention by the user or the agent counts three times, and no name counts for more than that.
	spokenMention, mostMentions = 3.0, 3.0
)

// The ages, in bytes of the conversation, at which worth has fallen to a half.
const (
	textHalfAge  = 30_000
	focusHalfAge = 10_000
	nameHalfAge  = 1_000_000
)

// recency falls from 1 to a half at the given age, and slowly from there.
func recency(age int, half float64) float64 { return 1 / (1 + float64(age)/half) }

// dilution is lower for a longer text, since any one line of it is less likely to be the wanted one.
func dilution(tokens int) float64 { return 1 / math.Sqrt(1+float64(tokens)/1000) }

// weight is what a passage of its kind is worth, or 0 if it should not stay.
func (p *passage) weight() float64 {
	s := p.step
	tooOld := s.age > horizon && s.kind != prompt && s.file() == ""
	switch {
	case p.outdated || p.free || tooOld:
		return 0
	case p.field != nil:
		return p.inputWeight()
	case p != s.text && s.kind != call:
		return 0 // These reminders stay only with their message.
	case p != s.text || s.kind == generated:
		return p.notice.weight()
	case s.kind != call:
		return wordsWeight
	}
	return s.resultWeight()
}

func (s *step) resultWeight() float64 {
	switch verb := s.act.Verb; {
	case isList(s.text.text):
		return listWeight
	case s.settled:
		return settledWeight
	case s.result.Failed && verb == Runs:
		return failureWeight
	case s.succeeded(Reads) && !s.act.WholeFile:
		return sliceWeight
	case s.succeeded(Reads):
		return fileWeight
	case s.changesFile() && s.text.lines != nil:
		return fileWeight // It shows the changed lines.
	case s.changesFile() || verb == Tracks:
		return 0
	case verb == Delegates || verb == Plans || verb == Loads:
		return reportWeight
	}
	return outputWeight
}

func (p *passage) inputWeight() float64 {
	s := p.step
	notInFile := p.field.Role == OldText || p.field.Role == NewText && s.result.Failed
	switch {
	case notInFile || !s.needs(p):
		return 0
	case s.act.Verb == Edits:
		return editWeight
	case s.act.Verb == Writes:
		return fileWeight
	case s.act.Verb == Plans:
		return reportWeight
	}
	return argumentWeight
}

func (n Notice) weight() float64 {
	switch n.Kind {
	case Unfamiliar, Summary:
		return wordsWeight
	case Report, Skill:
		return reportWeight
	}
	return 0
}

// entryWorth is that of a call's line in a list.
func (s *step) entryWorth() float64 {
	worth := entryWeight * recency(s.age, textHalfAge)
	switch s.act.Verb {
	case Tracks:
		return 0
	case Edits, Writes:
		return 2 * worth // The agent should know what it has changed.
	}
	return worth
}
