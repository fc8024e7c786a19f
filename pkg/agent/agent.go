// Package agent adapts each coding agent's event after a shell call to the
// shared filter, and the filter's result to that agent's reply.
package agent

import (
	"fmt"

	"hookctl/pkg/agent/claude"
	"hookctl/pkg/agent/copilot"
	"hookctl/pkg/agent/gemini"
	"hookctl/pkg/hook"
)

// PostTool answers in the dialect of the agent that the entry was installed for.
func PostTool(call hook.Call) ([]byte, error) {
	switch call.Agent {
	case "":
		return claude.PostTool(call)
	case "gemini":
		return gemini.PostTool(call)
	case "copilot":
		return copilot.PostTool(call)
	default:
		return nil, fmt.Errorf("unknown agent %q", call.Agent)
	}
}
