// Package replay works out what a recorded conversation would have cost with our
// features on. It is pure. The agent is taken to say and do what it did, and we
// are charged for what we cause: a new cache write, a context that is larger than
// a summary's, and a request and a read for each hidden text that it went on to use.
package replay

import (
	"iter"
	"slices"
	"time"

	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/compact"
	"hookctl/pkg/conversation"
)

// Stage is a world in which one more of our features is on than in the one before.
type Stage int

// The stages.
const (
	Without Stage = iota
	Filter
	Compaction
	EarlyCompaction
	stageCount
)

// Bills has a bill for each stage.
type Bills [stageCount]Bill

// Add puts other bills on top.
func (b *Bills) Add(other Bills) {
	for stage := range b {
		b[stage].Add(other[stage])
	}
}

// Compactor is our compaction under a user's config. Each method reports false if it changes nothing.
type Compactor interface {
	Compact(view []conversation.Message) (compact.Result, bool)
	// CompactEarly is asked at the end of each pause between two turns.
	CompactEarly(view []conversation.Message, pause compact.Pause) (compact.Result, bool)
}

// Conversation follows one conversation through all stages at once.
type Conversation struct {
	record record
	// worlds has nil for a stage that has so far gone just as the one before it.
	worlds    [stageCount]*world
	compactor Compactor
	// trigger is that of a recorded compaction whose maker the next step will show.
	trigger string
	// working is set while the latest message is a call or a result, and so the turn goes on.
	working bool
}

// New starts a conversation. A nil compactor stands for a config that turns compaction off.
func New(compactor Compactor) *Conversation {
	c := &Conversation{compactor: compactor}
	for _, stage := range []Stage{Without, Filter} {
		c.worlds[stage] = &world{record: &c.record, stage: stage}
	}
	return c
}

// Play takes the next step, and its message as the filter would have left it.
// It returns what the step cost in each stage.
func (c *Conversation) Play(step transcript.Step, filtered conversation.Message) (bills Bills) {
	switch {
	case step.Compaction != "":
		c.trigger = step.Compaction
	case step.Summary && c.trigger != "":
		c.replaceSummary(step)
	default:
		c.playMessage(step, filtered)
	}
	for stage, w := range c.worlds {
		if w == nil {
			bills[stage] = bills[stage-1]
		} else {
			bills[stage], w.unbilled = w.unbilled, Bill{}
		}
	}
	return bills
}

func (c *Conversation) playMessage(step transcript.Step, filtered conversation.Message) {
	if c.trigger != "" { // No summary followed, so a mod had made that compaction.
		c.trigger, c.record.compacted = "", true
		for w := range c.each(Without) {
			w.forget()
		}
	}
	if step.Role == conversation.Assistant {
		c.playReply(step)
	} else if isInteractive := !step.Subagent && !step.Headless; isInteractive && !c.working {
		c.pause(step.Time)
	}
	c.show(step.Message, filtered)
	c.working = slices.ContainsFunc(step.Blocks, func(b conversation.Block) bool { return b.CallID != "" })
	if !step.Time.IsZero() {
		c.record.lastMessage = step.Time
	}
}

// each yields the worlds in which a stage's feature is on.
func (c *Conversation) each(stage Stage) iter.Seq[*world] {
	return func(yield func(*world) bool) {
		for _, w := range c.worlds[stage:] {
			if w != nil && !yield(w) {
				return
			}
		}
	}
}

// like is the world that a stage is in, which may still be an earlier stage's.
func (c *Conversation) like(stage Stage) *world {
	for c.worlds[stage] == nil {
		stage--
	}
	return c.worlds[stage]
}

// own gives a stage a world of its own, as it is about to go another way.
func (c *Conversation) own(stage Stage) *world {
	if c.worlds[stage] == nil {
		c.worlds[stage] = c.like(stage).copyFor(stage)
	}
	return c.worlds[stage]
}

func (c *Conversation) playReply(step transcript.Step) {
	r := &c.record
	if step.StartsReply {
		r.replySteps = 0
	}
	if size := contextOf(step.Usage); size > 0 {
		r.learn(step.Usage)
		c.compactIfFull(step.Time)
		for w := range c.each(Without) {
			w.request(step.Usage, step.Time)
		}
		r.context, r.output, r.newBytes, r.compacted, r.lastRequest = size, 0, 0, false, step.Time
	} else {
		for w := range c.each(Without) {
			w.unbilled.Cost += priceOf(step.Usage)
		}
	}
	r.output += step.Usage.Output
	var used *uses
	for w := range c.each(Filter) {
		if len(w.hidden.texts) == 0 || r.context == 0 {
			continue
		}
		if used == nil {
			used = new(usesOf(step.Message))
		}
		w.readBack(*used)
	}
}

func (c *Conversation) show(recorded, filtered conversation.Message) {
	c.record.replySteps++
	if recorded.Role == conversation.User {
		c.record.newBytes += bytesOf(recorded)
	}
	for w := range c.each(Filter) {
		w.show(filtered)
		for i, block := range recorded.Blocks {
			if shorter := filtered.Blocks[i].Text; shorter != block.Text {
				w.change += w.density.tokensIn(len(shorter) - len(block.Text))
				w.hidden.add(block.Text)
			}
		}
	}
}

// replaceSummary plays a compaction that the client made. One that a person asked for
// happens in every world. One that a full context forced waits until ours is as full.
func (c *Conversation) replaceSummary(summary transcript.Step) {
	r := &c.record
	automatic := c.trigger == "auto"
	r.summary, c.trigger = r.density.tokensIn(bytesOf(summary.Message)), ""
	if automatic {
		r.limit = r.context + r.added()
	}
	if c.compactor != nil {
		c.own(Compaction)
	}
	for w := range c.each(Without) {
		switch {
		case r.context == 0: // The transcript starts here.
			w.forget()
		case w.stage < Compaction:
			w.summarise(summary.Time)
		case !automatic || w.sizeNow() >= r.limit:
			c.compact(w, summary.Time)
		}
		if w.summarised {
			w.show(summary.Message)
		}
	}
	r.compacted = true
}

func (c *Conversation) compactIfFull(now time.Time) {
	for w := range c.each(Compaction) {
		if isFull := w.limit > 0 && w.sizeNow() >= w.limit; isFull && !w.rewritten {
			c.compact(w, now)
		}
	}
}

func (c *Conversation) compact(w *world, now time.Time) {
	if result, ok := c.compactor.Compact(w.view); ok {
		w.adopt(result, false)
	} else {
		w.summarise(now)
	}
}

func (c *Conversation) pause(end time.Time) {
	w := c.like(EarlyCompaction)
	if c.compactor == nil || w.rewritten || w.lastMessage.IsZero() {
		return
	}
	pause := compact.Pause{Tokens: w.size, Idle: end.Sub(w.lastMessage), CacheLeft: w.cacheLeft(end)}
	if result, ok := c.compactor.CompactEarly(w.view, pause); ok {
		c.own(EarlyCompaction).adopt(result, true)
	}
}
