package rig

import (
	"encoding/json"
	"net/http"
	"strings"
)

// Request is what a client sent to the model.
type Request struct {
	Header   http.Header `json:"-"`
	Body     []byte      `json:"-"`
	Model    string
	Tools    []struct{ Name string }
	Messages []Message
}

// Message is one turn of a request.
type Message struct {
	Role    string
	Content Content
}

// Content is a list of blocks; the API also spells one text block as a string.
type Content []Block

// Block is text, thinking, a tool call or a tool result.
type Block struct {
	Type, Text          string
	Thinking, Signature string

	// ID, Name and Input belong to a tool call.
	ID, Name string
	Input    json.RawMessage

	// ToolUseID, Content and IsError belong to a tool result.
	ToolUseID string `json:"tool_use_id"`
	Content   Content
	IsError   bool `json:"is_error"`
}

// UnmarshalJSON reads both spellings.
func (c *Content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*c = Content{{Type: "text"}}
		return json.Unmarshal(data, &(*c)[0].Text)
	}
	return json.Unmarshal(data, (*[]Block)(c))
}

// Text is all that the model reads of the content.
func (c Content) Text() string {
	texts := make([]string, len(c))
	for i, block := range c {
		texts[i] = block.Text + block.Content.Text()
	}
	return strings.Join(texts, "\n")
}

// Text is all that the model reads of the messages.
func (r Request) Text() string { return textOf(r.Messages) }

func textOf(messages []Message) string {
	var all Content
	for _, message := range messages {
		all = append(all, message.Content...)
	}
	return all.Text()
}

// IsSummary reports whether the request asks for a compaction's summary.
func (r Request) IsSummary() bool {
	return strings.Contains(textOf(r.Messages[max(0, len(r.Messages)-2):]), "create a detailed summary")
}

// Results are the tool results in the request, in order.
func (r Request) Results() (results []Block) {
	for _, message := range r.Messages {
		for _, block := range message.Content {
			if block.Type == "tool_result" {
				results = append(results, block)
			}
		}
	}
	return results
}

// LastResult is the text of the newest tool result.
func (r Request) LastResult() string {
	results := r.Results()
	if len(results) == 0 {
		return ""
	}
	return results[len(results)-1].Content.Text()
}
