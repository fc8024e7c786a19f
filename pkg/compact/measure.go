package compact

import (
	"slices"

	"hookctl/internal/tokens"
)

// What the API charges beyond the text, in tokens.
const (
	callCost    = 25
	messageCost = 4
	imageCost   = 1500
)

// horizon is the age in bytes past which tool output stays only if its file is
// still in use. Not reading older text keeps a million tokens quick.
const horizon = 600_000

// measure gives each step its age and each passage its cost, and returns the sum.
func (c *compaction) measure() (total int) {
	age, opening := 0, c.openingPrompt()
	for _, s := range slices.Backward(c.steps) {
		if s.age = age; s.kind == unseen {
			continue
		}
		total += s.overhead()
		for p := range s.passages {
			age += len(p.text)
			switch {
			case s == opening && p != s.text && p.notice.isStanding():
				p.standing = true
			case s.age > horizon && s.kind == call:
				p.tokens = tokens.OfBytes(len(p.text))
			default:
				p.tokens = tokens.Count(p.text)
			}
			total += p.tokens
		}
	}
	return total
}

// openingPrompt carries the client's account of the environment, which it would only send again.
func (c *compaction) openingPrompt() *step {
	if i := slices.IndexFunc(c.steps, func(s *step) bool { return s.kind != unseen && s.message != nil }); i >= 0 {
		if s := c.steps[i]; s.kind != call {
			return s
		}
	}
	return nil
}

func (n Notice) isStanding() bool { return n.Kind == Unfamiliar || n.Kind == Routine }

// overhead is what a step costs apart from its passages.
func (s *step) overhead() int {
	cost := messageCost + s.attachments*imageCost
	if s.kind != call {
		return cost
	}
	cost += callCost + tokens.Count(s.words) + len(s.result.Media)*imageCost
	for _, field := range s.act.Fields {
		if cost += 3; field.Role == Argument && len(field.Text) < longField {
			cost += tokens.Count(field.Text)
		}
	}
	return cost
}

// cost is that of the whole step.
func (s *step) cost() int {
	cost := s.overhead()
	for p := range s.passages {
		cost += p.tokens
	}
	return cost
}
