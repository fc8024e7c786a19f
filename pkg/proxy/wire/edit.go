package wire

import (
	"slices"
	"strconv"
)

// Edit replaces one part of a body. The zero Edit changes nothing.
type Edit struct {
	at   span
	with []byte
}

// SetModel names another model.
func (r *Request) SetModel(model string) Edit {
	if model == "" || r.model == (span{}) {
		return Edit{}
	}
	return Edit{r.model, quote(model)}
}

// CapTokens lowers max_tokens to a limit, if there is one. The API wants a
// thinking budget to stay below it.
func (r *Request) CapTokens(limit uint32) []Edit {
	if limit == 0 {
		return nil
	}
	return []Edit{r.lower(r.maxTokens, uint64(limit)), r.lower(r.budget, uint64(limit-1))}
}

func (r *Request) lower(number span, limit uint64) Edit {
	if asked, err := strconv.ParseUint(string(number.in(r.body)), 10, 64); err != nil || asked <= limit {
		return Edit{}
	}
	return Edit{number, strconv.AppendUint(nil, limit, 10)}
}

// answerFields are what a model needs in order to answer. The other fields describe the user or the account, such
// as "metadata" and "safeguards", or hold credentials, such as "mcp_servers".
var answerFields = []string{
	"model", "messages", "system", "tools", "tool_choice", "max_tokens", "stream", "stop_sequences",
	"temperature", "top_p", "top_k", "thinking", "output_config", "output_format",
	"cache_control", "context_management",
}

// KeepOnlyTheQuestion removes every field that is not known to be needed for an answer.
func (r *Request) KeepOnlyTheQuestion() (edits []Edit) {
	kept := false
	for i, field := range r.fields {
		switch {
		case slices.Contains(answerFields, field.name):
			kept = true
		case kept:
			edits = append(edits, Edit{at: span{r.fields[i-1].whole.end, field.whole.end}})
		default: // "messages" is still to come.
			edits = append(edits, Edit{at: span{field.whole.start, r.fields[i+1].whole.start}})
		}
	}
	return edits
}

// SetText gives a text block other words.
func (b *Block) SetText(text string) Edit { return Edit{b.text, quote(text)} }

// Apply returns the edited body in pieces, which share the original's memory.
func (r *Request) Apply(edits []Edit) [][]byte { return apply(r.body, edits) }

func apply(body []byte, edits []Edit) [][]byte {
	slices.SortFunc(edits, func(a, b Edit) int { return a.at.start - b.at.start })
	pieces := make([][]byte, 0, 2*len(edits)+1)
	done := 0
	for _, edit := range edits {
		if edit.at != (span{}) {
			pieces = append(pieces, body[done:edit.at.start], edit.with)
			done = edit.at.end
		}
	}
	return append(pieces, body[done:])
}
