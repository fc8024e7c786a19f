package protocol

import (
	"cmp"
	"slices"
)

// Filling is the client's own estimate of what fills a conversation's context.
type Filling struct {
	Window    int64 `json:"window"`
	Breakdown struct {
		Categories []struct {
			Part
			ID   string `json:"id"`
			Kind string `json:"kind"`
		} `json:"categories"`
		// Messages divides the category "messages". Not every client gives it.
		Messages struct {
			User        int64 `json:"userMessageTokens"`
			Agent       int64 `json:"assistantMessageTokens"`
			Attachments int64 `json:"attachmentTokens"`
			Tools       []struct {
				Name    string `json:"name"`
				Calls   int64  `json:"callTokens"`
				Results int64  `json:"resultTokens"`
			} `json:"toolCallsByType"`
		} `json:"messageBreakdown"`
	} `json:"breakdown"`
}

// Part is one kind of text in the context.
type Part struct {
	Name   string `json:"name"`
	Tokens int64  `json:"tokens"`
}

// Parts lists the largest parts, at most limit of them, and then the rest of the total as one.
func (f Filling) Parts(limit int) (parts []Part, total int64) {
	for _, category := range f.Breakdown.Categories {
		if category.Kind != "used" {
			continue
		}
		total += category.Tokens
		if category.ID == "messages" {
			parts = append(parts, f.messageParts(category.Part)...)
		} else {
			parts = append(parts, category.Part)
		}
	}
	parts = slices.DeleteFunc(parts, func(part Part) bool { return part.Tokens <= 0 })
	slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(b.Tokens, a.Tokens) })
	parts = parts[:min(len(parts), limit)]
	if rest := total - sum(parts); rest > 0 {
		parts = append(parts, Part{"Everything else", rest})
	}
	return parts, total
}

// messageParts divides the messages. The client counts the whole and its parts
// in different ways, so parts that add up to more are scaled down to fit.
func (f Filling) messageParts(whole Part) []Part {
	messages := f.Breakdown.Messages
	parts := []Part{
		{"Your messages", messages.User}, {"The agent's messages", messages.Agent},
		{"Reminders and attached files", messages.Attachments},
	}
	for _, tool := range messages.Tools {
		parts = append(parts, Part{tool.Name + " calls and results", tool.Calls + tool.Results})
	}
	counted := sum(parts)
	if counted <= 0 {
		return []Part{whole}
	}
	for i := range parts {
		parts[i].Tokens = parts[i].Tokens * min(counted, whole.Tokens) / counted
	}
	return parts
}

func sum(parts []Part) (tokens int64) {
	for _, part := range parts {
		tokens += part.Tokens
	}
	return tokens
}
