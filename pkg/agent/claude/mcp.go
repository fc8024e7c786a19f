package claude

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"hookctl/internal/strs"
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
	"hookctl/pkg/output"
)

const (
	// mcpPrefix starts the name of an MCP tool, which is mcp__SERVER__TOOL.
	mcpPrefix = "mcp__"
	// mcpLimit is the length past which the client saves a result and shows only its start. We leave
	// such a result alone: made just short enough, it would reach the model whole and cost far more.
	mcpLimit = 50_000
)

// mcpJob is for one text in the result of an MCP tool.
func mcpJob(tool string, input hook.Object, text string) output.Job {
	server, name, _ := strings.Cut(strings.TrimPrefix(tool, mcpPrefix), "__")
	return output.Job{Route: output.MCP, Command: tool, Server: server, Exact: namesFile(name, input), Output: text}
}

// namesFile reports whether a tool or one of its arguments is called after a file, or gives a file's URI. Its
// result may then be that file's text, which the agent must know to the byte to edit it.
func namesFile(tool string, input hook.Object) bool {
	for _, value := range input.All {
		if bytes.HasPrefix(value, []byte(`"file:`)) {
			return true
		}
	}
	names := strings.Join(append(input.Names(), tool), " ")
	return strs.Contains(strings.ReplaceAll(strings.ToLower(names), "profile", ""), "file", "path")
}

// filterMCP returns the response with its texts filtered, or nil if none has changed. A
// response is one text or a list of blocks, whose order, images and other fields all stay.
func (e toolEvent) filterMCP(paths config.Paths) ([]byte, error) {
	blocks, texts := textsOf(e.fields.Raw("tool_response"))
	if utf8.RuneCountInString(strings.Join(texts, "")) > mcpLimit {
		return nil, nil
	}
	job := e.place(mcpJob(e.tool, e.input(), ""), paths)
	job.Server = cmp.Or(e.fields.Object("mcp_server").Text("name"), job.Server)
	if blocks == nil {
		return filterMCPText(paths, job, texts[0])
	}
	var problem error
	changed := false
	for i, text := range texts {
		filtered, err := filterMCPText(paths, job, text)
		if problem = cmp.Or(problem, err); filtered != nil {
			block, _ := hook.ParseObject(blocks[i])
			blocks[i], changed = block.With("text", filtered).JSON(), true
		}
	}
	if !changed {
		return nil, problem
	}
	return fmt.Appendf(nil, "[%s]", bytes.Join(blocks, []byte(","))), problem
}

// textsOf gives each block's JSON and its text, which is empty for an image and the like.
// A response that is no list has no blocks, and one text.
func textsOf(response []byte) (blocks [][]byte, texts []string) {
	list := hook.List(response)
	if list == nil {
		return nil, []string{hook.Unquote(response)}
	}
	texts = make([]string, len(list))
	for i, raw := range list {
		if block, _ := hook.ParseObject(raw); block.Text("type") == "text" {
			texts[i] = block.Text("text")
		}
	}
	return list, texts
}

// filterMCPText returns a JSON string, or nil for a text that stays as it is.
func filterMCPText(paths config.Paths, job output.Job, text string) ([]byte, error) {
	job.Output = text
	result, err := output.Do(paths, job)
	if !result.Changed {
		return nil, err
	}
	return hook.Quote(result.Text), err
}
