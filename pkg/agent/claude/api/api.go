// Package api translates between the Messages API's spelling of a message and our own model.
package api

import (
	"cmp"
	"strings"

	json "github.com/goccy/go-json"

	"hookctl/pkg/conversation"
)

// Message is one message of a request.
type Message struct {
	Role    conversation.Role `json:"role"`
	Content Content           `json:"content"`
}

// Content is a list of blocks. A plain string reads as one text block.
type Content []Block

// Block has the fields of all the types that we know.
type Block struct {
	Type     string          `json:"type"`
	Text     string          `json:"text,omitempty"`
	Thinking string          `json:"thinking,omitempty"`
	ID       string          `json:"id,omitempty"`
	Name     string          `json:"name,omitempty"`
	Input    json.RawMessage `json:"input,omitempty"`
	CallID   string          `json:"tool_use_id,omitempty"`
	Content  Content         `json:"content,omitempty"`
	Failed   bool            `json:"is_error,omitempty"`
	Source   *source         `json:"source,omitempty"`
	ToolName string          `json:"tool_name,omitempty"`
}

type source struct {
	Type      string `json:"type"`
	MediaType string `json:"media_type"`
	Data      string `json:"data"`
}

// UnmarshalJSON leaves content of any other shape empty: only blocks that we do not know have such.
func (c *Content) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		*c = Content{{Type: "text"}}
		return json.Unmarshal(data, &(*c)[0].Text)
	case '[':
		return json.Unmarshal(data, (*[]Block)(c))
	}
	return nil
}

// Blocks are the content in our model.
func (c Content) Blocks() []conversation.Block {
	blocks := make([]conversation.Block, len(c))
	for i := range c {
		blocks[i] = c[i].Model()
	}
	return blocks
}

// Model is the block in our model.
func (b *Block) Model() conversation.Block {
	switch b.Type {
	case "text":
		return conversation.Block{Kind: conversation.Text, Text: b.Text}
	case "thinking", "redacted_thinking":
		return conversation.Block{Kind: conversation.Thinking, Text: b.Thinking}
	case "tool_use":
		return conversation.Block{Kind: conversation.Call, CallID: b.ID, Tool: b.Name, Input: b.Input}
	case "tool_result":
		return b.result()
	case "image", "document":
		if b.Source != nil && b.Source.Type == "base64" {
			media := []conversation.Media{{Type: b.Source.MediaType, Base64: b.Source.Data}}
			return conversation.Block{Kind: conversation.Attachment, Media: media}
		}
	}
	return conversation.Block{Kind: conversation.Unknown, Text: b.Type}
}

func (b *Block) result() conversation.Block {
	result := conversation.Block{Kind: conversation.Result, CallID: b.CallID, Failed: b.Failed}
	var texts []string
	for i := range b.Content {
		switch part := b.Content[i].Model(); {
		case b.Content[i].Type == "tool_reference":
			result.Loads = append(result.Loads, b.Content[i].ToolName)
		case part.Kind == conversation.Text:
			texts = append(texts, part.Text)
		case part.Kind == conversation.Attachment:
			result.Media = append(result.Media, part.Media...)
		default:
			return conversation.Block{Kind: conversation.Unknown, Text: b.Content[i].Type}
		}
	}
	result.Text = strings.Join(texts, "\n")
	return result
}

// Spell gives the messages as one request holds them: the sides take turns.
func Spell(messages []conversation.Message) []Message {
	var spelled []Message
	for _, message := range messages {
		if len(spelled) == 0 || spelled[len(spelled)-1].Role != message.Role {
			spelled = append(spelled, Message{Role: message.Role})
		}
		content := &spelled[len(spelled)-1].Content
		for _, block := range message.Blocks {
			*content = append(*content, spellBlock(block)...)
		}
	}
	return spelled
}

func spellBlock(block conversation.Block) Content {
	switch block.Kind {
	case conversation.Call:
		input := cmp.Or(string(block.Input), "{}")
		return Content{{Type: "tool_use", ID: block.CallID, Name: block.Tool, Input: []byte(input)}}
	case conversation.Result:
		return Content{{Type: "tool_result", CallID: block.CallID, Failed: block.Failed, Content: spellParts(block)}}
	}
	return spellParts(block)
}

func spellParts(block conversation.Block) (parts Content) {
	if strings.TrimSpace(block.Text) != "" {
		parts = append(parts, Block{Type: "text", Text: block.Text})
	}
	for _, media := range block.Media {
		kind := "document"
		if strings.HasPrefix(media.Type, "image/") {
			kind = "image"
		}
		parts = append(parts, Block{Type: kind, Source: &source{"base64", media.Type, media.Base64}})
	}
	for _, tool := range block.Loads {
		parts = append(parts, Block{Type: "tool_reference", ToolName: tool})
	}
	return parts
}
