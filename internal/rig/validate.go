package rig

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Validate says why the Messages API would refuse these messages, or returns nil.
func Validate(messages []Message) error {
	if len(messages) == 0 || messages[0].Role != "user" {
		return errors.New("the first message is not the user's")
	}
	for i, message := range messages {
		// The client itself sends system messages that carry settings and no content.
		if len(message.Content) == 0 && message.Role != "system" {
			return fmt.Errorf("message %d has no content", i)
		}
		if err := validateText(message.Content); err != nil {
			return fmt.Errorf("message %d: %w", i, err)
		}
	}
	return validatePairs(turns(messages))
}

func validateText(content Content) error {
	for _, block := range content {
		if block.Type == "text" && strings.TrimSpace(block.Text) == "" {
			return errors.New("a text block is empty")
		}
		if block.IsError && block.Content.Text() == "" {
			return fmt.Errorf("the error result of %s is empty", block.ToolUseID)
		}
	}
	return nil
}

// turns joins neighbouring messages of one role, as the API does.
func turns(messages []Message) (joined []Message) {
	for _, message := range messages {
		if last := len(joined) - 1; last >= 0 && joined[last].Role == message.Role {
			joined[last].Content = slices.Concat(joined[last].Content, message.Content)
		} else {
			joined = append(joined, message)
		}
	}
	return joined
}

// validatePairs checks that each call has an id of its own, and that its one result opens the next turn.
func validatePairs(turns []Message) error {
	used := map[string]bool{}
	var waiting []string
	for _, turn := range turns {
		rest := turn.Content
		for turn.Role == "user" && len(rest) > 0 && rest[0].Type == "tool_result" {
			at := slices.Index(waiting, rest[0].ToolUseID)
			if at < 0 {
				return fmt.Errorf("the result of %s answers no call of the turn before", rest[0].ToolUseID)
			}
			waiting, rest = slices.Delete(waiting, at, at+1), rest[1:]
		}
		if len(waiting) > 0 {
			break
		}
		for _, block := range rest {
			switch {
			case block.Type == "tool_result":
				return fmt.Errorf("the result of %s is not right after its call", block.ToolUseID)
			case block.Type != "tool_use":
			case turn.Role != "assistant":
				return fmt.Errorf("the call %s is not the assistant's", block.ID)
			case used[block.ID]:
				return fmt.Errorf("two calls have the id %s", block.ID)
			default:
				used[block.ID], waiting = true, append(waiting, block.ID)
			}
		}
	}
	if len(waiting) > 0 {
		return fmt.Errorf("the call %s has no result right after it", waiting[0])
	}
	return nil
}

// outline shows a line for each block, so that a refused request can be read.
func outline(messages []Message) string {
	var text strings.Builder
	for i, message := range messages {
		for _, block := range message.Content {
			fmt.Fprintf(&text, "%d %s %s %s %.60q\n", i, message.Role, block.Type, block.ID+block.ToolUseID,
				Content{block}.Text())
		}
	}
	return text.String()
}
