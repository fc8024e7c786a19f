package claude

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	json "github.com/goccy/go-json"

	"hookctl/internal/strs"
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
	"hookctl/pkg/output"
)

// mcpPrefix starts the name of an MCP tool, which is mcp__SERVER__TOOL.
const mcpPrefix = "mcp__"

// mcpJob is for one text in the result of an MCP tool.
func mcpJob(tool string, input []byte, text string) output.Job {
	server, name, _ := strings.Cut(strings.TrimPrefix(tool, mcpPrefix), "__")
	return output.Job{Route: output.MCP, Command: tool, Server: server, Exact: namesFile(name, input), Output: text}
}

// namesFile reports whether a tool or one of its arguments is called after a file. Its
// result may then be that file's text, which the agent must know to the byte to edit it.
func namesFile(tool string, input []byte) bool {
	var arguments map[string]json.RawMessage
	_ = json.Unmarshal(input, &arguments) // Without arguments, the name decides.
	names := tool
	for name := range arguments {
		names += " " + name
	}
	return strs.Contains(strings.ReplaceAll(strings.ToLower(names), "profile", ""), "file", "path")
}

// filterMCP returns the response with its texts filtered, or nil if none has changed. A
// response is one text or a list of blocks, whose order, images and other fields all stay.
func (e toolEvent) filterMCP(paths config.Paths) (json.RawMessage, error) {
	if e.ToolResponse[0] != '[' {
		return e.filterMCPText(paths, e.ToolResponse)
	}
	var blocks []map[string]json.RawMessage
	if err := json.Unmarshal(e.ToolResponse, &blocks); err != nil {
		return nil, fmt.Errorf("malformed tool_response: %w", err)
	}
	var problems error
	changed := false
	for _, block := range blocks {
		if string(block["type"]) != `"text"` {
			continue
		}
		text, err := e.filterMCPText(paths, block["text"])
		if problems = cmp.Or(problems, err); text != nil {
			block["text"], changed = text, true
		}
	}
	if !changed {
		return nil, problems
	}
	response, err := hook.Encode(blocks)
	return response, errors.Join(problems, err)
}

// filterMCPText returns nil for a value that is no text, or that stays as it is.
func (e toolEvent) filterMCPText(paths config.Paths, value json.RawMessage) (json.RawMessage, error) {
	var text string
	if isText := json.Unmarshal(value, &text) == nil; !isText {
		return nil, nil
	}
	job := e.place(mcpJob(e.ToolName, e.ToolInput, text), paths)
	job.Server = cmp.Or(e.Server.Name, job.Server)
	result, err := output.Do(paths, job)
	if !result.Changed {
		return nil, err
	}
	filtered, badText := hook.Encode(result.Text)
	return filtered, errors.Join(err, badText)
}
