// Package agent is the table of the coding agents that we work with. All that is particular to one of them is in its
// folder, and no other code branches on an agent's name.
package agent

import (
	"cmp"
	"fmt"

	"hookctl/pkg/agent/claude"
	"hookctl/pkg/agent/copilot"
	"hookctl/pkg/agent/gemini"
	"hookctl/pkg/agent/opencode"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/hook"
)

// Agent is a client that can hand us its tools' output.
type Agent interface {
	// Name is what --agent calls it.
	Name() string
	// PostTool answers the event that follows a tool call, as a hook.Handler does.
	PostTool(hook.Call) ([]byte, error)
	// Setup describes an installation. It changes nothing, and package install carries it out.
	Setup(setup.Host) setup.Description
}

// All are the agents, with the default first.
var All = []Agent{
	claude.Agent{},
	gemini.Agent{},
	copilot.Agent{},
	opencode.Agent{},
}

// Default is the agent that a command line with no --agent means.
func Default() Agent { return All[0] }

// Names are the names of all agents.
func Names() (names []string) {
	for _, agent := range All {
		names = append(names, agent.Name())
	}
	return names
}

// PostTool hands a call to the agent that its --agent names.
func PostTool(call hook.Call) ([]byte, error) {
	name := cmp.Or(call.Agent, Default().Name())
	for _, agent := range All {
		if agent.Name() == name {
			return agent.PostTool(call)
		}
	}
	return nil, fmt.Errorf("unknown agent %q", name)
}
