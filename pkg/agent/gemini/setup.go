// Package gemini connects Gemini CLI to the filter.
package gemini

import (
	"cmp"
	"path/filepath"
	"slices"

	"hookctl/pkg/agent/setup"
	"hookctl/pkg/hook"
)

// Agent is Gemini CLI's row in the table of agents.
type Agent struct{}

// Name is what --agent calls it.
func (Agent) Name() string { return "gemini" }

// Setup describes an installation.
func (a Agent) Setup(host setup.Host) setup.Description {
	dir := filepath.Join(cmp.Or(host.Getenv("GEMINI_CLI_HOME"), host.Paths.Home), ".gemini")
	return setup.Description{
		Title:  "Gemini CLI",
		Places: []setup.Place{{Scope: setup.User, Settings: filepath.Join(dir, "settings.json")}},
		Hooks:  []setup.Hook{{Program: "posttool", Event: eventName, Matcher: shellTool + "|" + readTool}},
		Settings: setup.Dialect{
			Entry: a.entry, CommandKey: "command", Managed: []string{"command"},
			Grouped: true, Comments: true, NeedsShell: true, ShellEnding: setup.NeverFails,
			Switch: setup.Switch{Key: []string{"hooksConfig", "enabled"}, Off: false}, Conflict: conflict,
		},
		Saved: setup.Files{Dir: filepath.Join(dir, "tmp"), Patterns: []string{"*/" + storeName}},
		Probe: probe,
	}
}

func (a Agent) entry(_ setup.Hook, launch setup.Launch) any {
	return struct {
		Name    string `json:"name"`
		Type    string `json:"type"`
		Command string `json:"command"`
		Timeout int64  `json:"timeout"`
	}{"hookctl", "command", launch.ShellLine(a.Name()), hook.Timeout.Milliseconds()}
}

func conflict(settings setup.Lookup) string {
	isRead := func(tool string) bool { return tool == readTool || tool == "ReadFileTool" }
	excluded, _ := settings("tools", "exclude")
	allowed, limited := settings("tools", "core")
	if slices.ContainsFunc(excluded, isRead) || limited && !slices.ContainsFunc(allowed, isRead) {
		return "the tools settings take away read_file, through which filtered output reaches the model"
	}
	return ""
}

func probe(_ setup.Hook, sample setup.Sample) setup.Probe {
	content := opening + sample.Output + "\nProcess Group PGID: 1" + closing
	e := hook.Object{}.WithText("hook_event_name", eventName).WithText("tool_name", shellTool).
		WithText("transcript_path", sample.Transcript).WithText("cwd", sample.Project).
		With("tool_input", hook.Object{}.WithText("command", sample.Command).JSON()).
		With("tool_response", hook.Object{}.WithText("llmContent", content).JSON())
	return setup.Probe{Event: e, Replies: true, Success: "shortened a test run"}
}
