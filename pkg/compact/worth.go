package compact

import (
	"math"
	"slices"
	"strings"
)

var w = map[string]float64{
	"halfAge": 30000, "decay": 1, "focusAge": 10000, "read": 1, "narrow": 2, "edit": 1, "write": 0.7, "run": 0.4, "failing": 2,
	"settled": 0.05, "report": 0.8, "argument": 0.3, "other": 0.4, "prose": 1.5, "skill": 0.5, "heat": 1, "editedFile": 1.5, "named": 1,
	"relevance": 1, "spread": 0.5, "head": 1.5, "names": 10, "spoken": 3, "seen": 0.3, "list": 1, "decl": 0.3, "nameAge": 30000, "nameMax": 3,
	"size": 0.3, "said": 0.5, "prompt": 1, "editAge": 30000,
}

// recency falls from 1 to a half at the given age in bytes, and slowly from there.
func recency(age int, half float64) float64 { return 1 / (1 + float64(age)/half) }

// appraisal estimates how likely the next calls are to need each piece and each name.
type appraisal struct {
	*compaction
	ids   map[string]int32
	names []name
	// lastUse is the age of the newest call on each file, and lastEdit that of the newest change.
	lastUse, lastEdit map[string]int
	// talk is what the user and the agent said lately, with the plan and the open tasks.
	talk   string
	pieces []*piece
}

// name is an identifier that occurs in the conversation.
type name struct {
	// need grows with each mention, and focus with each recent one by the user or the agent.
	need, focus float64
	// pieces counts where it occurs, and last is the passage and the piece that did so last.
	pieces      int
	lastPassage *passage
	lastPiece   *piece
	inView      bool
}

func (c *compaction) appraise() *appraisal {
	a := &appraisal{compaction: c, ids: map[string]int32{}, lastUse: map[string]int{}, lastEdit: map[string]int{}}
	var talk strings.Builder
	laterRuns := map[string]bool{}
	var candidates []*passage
	var weights []float64
	for _, s := range slices.Backward(c.steps) {
		if s.kind == unseen {
			continue
		}
		a.noteFile(s)
		settled := s.kind == call && s.act.Verb == Runs && laterRuns[s.act.Subject]
		if s.kind == call && s.act.Verb == Runs {
			laterRuns[s.act.Subject] = true
		}
		for p := range s.passages {
			if p.isTalk() && (s.age < int(w["halfAge"]) || p.whole != never && s.kind != prose) {
				talk.WriteString(p.text)
			}
			weight := p.weight(settled)
			if p.whole != never || weight == 0 {
				a.readWhole(p)
				continue
			}
			a.readPieces(p)
			candidates, weights = append(candidates, p), append(weights, weight)
		}
		if s.kind == call && s.age <= horizon {
			a.readArguments(s)
		}
	}
	a.talk = talk.String()
	for i, p := range candidates {
		a.value(p, weights[i])
	}
	return a
}

func (a *appraisal) noteFile(s *step) {
	file := s.file()
	if _, known := a.lastUse[file]; !known && file != "" {
		a.lastUse[file] = s.age
	}
	if _, known := a.lastEdit[file]; !known && file != "" && s.act.Verb != Reads {
		a.lastEdit[file] = s.age
	}
}

// isTalk tells the words of the user and the agent from what tools and files hold.
func (p *passage) isTalk() bool {
	s := p.step
	if s.kind != call {
		return p == s.text && s.kind != generated
	}
	return p.field != nil && p.field.Role == Argument || p == s.text && (s.act.Verb == Plans || s.act.UserSpoke)
}

// weight is how much a passage of its kind is worth, or 0 if it should not stay.
func (p *passage) weight(settled bool) float64 {
	s := p.step
	switch {
	case p.outdated || p.standing || s.age > horizon && s.file() == "" && s.kind != prompt:
		return 0
	case s.kind == prompt && p == s.text:
		return w["prose"]
	case s.kind == prose:
		return w["prose"]
	case p != s.text && p.field == nil && s.kind != call:
		return 0 // These reminders stay only with their message.
	case p.field != nil:
		return p.inputWeight()
	case p != s.text || s.kind == generated:
		return p.noticeWeight()
	case isList(p.text):
		return w["list"]
	case settled:
		return w["settled"]
	case s.result.Failed && s.act.Verb == Runs:
		return w["failing"]
	case s.succeeded(Reads) && !s.act.WholeFile:
		return w["narrow"]
	case s.succeeded(Reads):
		return w["read"]
	case s.succeeded(Edits) || s.succeeded(Writes):
		if p.tokens <= 3*trifle && !isMarker(p.text) {
			return 0
		}
		return w["edit"]
	case s.act.Verb == Runs:
		return w["run"]
	case s.act.Verb == Delegates || s.act.Verb == Plans || s.act.Verb == Loads:
		return w["report"]
	case s.act.Verb == Tracks:
		return 0
	}
	return w["other"]
}

func (p *passage) inputWeight() float64 {
	s := p.step
	switch {
	case p.field.Role == OldText || !s.needs(p) || p.field.Role == NewText && s.result.Failed:
		return 0
	case s.act.Verb == Edits:
		return w["edit"]
	case s.act.Verb == Writes:
		return w["write"]
	case s.act.Verb == Plans:
		return w["report"]
	}
	return w["argument"]
}

func (p *passage) noticeWeight() float64 {
	switch p.notice.Kind {
	case Unfamiliar, Summary:
		return w["prose"]
	case Report:
		return w["report"]
	case Skill:
		return w["skill"]
	}
	return 0
}

func (a *appraisal) id(text string) int32 {
	id, known := a.ids[text]
	if !known {
		id = int32(len(a.names))
		a.ids[text], a.names = id, append(a.names, name{})
	}
	return id
}

// mention counts a name once for each passage.
func (a *appraisal) mention(text string, p *passage, spoken bool) int32 {
	id := a.id(text)
	n := &a.names[id]
	if n.lastPassage == p {
		return id
	}
	n.lastPassage = p
	if !spoken {
		n.need += w["seen"] * recency(p.step.age, w["nameAge"])
		return id
	}
	n.need += w["spoken"] * recency(p.step.age, w["nameAge"])
	focus := recency(p.step.age, w["focusAge"])
	if p.whole != never && p.step.kind != prose {
		focus = max(focus, w["prompt"])
	}
	if p.isTalk() || p == p.step.text {
		n.focus += focus
	} else {
		n.focus += focus * w["said"]
	}
	return id
}

// isSpoken tells what the user or the agent wrote, and a failure, from what was only seen.
func (p *passage) isSpoken() bool {
	return p.isTalk() || p.field != nil || p == p.step.text && p.step.kind == call && p.step.result.Failed
}

func (a *appraisal) readWhole(p *passage) {
	if p.standing || p.whole == never && (p.step.age > horizon || p.field == nil) {
		return
	}
	spoken := p.isSpoken()
	eachName(p.text, func(text string) {
		id := a.mention(text, p, spoken)
		a.names[id].inView = a.names[id].inView || p.whole != never
	})
}

func (a *appraisal) readArguments(s *step) {
	holder := s.newPassage("")
	s.text, holder = holder, s.text
	for _, field := range s.act.Fields {
		if field.Role == Argument && len(field.Text) < longField {
			eachName(field.Text, func(text string) { a.mention(text, s.text, true) })
		}
	}
	s.text = holder
}

func (a *appraisal) readPieces(p *passage) {
	switch {
	case p.pieces != nil:
	case p.field == nil && (p != p.step.text || p.step.kind == generated):
		p.addPiece(p.text, 0, lineCount(p.text)) // A notice makes sense only whole.
	default:
		p.split()
	}
	spoken, isCode := p.isSpoken(), p.step.file() != ""
	for _, piece := range p.pieces {
		eachName(piece.text, func(text string) {
			id := a.mention(text, p, spoken)
			if n := &a.names[id]; n.lastPiece != piece {
				n.lastPiece, n.pieces, piece.names = piece, n.pieces+1, append(piece.names, id)
			}
		})
		if piece.stale || piece.rank != never {
			continue
		}
		a.pieces = append(a.pieces, piece)
		for line := range strings.Lines(piece.text) {
			if !isCode {
				break
			}
			if declared := declaredName(line); declared != "" {
				piece.declared = append(piece.declared, &declaration{declared, never})
			}
		}
	}
}

// value sets the worth of each piece, for each token that it costs.
func (a *appraisal) value(p *passage, weight float64) {
	s := p.step
	fresh := recency(s.age, w["halfAge"])
	if file := s.file(); file != "" {
		fresh += w["heat"] * recency(a.lastUse[file], w["halfAge"])
		fresh /= 1 + w["heat"]
		if age, edited := a.lastEdit[file]; edited {
			weight *= 1 + w["editedFile"]*recency(age, w["editAge"])
		}
		if strings.Contains(a.talk, baseName(file)) {
			weight *= 1 + w["named"]
		}
	}
	weight *= math.Pow(fresh, w["decay"]) * math.Pow(1+float64(p.tokens)/1000, -w["size"])
	relevance := make([]float64, len(p.pieces))
	for i, piece := range p.pieces {
		for _, id := range piece.names {
			relevance[i] += min(a.names[id].focus, 2) / math.Sqrt(float64(a.names[id].pieces))
		}
	}
	// What matters spills over into the lines around it.
	for i := 1; i < len(relevance); i++ {
		relevance[i] = max(relevance[i], relevance[i-1]*w["spread"])
	}
	for i := len(relevance) - 2; i >= 0; i-- {
		relevance[i] = max(relevance[i], relevance[i+1]*w["spread"])
	}
	for i, piece := range p.pieces {
		piece.worth = weight * (1 + w["relevance"]*math.Sqrt(relevance[i]))
		// A file starts with its imports, and a command ends with its verdict.
		if i == 0 || i == len(p.pieces)-1 && s.act.Verb == Runs {
			piece.worth *= w["head"]
		}
	}
}
