package compact

import (
	"bytes"
	"slices"
	"strings"

	"hookctl/pkg/conversation"
)

// rendering is the conversation with a given number of picks.
type rendering struct {
	messages []conversation.Message
	size
}

type renderer struct {
	*compaction
	rendering
	cutoff rank
	// reply gathers the agent's message, and results the answers to its calls.
	reply   []conversation.Block
	results []conversation.Message
	// folded are the steps since the last one that stays.
	folded []*step
	// overtaken tells that a later remark has been written before them.
	overtaken bool
	// previous is the last call that was written, if nothing has followed it.
	previous *step
	// showsMode tells that the notice of the mode has been written.
	showsMode bool
}

func (c *compaction) render(picks int) rendering {
	r := renderer{compaction: c, cutoff: rank(picks)}
	r.addUser(r.preface(), true)
	for _, s := range c.steps {
		switch {
		case s.kind == unseen:
		case !r.stays(s.shown):
			r.fold(s)
		case s.kind == call:
			r.writeFolded()
			r.writeCall(s)
		case s.kind == prose:
			// A remark between two calls does not end their list, but a finding follows what led to it.
			if s.text.tokens > 2*trifle || c.closesTurn(s) || s.index >= c.lastReply {
				r.writeFolded()
			}
			r.addProse(r.excerpt(s.text))
			r.overtaken = len(r.folded) > 0
		default:
			r.writeFolded()
			r.writePrompt(s)
		}
		if c.mode != nil && c.mode.step == s && s.index < c.lastReply {
			r.writeMode()
		}
	}
	r.writeFolded()
	r.endLastReply()
	r.writeMode()
	return r.rendering
}

// writeMode gives the notice of the mode a message of its own, unless it stays with the one that it came with.
func (r *renderer) writeMode() {
	if r.mode != nil && !r.showsMode {
		r.writeFolded()
		r.addUser(keptNotice+r.mode.text, true)
		r.showsMode = true
	}
}

// original is the step's message as it is, with all its reminders.
func (r *renderer) original(s *step) conversation.Message {
	r.showsMode = r.showsMode || r.mode != nil && r.mode.step == s
	return *s.message
}

// endLastReply leaves a reply that the agent is still in the middle of as it was, thinking
// and all, as the client's own compaction does: some models refuse to go on without that.
func (r *renderer) endLastReply() {
	at, written := len(r.messages), r.reply
	r.endReply()
	last := slices.IndexFunc(r.steps[r.lastReply:], func(s *step) bool { return s.kind == call })
	if last < 0 || len(written) == 0 {
		return
	}
	original := r.steps[r.lastReply+last].reply
	spoken := slices.DeleteFunc(slices.Clone(original.Blocks), func(b conversation.Block) bool {
		return b.Kind == conversation.Thinking
	})
	// We write calls in the order of their results, which may have overtaken each other.
	isMissing := func(a conversation.Block) bool {
		return !slices.ContainsFunc(written, func(b conversation.Block) bool {
			return a.Text == b.Text && a.CallID == b.CallID && bytes.Equal(a.Input, b.Input)
		})
	}
	if original.Handle != "" && len(spoken) == len(written) && !slices.ContainsFunc(spoken, isMissing) {
		r.messages[at] = *original
	}
}

func (r *renderer) stays(at rank) bool { return at < r.cutoff }

// fold leaves a step out. Routine reminders go without a marker of their own, as the preface covers them.
func (r *renderer) fold(s *step) {
	if !s.isRoutine() {
		r.folded = append(r.folded, s)
	}
}

// endReply writes the agent's message, and after it the results of its calls.
func (r *renderer) endReply() {
	if len(r.reply) > 0 {
		r.messages = append(r.messages, conversation.Message{Role: conversation.Assistant, Blocks: r.reply})
		r.messages = append(r.messages, r.results...)
	}
	r.reply, r.results, r.previous = nil, nil, nil
}

func (r *renderer) addUser(text string, generated bool) {
	r.endReply()
	r.tokens += messageCost
	r.add(text)
	blocks := []conversation.Block{{Kind: conversation.Text, Text: text}}
	r.messages = append(r.messages, conversation.Message{Role: conversation.User, Blocks: blocks, Generated: generated})
}

func (r *renderer) addProse(text string) {
	if len(r.results) > 0 {
		r.endReply()
	}
	r.tokens += messageCost
	r.add(text)
	r.reply = append(r.reply, conversation.Block{Kind: conversation.Text, Text: text})
}

func (r *renderer) writePrompt(s *step) {
	unchanged := r.stays(s.original) || len(s.reminders) == 0 && r.isWhole(s.text)
	shortened := r.keepsAny(s.text) && !r.isWhole(s.text)
	switch {
	case s.message != nil && unchanged:
		r.endReply()
		r.messages, r.tokens = append(r.messages, r.original(s)), r.tokens+s.overhead()
		for p := range s.passages {
			if !p.free {
				r.add(p.text)
			}
		}
		return
	case s.kind == generated && (s.message == nil || shortened):
		// Without this heading, the next compaction would take it for the user's words.
		r.addUser(keptNotice+r.excerpt(s.text), true)
	default:
		r.addUser(r.excerpt(s.text), s.kind == generated)
	}
	for _, reminder := range s.reminders {
		if r.stays(reminder.whole) {
			r.addUser(keptNotice+reminder.text, true)
		} else if reminder.notice.Kind == Skill {
			r.addUser(r.noticeMarker(reminder), true)
		}
	}
}

// writeFolded writes the list of the steps that were left out. It stands as the
// result of the last of their calls, so that nobody seems to have said it.
func (r *renderer) writeFolded() {
	steps, overtaken := r.folded, r.overtaken
	if r.folded, r.overtaken = nil, false; len(steps) == 0 {
		return
	}
	carrier := -1
	for i, s := range steps {
		if s.kind == call && (r.stays(s.listed) || carrier < 0) {
			carrier = i
		}
	}
	entries := r.entries(steps)
	if len(entries) == 0 {
		r.writeGap(steps)
		return
	}
	s := steps[carrier]
	if len(steps) == 1 && !overtaken {
		r.writeCall(s)
		return
	}
	result := resultMessage(s, r.listHeader(steps)+"\n"+strings.Join(entries, "\n"), "")
	r.previous = nil
	r.addCall(s, len(s.inputs) == 0, result)
	r.previous = nil
}

// writeGap marks steps of which not even a list stays.
func (r *renderer) writeGap(steps []*step) {
	switch {
	case len(steps) == 1 && steps[0].kind == prose && steps[0].text.tokens <= headerCost:
		r.addProse(steps[0].text.text) // Such as this very marker, from the compaction before.
	case slices.ContainsFunc(steps, func(s *step) bool { return s.kind != generated }):
		r.addProse(r.listHeader(steps))
	default:
		r.addUser(r.noticesMarker(steps), true)
	}
}

func joinLines(parts []string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	for i := range len(parts) - 1 {
		parts[i] = strings.TrimSuffix(parts[i], "\n")
	}
	return strings.Join(parts, "\n")
}
