package compact

import (
	"slices"

	"hookctl/internal/tokens"
)

// What the API charges beyond the text, in tokens.
const (
	callCost    = 25
	fieldCost   = 3
	messageCost = 4
	imageCost   = 1500
)

// horizon is the age in bytes past which tool output stays only if its file is
// still in use. Not reading older text keeps a million tokens quick.
const horizon = 500_000

// size is that of a conversation's text. An image has tokens, but no bytes.
type size struct{ tokens, bytes int }

func (s *size) add(text string) { s.tokens, s.bytes = s.tokens+tokens.Count(text), s.bytes+len(text) }

func (c *compaction) setAges() {
	age := 0
	for _, s := range slices.Backward(c.steps) {
		if s.age = age; s.kind != unseen {
			for p := range s.passages {
				age += len(p.text)
			}
		}
	}
}

// measure gives each passage its cost, and returns the sum.
func (c *compaction) measure() (total size) {
	opening := c.openingPrompt()
	for _, s := range c.steps {
		if s.kind == unseen {
			continue
		}
		total.tokens += s.overhead()
		total.bytes += s.shortBytes() + len(s.words)
		for p := range s.passages {
			switch {
			case s == opening && p != s.text && p.notice.isAboutSetup():
				p.free = true
				continue
			case s.age > horizon && s.kind == call:
				p.tokens = tokens.OfBytes(len(p.text))
			default:
				p.tokens = tokens.Count(p.text)
			}
			total.tokens, total.bytes = total.tokens+p.tokens, total.bytes+len(p.text)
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

func (n Notice) isAboutSetup() bool {
	return n.Kind == Unfamiliar || n.Kind == Routine || n.Kind == Mode
}

// overhead is what a step costs apart from its passages.
func (s *step) overhead() int {
	if s.kind != call {
		return messageCost + s.attachments*imageCost
	}
	return s.callOverhead() + tokens.Count(s.words) + (s.attachments+len(s.result.Media))*imageCost
}

// callOverhead is the cost of a call with only its short fields.
func (s *step) callOverhead() int {
	cost := messageCost + callCost
	for _, field := range s.act.Fields {
		if cost += fieldCost; field.isShort() {
			cost += tokens.Count(field.Text)
		}
	}
	return cost
}

// shortBytes is the length of a call's short fields.
func (s *step) shortBytes() int {
	length := 0
	for i := range s.act.Fields {
		if field := &s.act.Fields[i]; field.isShort() {
			length += len(field.Text)
		}
	}
	return length
}
