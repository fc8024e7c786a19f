package rig

import (
	"strings"
	"unicode/utf16"

	"hookctl/pkg/agent/claude/api"
	"hookctl/pkg/conversation"
)

// modRow is a message as the mod lists it.
type modRow struct {
	Role    conversation.Role `json:"role"`
	Text    string            `json:"text,omitempty"`
	Results []modResult       `json:"results,omitempty"`
}

type modResult struct {
	ID     string `json:"id"`
	Length int    `json:"length"`
}

// ModCompaction are the fields of the mod's event for a compaction of these messages.
func ModCompaction(messages []conversation.Message) Fields {
	rows := make([]modRow, len(messages))
	for i, message := range messages {
		rows[i].Role = message.Role
		for _, block := range message.Blocks {
			switch {
			case block.Kind == conversation.Result:
				length := len(utf16.Encode([]rune(strings.TrimSpace(block.Text))))
				rows[i].Results = append(rows[i].Results, modResult{block.CallID, length})
			case block.Kind == conversation.Text && message.Role == conversation.User:
				rows[i].Text += block.Text
			}
		}
	}
	return Fields{"trigger": "auto", "rows": rows, "request": api.Spell(messages)}
}
