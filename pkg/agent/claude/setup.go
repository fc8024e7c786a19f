package claude

import (
	"path/filepath"

	"hookctl/pkg/agent/claude/mod"
	"hookctl/pkg/agent/claude/shellprefix"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/hook"
	"hookctl/pkg/output/recovery"
)

// mcpTools matches the tools of every MCP server.
const mcpTools = "^mcp__"

// succeedAnyway ends a committed entry. That is a shell line, because the client shows an error for a missing program
// that it starts itself, and a teammate may not have ours. The ending works in sh and in PowerShell.
const succeedAnyway = "; exit 0"

// Agent is Claude Code's row in the table of agents.
type Agent struct{}

// Name is what --agent calls it.
func (Agent) Name() string { return "claude" }

// Setup describes an installation.
func (Agent) Setup(host setup.Host) setup.Description {
	user, project := host.Paths.Claude.Dir, filepath.Join(host.Project, ".claude")
	return setup.Description{
		Title: "Claude Code",
		Places: []setup.Place{
			{Scope: setup.User, Settings: filepath.Join(user, "settings.json"), Plugin: modDir(user)},
			{Scope: setup.Project, Settings: filepath.Join(project, "settings.json"), Plugin: modDir(project)},
			{
				Scope: setup.Local, Settings: filepath.Join(project, "settings.local.json"), Plugin: modDir(project),
				Copies: filepath.Join(project, "hooks", "hookctl"),
			},
		},
		Hooks: []setup.Hook{
			{Program: "posttool", Event: "PostToolUse", Matcher: "Bash|PowerShell"},
			{Program: "posttool", Event: "PostToolUse", Matcher: mcpTools},
			{Program: "posttool", Event: "PostToolUse", Matcher: "Read", If: "Read(//**/tool-results/*)"},
			{Program: "precompact", Event: "PreCompact"},
			{Program: "userprompt", Event: "UserPromptSubmit"},
			{Program: "sessionstart", Event: "SessionStart"},
		},
		Settings: setup.Dialect{
			Entry: settingsEntry, CommandKey: "command", Managed: []string{"command", "args", "if"}, Grouped: true,
			ShellEnding:  succeedAnyway,
			Switch:       setup.Switch{Key: []string{"disableAllHooks"}, Off: true},
			PluginSwitch: setup.Switch{Key: []string{"enabledPlugins", mod.Name + "@skills-dir"}, Off: false},
		},
		Plugin: setup.Plugin{
			Kind: "mod", Files: modFiles, OldestClient: "2.1.287",
			Benefit: "compactions take the client's summary, and failed commands stay unfiltered",
		},
		Prefix: describePrefix(host),
		// The first version that starts a hook without a shell.
		Client: setup.Client{Command: "claude", Oldest: "2.1.139", Update: "claude update"},
		Saved:  setup.Files{Dir: filepath.Join(user, "projects"), Patterns: recovery.Patterns("*/*/tool-results/")},
		Probe:  probe,
	}
}

func modDir(claudeDir string) string { return filepath.Join(claudeDir, "skills", mod.Name) }

func modFiles(launch func(program string) setup.Launch, shellPrefix string) map[string][]byte {
	// The default agent needs no --agent.
	argv := func(program string) []string { return launch(program).Argv("") }
	return mod.Files(mod.Setup{
		Precompact: argv("precompact"), Posttool: argv("posttool"), Hookctl: argv("hookctl"), ShellPrefix: shellPrefix,
	})
}

func settingsEntry(h setup.Hook, launch setup.Launch) any {
	entry := struct {
		Type    string   `json:"type"`
		If      string   `json:"if,omitempty"`
		Command string   `json:"command"`
		Args    []string `json:"args,omitzero"`
		Timeout int      `json:"timeout"`
	}{"command", h.If, launch.Path, launch.Options.Args(), int(hook.Timeout.Seconds())}
	if launch.Scope == setup.Project {
		entry.Command, entry.Args = h.Program+" --scope "+hook.CommittedScope+succeedAnyway, nil
	}
	return entry
}

func describePrefix(host setup.Host) *setup.ShellPrefix {
	path := filepath.Join(host.Paths.Claude.Dir, "hooks", shellprefix.FileName)
	_, unusable := shellprefix.Setting(path)
	return &setup.ShellPrefix{
		Variable: "CLAUDE_CODE_SHELL_PREFIX", Inherited: host.Paths.Claude.ShellPrefix,
		Path: path, Unusable: unusable, Script: shellprefix.Script,
	}
}
