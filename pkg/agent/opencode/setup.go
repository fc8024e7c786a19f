// Package opencode connects OpenCode to the filter. OpenCode has no hooks in its settings, so a plugin calls us.
package opencode

import (
	"cmp"
	_ "embed"
	"path/filepath"
	"strings"

	"hookctl/pkg/agent/setup"
	"hookctl/pkg/hook"
	"hookctl/pkg/output/recovery"
)

// PluginFile is the name of the plugin in OpenCode's folder.
const PluginFile = "hookctl.ts"

// argvPlaceholder stands in the script where the command line of posttool belongs.
const argvPlaceholder = "['posttool']"

//go:embed hookctl.ts
var script string

// Agent is OpenCode's row in the table of agents.
type Agent struct{}

// Name is what --agent calls it.
func (Agent) Name() string { return "opencode" }

// Setup describes an installation.
func (a Agent) Setup(host setup.Host) setup.Description {
	configHome := cmp.Or(host.Getenv("XDG_CONFIG_HOME"), filepath.Join(host.Paths.Home, ".config"))
	saved := outputDir(host.Getenv("XDG_DATA_HOME"), host.Paths.Home)
	return setup.Description{
		Title:  "OpenCode",
		Places: []setup.Place{{Scope: setup.User, Plugin: filepath.Join(configHome, "opencode", "plugins")}},
		Hooks:  []setup.Hook{{Program: "posttool", Event: "tool.execute.after", Matcher: shellTool + "|" + readTool}},
		Plugin: setup.Plugin{Kind: "plugin", Benefit: "output stays unfiltered", Files: a.files, SharesFolder: true},
		Saved:  setup.Files{Dir: saved, Patterns: recovery.Patterns("")},
		Probe:  probe,
	}
}

func (a Agent) files(launch func(program string) setup.Launch, _ string) map[string][]byte {
	argv := hook.QuoteAll(launch("posttool").Argv(a.Name()))
	return map[string][]byte{PluginFile: []byte(strings.Replace(script, argvPlaceholder, string(argv), 1))}
}

func probe(_ setup.Hook, sample setup.Sample) setup.Probe {
	e := hook.Object{}.WithText("tool", shellTool).WithText("sessionID", sample.Session).
		WithText("directory", sample.Project).WithText("output", sample.Output).With("exit", []byte("0")).
		With("args", hook.Object{}.WithText("command", sample.Command).JSON())
	return setup.Probe{Event: e, Replies: true, Success: "shortened a test run"}
}
