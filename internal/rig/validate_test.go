package rig

import (
	"strings"
	"testing"
)

func TestValidateRefusesWhatTheAPIRefuses(t *testing.T) {
	user := func(blocks ...Block) Message { return Message{"user", blocks} }
	agent := func(blocks ...Block) Message { return Message{"assistant", blocks} }
	call := func(id string) Block { return Block{Type: "tool_use", ID: id} }
	result := func(id string) Block { return Block{Type: "tool_result", ToolUseID: id} }
	text := Block{Type: "text", Text: "hello"}
	failed := Block{Type: "tool_result", ToolUseID: "a", IsError: true}

	valid := []Message{user(text), agent(text, call("a")), agent(call("b")), user(result("b")), user(result("a"), text)}
	Must(t, Validate(valid))
	for want, messages := range map[string][]Message{
		"not the user's":        {agent(text), user(text)},
		"no content":            {user(text), agent(), user(text)},
		"text block is empty":   {user(Block{Type: "text", Text: " \n"})},
		"result of a is empty":  {user(text), agent(call("a")), user(failed)},
		"a has no result":       {user(text), agent(call("a"))},
		"b has no result":       {user(text), agent(call("b")), user(text, result("b"))},
		"a answers no call":     {user(text), agent(text), user(result("a"))},
		"b answers no call":     {user(text), agent(call("b")), user(result("b"), result("b"))},
		"not right after":       {user(text, result("a"))},
		"not the assistant's":   {user(call("a"))},
		"two calls have the id": {user(text), agent(call("a")), user(result("a")), agent(call("a")), user(result("a"))},
	} {
		if err := Validate(messages); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
