package replay

import (
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"hookctl/internal/strs"
	"hookctl/pkg/compact"
	"hookctl/pkg/conversation"
)

const (
	// A shorter quotation could have come from anywhere.
	shortestQuote  = 20
	recentMessages = 100
	// largestHidden bounds memory. It is the text of several full contexts of a million tokens.
	largestHidden = 16 << 20
)

// hidden are the texts that we have shortened or moved, and that the agent may come to need.
type hidden struct {
	texts []string
	bytes int
	// newest has, for each name, the index of the newest text that holds it.
	newest map[string]int
}

func (h *hidden) add(text string) {
	if text == "" {
		return
	}
	if h.newest == nil || h.bytes > largestHidden {
		*h = hidden{newest: map[string]int{}}
	}
	eachName(text, func(name string) { h.newest[name] = len(h.texts) })
	h.texts, h.bytes = append(h.texts, text), h.bytes+len(text)
}

// fetch takes out the texts without which the agent could not have used what it did.
func (h *hidden) fetch(uses uses, view []conversation.Message) (needed []string) {
	isMissing := func(part strs.Needle) bool { return !slices.ContainsFunc(needed, part.In) && !inView(part, view) }
	take := func(index int) { needed, h.texts[index] = append(needed, h.texts[index]), "" }
	for _, quote := range uses.quotes {
		part := strs.NeedleOf(quote)
		// Most edits are of lines that were just read, and that spares a search of all that is hidden.
		if inView(part, view[max(0, len(view)-recentMessages):]) {
			continue
		}
		if index := h.newestWith(part); index >= 0 && isMissing(part) {
			take(index)
		}
	}
	for _, name := range uses.names {
		if index, found := h.newest[name]; found {
			delete(h.newest, name) // From here on it is in view, in the agent's own message.
			if h.texts[index] != "" && isMissing(strs.NeedleOf(name)) {
				take(index)
			}
		}
	}
	return needed
}

func (h *hidden) newestWith(part strs.Needle) int {
	for index, text := range slices.Backward(h.texts) {
		if part.In(text) {
			return index
		}
	}
	return -1
}

// inView looks at the newest messages first, where most of what the agent uses comes from.
func inView(part strs.Needle, view []conversation.Message) bool {
	for i := range slices.Backward(view) {
		for j := range view[i].Blocks {
			if block := &view[i].Blocks[j]; part.In(block.Text) || part.InBytes(block.Input) {
				return true
			}
		}
	}
	return false
}

// uses is what a message of the agent's shows that it knew: names, and lines of files that it edits.
type uses struct{ names, quotes []string }

func usesOf(message conversation.Message) (found uses) {
	for _, block := range message.Blocks {
		eachName(textOf(block), func(name string) { found.names = append(found.names, name) })
		var edit struct {
			Old string `json:"old_string"`
		}
		if block.Tool == "Edit" && json.Unmarshal(block.Input, &edit) == nil {
			if quote := longestPlainRun(edit.Old); len(quote) >= shortestQuote {
				found.quotes = append(found.quotes, quote)
			}
		}
	}
	return found
}

// longestPlainRun is the longest part of a line that is spelled the same in a result and in a call's JSON.
func longestPlainRun(text string) (longest string) {
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
		if run = strings.TrimSpace(run); len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}

// eachName yields the words that no one would guess. In a call's JSON, the n of a line break is no part of one.
func eachName(text string, yield func(string)) {
	for text != "" {
		part, rest, _ := strings.Cut(text, `\`)
		compact.EachName(part, yield)
		if text = rest; strs.HasPrefix(text, "n", "t") {
			text = text[1:]
		}
	}
}
