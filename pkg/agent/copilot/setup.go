// Package copilot connects Copilot CLI to the filter.
package copilot

import (
	"cmp"
	"path/filepath"

	"hookctl/pkg/agent/setup"
	"hookctl/pkg/hook"
)

// Agent is Copilot CLI's row in the table of agents.
type Agent struct{}

// Name is what --agent calls it.
func (Agent) Name() string { return "copilot" }

// Setup describes an installation.
func (a Agent) Setup(host setup.Host) setup.Description {
	dir := cmp.Or(host.Getenv("COPILOT_HOME"), filepath.Join(host.Paths.Home, ".copilot"))
	return setup.Description{
		Title:  "Copilot CLI",
		Places: []setup.Place{{Scope: setup.User, Settings: filepath.Join(dir, "hooks", "hookctl.json")}},
		Hooks:  []setup.Hook{{Program: "posttool", Event: "postToolUse", Matcher: shellTool + "|" + readTool}},
		Settings: setup.Dialect{
			Entry: a.entry, CommandKey: "bash", Managed: []string{"bash", "matcher"},
			Version: 1, OwnFile: true, NeedsShell: true, ShellEnding: setup.NeverFails,
			Switch: setup.Switch{Key: []string{"disableAllHooks"}, Off: true},
		},
		Probe: probe,
	}
}

func (a Agent) entry(h setup.Hook, launch setup.Launch) any {
	return struct {
		Type    string `json:"type"`
		Matcher string `json:"matcher"`
		Bash    string `json:"bash"`
		Timeout int    `json:"timeoutSec"`
	}{"command", h.Matcher, launch.ShellLine(a.Name()), int(hook.Timeout.Seconds())}
}

func probe(_ setup.Hook, sample setup.Sample) setup.Probe {
	e := hook.Object{}.WithText("cwd", sample.Project).WithText("toolName", shellTool).
		With("toolArgs", hook.Object{}.WithText("command", sample.Command).JSON()).
		With("toolResult", toolResult("success", sample.Output+"<shellId: 0 completed with exit code 0>"))
	return setup.Probe{Event: e, Replies: true, Success: "shortened a test run"}
}
