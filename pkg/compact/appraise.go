package compact

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"hookctl/internal/strs"
)

// appraisal estimates how likely the next calls are to need each piece and each name.
type appraisal struct {
	*compaction
	glossary
	// pieces are those that may stay.
	pieces []*piece
	// talk is what the user and the agent said lately, with the plan and the open tasks.
	talk string
	// request is the index of the newest prompt.
	request int
	// lastEdit is the age of the newest change to each file, and cited the lines of it that the talk names.
	lastEdit map[string]int
	cited    map[string][]int
}

func (c *compaction) appraise() *appraisal {
	const usualNames = 4096
	a := &appraisal{compaction: c, lastEdit: map[string]int{}, cited: map[string][]int{}}
	a.ids, a.names = make(map[string]int32, usualNames), make([]name, 0, usualNames)
	var talk strings.Builder
	var candidates []*passage
	ranLater := map[string]bool{}
	for _, s := range slices.Backward(c.steps) {
		switch {
		case s.kind == unseen:
			continue
		case s.kind == prompt:
			a.request = max(a.request, s.index)
		case s.kind == call && s.act.Verb == Runs:
			s.settled, ranLater[s.act.Subject] = ranLater[s.act.Subject], s.act.Subject != ""
		case s.changesFile():
			if _, known := a.lastEdit[s.file()]; !known {
				a.lastEdit[s.file()] = s.age
			}
		}
		for p := range s.passages {
			if p.isTalk() && (s.age < textHalfAge || p.isStanding()) {
				talk.WriteString(p.text)
			}
			if p.whole == never && p.weight() > 0 {
				a.readPieces(p)
				candidates = append(candidates, p)
			} else {
				a.readWhole(p)
			}
		}
		a.readArguments(s)
	}
	a.talk = talk.String()
	for _, p := range candidates {
		a.value(p)
	}
	return a
}

// isTalk tells the words of the user and the agent from what tools and files hold.
func (p *passage) isTalk() bool {
	switch s := p.step; {
	case p.field != nil:
		return p.field.Role == Argument
	case s.kind == call:
		return p == s.text && (s.act.Verb == Plans || s.act.UserSpoke)
	default:
		return p == s.text && s.kind != generated
	}
}

// isStanding reports words that hold however old they are, such as the user's or a plan.
func (p *passage) isStanding() bool { return p.whole != never && p.step.kind != prose }

// readPieces cuts a passage into pieces, and notes the names in each.
func (a *appraisal) readPieces(p *passage) {
	isNotice := p.field == nil && (p != p.step.text || p.step.kind == generated)
	switch {
	case p.pieces != nil:
	case isNotice:
		p.addPiece(p.text, 0, lineCount(p.text)) // It makes sense only whole.
	default:
		p.split()
	}
	mention, isFile := p.mention(), p.step.file() != ""
	for _, piece := range p.pieces {
		if piece.stale {
			continue
		}
		if a.noteNames(piece, mention); piece.rank != never {
			continue
		}
		a.pieces = append(a.pieces, piece)
		if isFile {
			piece.findDeclarations()
		}
	}
}

// value sets the worth of each piece, for each token that it costs.
func (a *appraisal) value(p *passage) {
	s := p.step
	worth := p.weight() * recency(s.age, textHalfAge) * dilution(p.tokens)
	if s.index < a.request {
		worth *= earlierRequest
	}
	if age, edited := a.lastEdit[s.file()]; edited {
		worth *= 1 + recency(age, textHalfAge)
	}
	cited, named := a.citations(s.file())
	if named {
		worth *= namedFile
	}
	for i, relevance := range a.relevance(p.pieces) {
		piece := p.pieces[i]
		piece.worth = worth * (1 + relevanceWeight*math.Sqrt(relevance))
		if i == 0 || i == len(p.pieces)-1 && s.act.Verb == Runs {
			piece.worth *= edgeOfText
		}
		if piece.holdsLine(cited) {
			piece.worth *= citedLine
		}
	}
}

// relevance is high where a piece, or one near it, has rare names that are being talked about.
func (a *appraisal) relevance(pieces []*piece) []float64 {
	const mostFocus = 2
	relevance := make([]float64, len(pieces))
	for i, piece := range pieces {
		for _, id := range piece.names {
			relevance[i] += min(a.names[id].focus, mostFocus) / math.Sqrt(float64(a.names[id].pieces))
		}
	}
	for i := 1; i < len(relevance); i++ {
		relevance[i] = max(relevance[i], relevance[i-1]*spill)
	}
	for i := len(relevance) - 2; i >= 0; i-- {
		relevance[i] = max(relevance[i], relevance[i+1]*spill)
	}
	return relevance
}

// citations are the numbers that follow a file's name in the talk, as in
// "parse.go:120" or "in parse.go, near line 120". Low ones mostly count something else.
func (a *appraisal) citations(file string) (lines []int, named bool) {
	const reach, most, lowest = 400, 64, 20
	if lines, known := a.cited[file]; known || file == "" {
		return lines, lines != nil
	}
	notDigit := func(r rune) bool { return r > '9' || !strs.IsDigit(byte(r)) }
	name := strs.NeedleOf(baseName(file))
	for rest := a.talk; len(lines) < most; {
		var found bool
		if _, rest, found = name.Cut(rest); !found {
			break
		}
		lines = append(lines, 0)
		for digits := range strings.FieldsFuncSeq(rest[:min(len(rest), reach)], notDigit) {
			if line, err := strconv.Atoi(digits); err == nil && line >= lowest {
				lines = append(lines, line)
			}
		}
	}
	a.cited[file] = lines
	return lines, lines != nil
}

func (p *piece) holdsLine(lines []int) bool {
	const slack = 2
	if len(lines) == 0 {
		return false
	}
	first, last := fileLines([]*piece{p})
	return first > 0 && slices.ContainsFunc(lines, func(line int) bool {
		return line > 0 && line >= first-slack && line <= last+slack
	})
}
