package compact

import (
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"hookctl/pkg/conversation"
)

// writeCall writes a call with what stays of its input and its result.
func (r *renderer) writeCall(s *step) {
	wholeInput := r.hasWholeInput(s)
	var parts []string
	if wholeInput {
		parts = []string{r.excerpt(s.text)}
	} else {
		parts = r.shortenedCall(s)
	}
	if r.canStayOriginal(s, wholeInput && parts[0] == s.text.text) {
		r.addCall(s, wholeInput, r.original(s))
		return
	}
	for _, file := range s.mediaFiles {
		parts = append(parts, mediaMarker(file))
	}
	words := []string{s.words}
	for _, reminder := range s.reminders {
		switch {
		case reminder.notice.Kind == UserWords:
			words = append(words, reminder.text)
		case r.isWhole(reminder):
			parts = append(parts, reminder.text)
		case reminder.notice.Kind == Skill || reminder.notice.Kind == Report:
			parts = append(parts, r.noticeMarker(reminder))
		}
	}
	r.addCall(s, wholeInput, resultMessage(s, joinLines(parts), joinLines(words)))
}

// canStayOriginal reports that the result's own message says all that we would.
// Unchanged tells that the call keeps its whole input and the text of its result.
func (r *renderer) canStayOriginal(s *step, unchanged bool) bool {
	switch {
	case s.message == nil:
		return false
	case s.attachments > 0 || len(s.result.Loads) > 0:
		return true
	case len(s.result.Media) > 0 && !r.stays(s.original):
		return false
	}
	dropped := 0
	for _, reminder := range s.reminders {
		if !r.isWhole(reminder) {
			dropped += reminder.tokens
		}
	}
	return unchanged && dropped <= trifle
}

func resultMessage(s *step, text, words string) conversation.Message {
	result := conversation.Block{Kind: conversation.Result, CallID: s.call.CallID, Text: text, Failed: s.result.Failed}
	message := conversation.Message{Role: conversation.User, Blocks: []conversation.Block{result}}
	if strings.TrimSpace(words) != "" {
		message.Blocks = append(message.Blocks, conversation.Block{Kind: conversation.Text, Text: words})
	}
	return message
}

func (r *renderer) addCall(s *step, wholeInput bool, result conversation.Message) {
	joinsPrevious := s.parallel && r.previous != nil && r.previous.index == s.index-1
	if len(r.results) > 0 && !joinsPrevious {
		r.endReply()
	}
	block := *s.call
	if !wholeInput {
		block.Input = s.shortInput()
	}
	r.reply, r.results, r.previous = append(r.reply, block), append(r.results, result), s
	if len(result.Blocks) > 1 {
		r.previous = nil // Nothing may stand between two results.
	}
	r.tokens, r.bytes = r.tokens+s.callOverhead(), r.bytes+s.shortBytes()
	for _, input := range s.inputs {
		if wholeInput {
			r.tokens, r.bytes = r.tokens+input.tokens, r.bytes+len(input.text)
		}
	}
	for _, part := range result.Blocks {
		r.add(part.Text)
		r.tokens += len(part.Media) * imageCost
	}
}

// hasWholeInput reports that leaving out what was not picked would save next to nothing.
func (r *renderer) hasWholeInput(s *step) bool {
	dropped := 0
	for _, input := range s.inputs {
		if !input.isCurrent() && !r.stays(input.whole) {
			return false
		}
		dropped += r.droppedTokens(input)
	}
	return dropped <= headerCost+trifle
}

// shortInput leaves the long fields out. It puts no marker in their place,
// because models copy such a marker into the next file that they write.
func (s *step) shortInput() []byte {
	input := []byte{'{'}
	for i := range s.act.Fields {
		field := &s.act.Fields[i]
		if slices.ContainsFunc(s.inputs, func(p *passage) bool { return p.field == field }) {
			continue
		}
		if len(input) > 1 {
			input = append(input, ',')
		}
		name, _ := json.Marshal(field.Name) // A string always has a spelling.
		input = append(append(append(input, name...), ':'), field.JSON...)
	}
	return append(input, '}')
}
