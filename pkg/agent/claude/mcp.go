package claude

import (
	"bytes"
	"cmp"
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
func mcpJob(tool string, input hook.Object, text string) output.Job {
	server, name, _ := strings.Cut(strings.TrimPrefix(tool, mcpPrefix), "__")
	return output.Job{Route: output.MCP, Command: tool, Server: server, Exact: namesFile(name, input), Output: text}
}

// namesFile reports whether a tool or one of its arguments is called after a file. Its
// result may then be that file's text, which the agent must know to the byte to edit it.
func namesFile(tool string, input hook.Object) bool {
	names := strings.Join(append(input.Names(), tool), " ")
	return strs.Contains(strings.ReplaceAll(strings.ToLower(names), "profile", ""), "file", "path")
}

// filterMCP returns the response with its texts filtered, or nil if none has changed. A
// response is one text or a list of blocks, whose order, images and other fields all stay.
func (e toolEvent) filterMCP(paths config.Paths) ([]byte, error) {
	response := e.fields.Raw("tool_response")
	var blocks []json.RawMessage
	if isList := bytes.HasPrefix(response, []byte("[")) && json.Unmarshal(response, &blocks) == nil; !isList {
		return e.filterMCPText(paths, hook.Unquote(response))
	}
	var problem error
	changed, spelled := false, make([][]byte, len(blocks))
	for i, raw := range blocks {
		spelled[i] = raw
		if block, _ := hook.ParseObject(raw); block.Text("type") == "text" {
			text, err := e.filterMCPText(paths, block.Text("text"))
			if problem = cmp.Or(problem, err); text != nil {
				spelled[i], changed = block.With("text", text).JSON(), true
			}
		}
	}
	if !changed {
		return nil, problem
	}
	return fmt.Appendf(nil, "[%s]", bytes.Join(spelled, []byte(","))), problem
}

// filterMCPText returns a JSON string, or nil for a text that stays as it is.
func (e toolEvent) filterMCPText(paths config.Paths, text string) ([]byte, error) {
	job := e.place(mcpJob(e.tool, e.input(), text), paths)
	job.Server = cmp.Or(e.fields.Object("mcp_server").Text("name"), job.Server)
	result, err := output.Do(paths, job)
	if !result.Changed {
		return nil, err
	}
	return hook.Quote(result.Text), err
}
