//go:build unix

package scenario

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

func mcpEvent(s *rig.Sandbox, tool string, response any) string {
	event, err := json.Marshal(rig.Fields{
		"hook_event_name": "PostToolUse", "session_id": "s1", "cwd": s.Project,
		"tool_name": tool, "tool_input": rig.Fields{}, "tool_response": response,
	})
	rig.Must(s.T, err)
	return string(event)
}

// indentedJSON has exactly that many characters.
func indentedJSON(length int) string {
	text := "{\n"
	for i := 0; len(text) < length-50; i++ {
		text += fmt.Sprintf("        \"key%d\": [\n            %d\n        ],\n", i, i*i)
	}
	const start, end = `"é": "`, "\"\n}"
	return text + start + strings.Repeat("x", max(0, length-len(text)-len(start)+1-len(end))) + end
}

func textBlocks(texts ...string) (blocks []rig.Fields) {
	for _, text := range texts {
		blocks = append(blocks, rig.Fields{"type": "text", "text": text, "annotations": rig.Fields{"priority": 1}})
	}
	return blocks
}

func TestMCPResponsesKeepTheirForm(t *testing.T) {
	s, text := enabled(t), indentedJSON(2000)
	rig.Contains(t, s.Hook("posttool", mcpEvent(s, "mcp__a__get_profile", text)), `"updatedToolOutput":"{\"key0\":[0]`)
	blocks := append(textBlocks(text), rig.Fields{"type": "future", "text": text})
	reply := s.Hook("posttool", mcpEvent(s, "mcp__a__get", blocks))
	rig.Contains(t, reply, `[{"annotations":{"priority":1},"text":"{\"key0\":[0]`, `{"text":"{\n        \"key0\"`)
	for _, response := range []any{nil, 7, []any{}, []any{nil, text}, rig.Fields{"text": text}} {
		silent(s, "posttool", mcpEvent(s, "mcp__a__get", response))
	}
	silent(s, "posttool", mcpEvent(s, "mcp__a__readFile", text))
	byURI := strings.Replace(mcpEvent(s, "mcp__a__get", text), `"tool_input":{`, `"tool_input":{"uri":"file:///a"`, 1)
	silent(s, "posttool", byURI)
}

func TestAnMCPResultThatTheClientWouldSaveIsLeftToIt(t *testing.T) {
	s, half := enabled(t), indentedJSON(25_000)
	rig.Contains(t, s.Hook("posttool", mcpEvent(s, "mcp__a__get", textBlocks(half, half))), "updatedToolOutput")
	silent(s, "posttool", mcpEvent(s, "mcp__a__get", textBlocks(half, half, "x")))
}

func TestAnMCPServerIsExemptUnderEitherSpelling(t *testing.T) {
	s := enabled(t)
	for _, name := range []string{`"claude.ai My-Docs"`, "claude_ai_My-Docs"} {
		s.Write(s.ConfigFile(), "[mcp."+name+"]\nenabled = false\n")
		silent(s, "posttool", mcpEvent(s, "mcp__claude_ai_My-Docs__get", indentedJSON(2000)))
		rig.Contains(t, s.Hook("posttool", mcpEvent(s, "mcp__claude_ai_My_Docs__get", indentedJSON(2000))), "key0")
	}
	s.Write(s.ConfigFile(), "[mcp.a__b]\nenabled = false\n")
	event := mcpEvent(s, "mcp__a__b__get", indentedJSON(2000))
	silent(s, "posttool", strings.Replace(event, "{", `{"mcp_server":{"name":"a__b"},`, 1))
}
