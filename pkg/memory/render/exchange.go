package render

import (
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"hookctl/internal/prose"
	"hookctl/internal/strs"
	"hookctl/pkg/conversation"
	"hookctl/pkg/memory"
)

const (
	// The first message sets the task and the latest request is the work at hand, so they are longer by these factors.
	firstFavour, requestFavour = 2, 4
	// longestOldPlan is for a plan that was handed over, unless it is what the agent is working on.
	longestOldPlan = 1200
	// newestMessages are never reduced to one line.
	newestMessages = 8
)

// exchange words Said[i], and how the agent's turns ended between it and the next message.
func (h history) exchange(i int, level detail) (entries []entry) {
	u, next := h.Said[i], conversation.Utterance{Line: math.MaxInt}
	if i+1 < len(h.Said) {
		next = h.Said[i+1]
	}
	if level.oneLine && i > 0 && i < len(h.Said)-newestMessages {
		label := "- Line " + place(h.Memory, u.Line) + circumstance(u, level.context) + ": "
		return []entry{{u.Line, label + prose.Line(prose.Ends(u.Text, level.said)) + "\n"}}
	}
	if text := h.message(i, level); text != "" {
		entries = append(entries, entry{u.Line, text})
	}
	byLine := func(e conversation.Ending, line int) int { return e.Line - line }
	from, _ := slices.BinarySearchFunc(h.Endings, u.Line, byLine)
	to, _ := slices.BinarySearchFunc(h.Endings, next.Line, byLine)
	for at := from; at < to; at++ {
		ending := h.Endings[at]
		// Background work can wake the agent many times after one message. The first and last turn stand for all.
		isBetween := at < to-1 && (at > from || level.closing == 0)
		// To hand a plan over, the client interrupts the agent. The user did not.
		isHandover := next.Manner == conversation.Handover && ending.Progress == conversation.Interrupted
		if !isBetween && !isHandover {
			entries = append(entries, entry{ending.Line, h.ending(at, h.replyAfter(i, at == to-1), level)})
		}
	}
	return entries
}

// replyAfter is the user's next prompt after Said[i], for the turn that ended just before it.
func (h history) replyAfter(i int, lastTurn bool) string {
	for i++; lastTurn && i < len(h.Said); i++ {
		if h.Said[i].Manner != conversation.LocalCommand {
			if h.RepliesTo(i) == "" {
				break
			}
			return h.Said[i].Text
		}
	}
	return ""
}

func (h history) message(i int, level detail) string {
	u, width := h.Said[i], level.said
	switch {
	case u.Manner == conversation.LocalCommand && !strings.Contains(u.Text, " ") && !h.numbered:
		return "" // Such as /model: it holds no words for the agent.
	case u.Line == h.RequestLine && !h.numbered:
		width *= requestFavour
	case u.Manner == conversation.Handover:
		width = min(firstFavour*width, longestOldPlan)
	case i == 0:
		width *= firstFavour
	}
	label := speaker(h.Memory) + circumstance(u, level.context)
	if h.numbered {
		label += ", at line " + place(h.Memory, u.Line)
	}
	return "\n" + label + ":\n" + quoteWithin(u.Text, width)
}

// ending words Endings[at]. The user's reply, if any, decides which of the agent's words matter.
func (h history) ending(at int, reply string, level detail) string {
	ending, lead := h.Endings[at], ""
	if h.numbered {
		lead = "\n" // In Markdown, a line right under a quotation is part of it.
	}
	switch ending.Progress {
	case conversation.Interrupted:
		return lead + "The user interrupted the agent.\n"
	case conversation.Working, conversation.FollowingUp:
		if ending.Words == "" || !h.isLatest(at) {
			return lead + "The agent had not finished.\n"
		}
		return lead + "The agent had not finished, and last said: " + inline(prose.Ends(ending.Words, 300)) + "\n"
	}
	var words string
	switch {
	case h.isLatest(at):
		words = prose.Ends(ending.Words, max(level.closing, 2*level.context))
	case isShortReply(reply) && len(ending.Words) > level.closing:
		words = referredTo(ending.Words, reply, level)
	case h.numbered:
		words = prose.Ends(ending.Words, level.closing)
	default:
		words = prose.Start(ending.Words, level.closing)
	}
	if words == "" {
		return lead + "The agent replied.\n"
	}
	return lead + "The agent replied: " + inline(words) + "\n"
}

func (h history) isLatest(at int) bool {
	return at == len(h.Endings)-1 && !h.SpokeSince(h.Endings[at].Line)
}

func speaker(m *memory.Memory) string {
	if m.Subagent {
		return "The main agent"
	}
	return "The user"
}

// circumstance tells how something was said, with up to limit bytes of what it was about.
func circumstance(u conversation.Utterance, limit int) (how string) {
	const longestCall = 100
	switch u.Manner {
	case conversation.LocalCommand:
		how = ", to the client"
	case conversation.MidTurn:
		how = ", while the agent worked"
	case conversation.Correction:
		how = ", on refusing " + prose.Start(u.About, min(limit, longestCall))
	case conversation.Comment:
		how = ", on allowing " + prose.Start(u.About, min(limit, longestCall))
	case conversation.Answer:
		how = ", in answer to " + inline(prose.Ends(u.About, limit))
	case conversation.Handover:
		how = " approved the agent's plan, and handed it over in a cleared context"
	}
	if u.Images > 0 {
		how += ", with " + strs.Count(u.Images, "image")
	}
	return how
}

// place spells a line's number, with its file if that is an earlier conversation's.
func place(m *memory.Memory, line int) string {
	path, line := m.Place(line)
	if path == "" {
		return strconv.Itoa(line)
	}
	return strconv.Itoa(line) + " of " + memory.CleanLine(filepath.Base(path))
}
