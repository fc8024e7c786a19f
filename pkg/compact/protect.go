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
	// newestNotices is how many short notices stay unranked. All of them would fill the budget in the end.
	newestNotices = 40
)

// The shares of the budget, in percent, that each kind may take before anything is ranked.
const (
	exchangeShare = 50
	pasteShare    = 40
	planShare     = 35
	summaryShare  = 60
	skillShare    = 35
	taskShare     = 20
	questionShare = 10
	proseShare    = 40
	// protectedShare bounds them all together, so that some of the work in hand always stays.
	protectedShare = 85
)

// protect keeps whole what the work cannot go on without. The user's words stay
// in any case. The rest is picked in order of need, and what is too large for
// its share competes in pieces with everything else.
func (c *compaction) protect() {
	exchange := c.newestExchange()
	for _, s := range c.steps[:c.lastReply] {
		s.hasOldCopy = s.kind != call && s.attachments == 0 && s.hasReminder(FileCopy)
	}
	room := c.budget*protectedShare/100 - c.keepMode()
	room -= c.keepUserWords()
	c.keepEnd()
	for _, kind := range []struct {
		share int
		steps []*step
	}{
		{exchangeShare, exchange},
		{pasteShare, c.newestFirst(func(s *step) bool { return s.kind == prompt && s.text.whole == never })},
		{planShare, c.plans()},
		{summaryShare, c.newestFirst(func(s *step) bool { return s.text.notice.Kind == Summary })},
		{questionShare, c.newestFirst(func(s *step) bool { return s.act.Verb == Asks })},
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

// keepMode keeps the newest notice of the mode, and returns its cost. An older one may
// stay with its prompt, and alone it would say that a plan mode is on that has ended.
func (c *compaction) keepMode() (cost int) {
	var newest *passage
	for _, s := range c.steps {
		for p := range s.passages {
			if p.notice.Kind == Mode {
				p.notice.Kind, newest = Routine, p
			}
		}
	}
	if newest == nil {
		return 0
	}
	if newest == newest.step.text {
		newest.notice.Kind = Mode // It is a step of its own, which keepUserWords keeps.
		return 0
	}
	c.mode = newest
	return newest.tokens
}

// keepEnd keeps a last step on the user's side, if only as a marker. A marker for
// folded steps may stand on the agent's side, and the API refuses a request that ends there.
func (c *compaction) keepEnd() {
	for _, s := range slices.Backward(c.steps) {
		switch {
		case s.kind == unseen:
			continue
		case s.kind != prose:
			s.shown = always
		}
		return
	}
}

// keepUserWords returns the cost of what stays in any case.
func (c *compaction) keepUserWords() (cost int) {
	notices := 0
	for _, s := range slices.Backward(c.steps) {
		switch {
		case s.kind == unseen || s.kind == prose:
		case s.attachments > 0 || s.kind == call && len(s.result.Loads) > 0:
			cost += s.costToKeep()
			s.keepWhole(always)
		case s.kind == call:
			cost += s.keepAnswer()
		case s.kind == prompt || s.hasReminder(UserWords) || s.text.notice.mustStay():
			cost += s.keepMessage()
		case s.isShortNotice() && notices < newestNotices:
			cost, notices = cost+s.keepMessage(), notices+1
		}
	}
	return cost
}

// mustStay includes a summary, since it is all that the model has of the user's earlier words.
func (n Notice) mustStay() bool { return n.Kind == UserWords || n.Kind == Summary || n.Kind == Mode }

func (s *step) isShortNotice() bool {
	return s.message != nil && s.text.tokens <= 2*trifle && !s.isRoutine()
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

// keepMessage keeps a message on the user's side. Of a long paste or summary it keeps the start and the end.
func (s *step) keepMessage() (cost int) {
	p := s.text
	switch {
	case s.hasReminder(UserWords):
		cost = s.costToKeep()
		s.keepWhole(always)
		return cost
	case (s.kind == prompt || p.notice.Kind == Summary) && len(p.text) >= longPaste:
		p.splitWords()
		first, last := p.pieces[0], p.pieces[len(p.pieces)-1]
		beforeLast := p.pieces[len(p.pieces)-2]
		s.shown, first.rank, beforeLast.rank, last.rank = always, always, always, always
		return first.tokens + beforeLast.tokens + last.tokens + trifle
	}
	s.shown, p.whole, cost = always, always, p.tokens+messageCost
	if reminders := s.costToKeep(); reminders <= lightReminders {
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
	case p == s.text:
		return true
	case s.hasOldCopy:
		return p.notice.Kind == Skill || p.notice.Kind == UserWords
	}
	return s.kind != call || p.notice.Kind != Routine
}

func (s *step) keepWhole(at rank) {
	if s.shown = min(s.shown, at); !s.hasOldCopy {
		s.original = min(s.original, at)
	}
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
	return append(steps, prompts[:min(1, len(prompts))]...)
}

// plans are the newest plan and the newest approved one.
func (c *compaction) plans() []*step {
	plans := c.newestFirst(func(s *step) bool { return s.act.Verb == Plans })
	approved := c.newestFirst(func(s *step) bool { return s.succeeded(Plans) })
	return slices.Concat(plans[:min(1, len(plans))], approved[:min(1, len(approved))])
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
