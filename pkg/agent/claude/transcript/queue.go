package transcript

import (
	"slices"
	"strings"

	"hookctl/internal/prose"
	"hookctl/pkg/conversation"
)

const (
	maxQueue = 100
	// maxUnconfirmed is how many utterances later a queued message's own record may still come.
	maxUnconfirmed = 20
)

// messageQueue follows the messages that wait while the agent works.
type messageQueue struct {
	// waiting holds what was typed, or "" for a notification.
	waiting []string
	// unconfirmed are the lines of utterances that are known from the queue alone.
	unconfirmed []int
}

// queued takes an operation on the queue. A message that is removed, not
// dequeued, went to the agent in mid-turn: older clients record nothing else.
func (r *reader) queued(operation, text string) {
	q := &r.queue
	switch {
	case operation == "enqueue":
		r.endJobs(text)
		q.waiting = appendLast(q.waiting, prose.Abridge(Typed(text), maxUtterance), maxQueue)
	case operation == "popAll":
		q.waiting = nil
	case len(q.waiting) > 0:
		// The client serves people before notifications.
		i := max(0, slices.IndexFunc(q.waiting, func(waiting string) bool { return waiting != "" }))
		if text != "" {
			i = max(0, slices.Index(q.waiting, Typed(text)))
		}
		if operation == "remove" && !strings.HasPrefix(q.waiting[i], "/") {
			r.add(conversation.Utterance{Manner: conversation.MidTurn, Text: q.waiting[i]})
			q.unconfirmed = appendLast(q.unconfirmed, r.line, maxUnconfirmed)
		}
		q.waiting = slices.Delete(q.waiting, i, i+1)
	}
}

// withdrawQueued takes back an utterance that came from the queue, now that the message's own record has come.
func (r *reader) withdrawQueued(text string) {
	if len(r.queue.unconfirmed) == 0 {
		return
	}
	text = prose.Abridge(text, maxUtterance)
	for i := max(0, len(r.Said)-maxUnconfirmed); i < len(r.Said); i++ {
		if r.Said[i].Text == text && slices.Contains(r.queue.unconfirmed, r.Said[i].Line) {
			r.Said = slices.Delete(r.Said, i, i+1)
			return
		}
	}
}
