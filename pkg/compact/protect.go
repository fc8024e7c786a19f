package compact

import (
	"slices"
	"strings"
)

const (
	// longPaste is the length in bytes from which a user's message may be shortened.
	longPaste = 4000
	// trifle is the cost in tokens up to which a text is no dearer than its marker.
	trifle = 30
	// lightReminders is what the reminders of a prompt may cost before it is rebuilt without them.
	lightReminders = 150
)

// The shares of the budget, in percent, that each kind may take before anything is ranked.
const (
	exchangeShare = 50
	pasteShare    = 40
	planShare     = 35
	skillShare    = 35
	taskShare     = 20
	proseShare    = 40
	// protectedShare bounds them all together, so that some of the work in hand always stays.
	protectedShare = 85
)

// protect keeps whole what the work cannot go on without. The user's words stay
// in any case. The rest is picked in order of need, and what is too large for
// its share competes in pieces with everything else.
func (c *compaction) protect() {
	room := c.budget*protectedShare/100 - c.keepUserWords()
	for _, kind := range []struct {
		share int
		steps []*step
	}{
		{exchangeShare, c.newestExchange()},
		{pasteShare, c.newestFirst(func(s *step) bool { return s.kind == prompt && s.text.whole == never })},
		{planShare, c.plans()},
		{taskShare, c.openWork()},
		{skillShare, c.skills()},
		{proseShare, c.proseByNeed()},
	} {
		share := min(room, c.budget*kind.share/100)
		for _, s := range kind.steps {
			if cost := s.costToKeep(); cost <= share {
				s.keepWhole(c.pick(cost))
				share, room = share-cost, room-cost
			}
		}
	}
}

// pick puts one more thing in line.
func (c *compaction) pick(cost int) rank {
	c.picks = append(c.picks, cost)
	return rank(len(c.picks) - 1)
}

// keepUserWords returns the cost of what stays in any case.
func (c *compaction) keepUserWords() (cost int) {
	for _, s := range c.steps {
		switch {
		case s.kind == unseen:
		case s.attachments > 0 || s.kind == call && len(s.result.Loads) > 0:
			cost += s.costToKeep()
			s.keepWhole(always)
		case s.kind == call:
			cost += s.keepAnswer()
		default:
			cost += s.keepMessage()
		}
	}
	return cost
}

// keepAnswer keeps what the user said in or beside the result of a call.
func (s *step) keepAnswer() (cost int) {
	spoke := s.act.UserSpoke || s.words != ""
	for _, reminder := range s.reminders {
		if reminder.notice.Kind == UserWords {
			reminder.whole, spoke, cost = always, true, cost+reminder.tokens
		}
	}
	if !spoke {
		return 0
	}
	if s.shown = always; s.act.UserSpoke {
		s.text.whole, cost = always, cost+s.text.tokens
	}
	return cost + s.overhead()
}

// keepMessage keeps a prompt, and a generated message that is short or quotes the user.
func (s *step) keepMessage() (cost int) {
	p, isWords := s.text, s.kind == prompt || s.text.notice.Kind == UserWords
	switch {
	case s.kind == prose:
		return 0
	case s.hasReminder(UserWords):
		cost = s.costToKeep()
		s.keepWhole(always)
		return cost
	case s.kind == prompt && len(p.text) >= longPaste:
		p.splitWords()
		first, last := p.pieces[0], p.pieces[len(p.pieces)-1]
		beforeLast := p.pieces[len(p.pieces)-2]
		s.shown, first.rank, beforeLast.rank, last.rank = always, always, always, always
		return first.tokens + beforeLast.tokens + last.tokens + trifle
	case !isWords && (p.tokens > 2*trifle || s.message == nil):
		return 0
	}
	s.shown, p.whole, cost = always, always, p.tokens+messageCost
	if reminders := s.costToKeep(); reminders <= lightReminders && !s.hasReminder(FileCopy) {
		s.keepWhole(always)
		cost += reminders
	}
	return cost
}

func (s *step) hasReminder(kind NoticeKind) bool {
	return slices.ContainsFunc(s.reminders, func(p *passage) bool { return p.notice.Kind == kind })
}

// costToKeep is what keepWhole would add.
func (s *step) costToKeep() (cost int) {
	if s.shown == never {
		cost = s.overhead()
	}
	for p := range s.passages {
		if p.whole == never && s.needs(p) {
			cost += p.tokens
		}
	}
	return cost
}

// needs tells whether a step that stays whole has use for the passage.
func (s *step) needs(p *passage) bool {
	switch {
	case p.field != nil:
		return s.act.Verb != Plans || !strings.Contains(s.text.text, p.text) // An approval repeats the plan.
	case s.kind == call && p != s.text:
		return p.notice.Kind != Routine
	}
	return true
}

func (s *step) keepWhole(at rank) {
	s.shown, s.original = min(s.shown, at), min(s.original, at)
	for p := range s.passages {
		if s.needs(p) && (p.isCurrent() || at == always) {
			p.whole = min(p.whole, at)
		}
	}
}

func (c *compaction) newestFirst(wanted func(*step) bool) (steps []*step) {
	for _, s := range slices.Backward(c.steps) {
		if wanted(s) {
			steps = append(steps, s)
		}
	}
	return steps
}

// newestExchange is the agent's last reply with all that followed it, which the
// model may not have read yet, and then the last prompt.
func (c *compaction) newestExchange() (steps []*step) {
	inReply := false
	for _, s := range slices.Backward(c.steps) {
		if s.kind == unseen || s.isRoutine() {
			continue
		}
		madeTogether := inReply && s.kind == call && steps[len(steps)-1].parallel
		if inReply && s.kind != prose && !madeTogether {
			break
		}
		steps, inReply = append(steps, s), s.kind == call || s.kind == prose
		c.lastReply = s.index
	}
	prompts := c.newestFirst(func(s *step) bool { return s.kind == prompt })
	if len(prompts) > 0 && !prompts[0].hasReminder(FileCopy) {
		steps = append(steps, prompts[0])
	}
	return steps
}

// plans are the newest plan, and the summary of an earlier compaction.
func (c *compaction) plans() []*step {
	plans := c.newestFirst(func(s *step) bool { return s.kind == call && s.act.Verb == Plans })
	summaries := c.newestFirst(func(s *step) bool { return s.text.notice.Kind == Summary })
	for _, summary := range summaries {
		if summary.hasReminder(FileCopy) && !summary.hasReminder(Skill) {
			summary.message, summary.reminders = nil, nil // Those copies are old by now.
		}
	}
	return append(plans[:min(1, len(plans))], summaries...)
}

// openWork are the calls that opened or last updated a task or a job that is still open.
func (c *compaction) openWork() []*step {
	closed, updated := map[string]bool{"": true}, map[string]bool{}
	return c.newestFirst(func(s *step) bool {
		for p := range s.passages {
			closed[p.notice.Closes] = true
		}
		act := s.act
		needed := !closed[act.Opens] || !closed[act.Updates] && !updated[act.Updates]
		closed[act.Closes], closed[act.Opens], updated[act.Updates] = true, true, true
		return needed
	})
}

// skills are the steps that loaded a skill, each skill once.
func (c *compaction) skills() []*step {
	seen := map[string]bool{}
	return c.newestFirst(func(s *step) bool {
		if !s.hasReminder(Skill) && !s.succeeded(Loads) && s.text.notice.Kind != Skill {
			return false
		}
		body := s.text
		for p := range s.passages {
			if len(p.text) > len(body.text) {
				body = p
			}
		}
		// A second load differs only at its end, by its arguments.
		start := body.text[:min(len(body.text), longPiece)]
		defer func() { seen[start] = true }()
		return !seen[start]
	})
}

// proseByNeed puts the words that close a turn before those between calls.
func (c *compaction) proseByNeed() []*step {
	closing := c.newestFirst(func(s *step) bool { return s.kind == prose && c.closesTurn(s) })
	return append(closing, c.newestFirst(func(s *step) bool { return s.kind == prose && !c.closesTurn(s) })...)
}

func (c *compaction) closesTurn(s *step) bool {
	for _, next := range c.steps[s.index+1:] {
		if next.kind != unseen {
			return next.kind != call && next.kind != prose
		}
	}
	return true
}
