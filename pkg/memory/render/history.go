package render

import (
	"cmp"
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/memory"
)

// detail is how many bytes each kind of entry may have.
type detail struct {
	// said is for a message of the user's, closing for the agent's last words in a turn,
	// and context for what a short reply or an answer refers to.
	said, closing, context int
	// oneLine gives each message a single line and leaves the agent out, since a Read call has only so many lines.
	oneLine bool
}

// history tells a conversation in order, within a budget. It goes through ever lower levels of detail
// until all fits. Only at the last one does it drop messages: the oldest, bar the first.
type history struct {
	*memory.Memory
	levels []detail
	cost   func(text string) int
	// numbered entries give their line in the transcript.
	numbered bool
	// fixed entries stand at their place whatever is dropped around them.
	fixed []entry
	// elsewhere says where the messages are that did not fit.
	elsewhere string
}

type entry struct {
	line int
	text string
}

func (h history) within(budget int) string {
	for _, e := range h.fixed {
		budget -= h.cost(e.text)
	}
	var first, newest []entry
	var firstKept int
	for i, level := range h.levels {
		room := budget
		if i == len(h.levels)-1 || h.Unlisted > 0 {
			room -= (len(h.fixed) + 1) * h.cost(h.gap(len(h.Said)+h.Unlisted))
		}
		if first, newest, firstKept = h.fit(level, room); firstKept <= 1 {
			break
		}
	}
	return h.join(slices.Concat(first, newest, h.fixed), firstKept)
}

// fit words the first message, and as many of the newest as there is room for, from Said[firstKept] on.
func (h history) fit(level detail, room int) (first, newest []entry, firstKept int) {
	if len(h.Said) == 0 {
		return nil, nil, 0
	}
	fits := func(entries []entry) bool {
		for _, e := range entries {
			room -= h.cost(e.text)
		}
		return room >= 0
	}
	if first = h.exchange(0, level); !fits(first) {
		return nil, nil, max(2, len(h.Said))
	}
	for firstKept = len(h.Said); firstKept > 1; firstKept-- {
		exchange := h.exchange(firstKept-1, level)
		if !fits(exchange) {
			break
		}
		newest = append(newest, exchange...)
	}
	return first, newest, firstKept
}

// join puts the entries in order, and marks where messages before Said[firstKept] are missing.
func (h history) join(entries []entry, firstKept int) string {
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.line, b.line) })
	var text strings.Builder
	dropped, unlisted := h.Said[min(1, len(h.Said)):min(max(1, firstKept), len(h.Said))], h.Unlisted
	for _, e := range entries {
		count := 0
		for ; len(dropped) > 0 && dropped[0].Line < e.line; dropped = dropped[1:] {
			count, unlisted = count+1+unlisted, 0
		}
		text.WriteString(h.gap(count) + e.text)
	}
	return text.String() + h.gap(len(dropped)+unlisted)
}

func (h history) gap(messages int) string {
	if messages == 0 {
		return ""
	}
	return "\n[" + strs.Count(messages, "message") + " left out here" + h.elsewhere + "]\n"
}
