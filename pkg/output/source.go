package output

import (
	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/shell"
	"hookctl/pkg/shell/powershell"
)

// line is what the job's command asks for. An MCP server counts as a program, for the ledger.
func (j Job) line() shell.Line {
	switch {
	case j.Route == MCP:
		line := shell.Line{Name: "mcp__" + config.ToolSpelling(j.Server)}
		if j.Exact {
			line.Intent.Set = intent.Reads
		}
		return line
	case j.PowerShell:
		return powershell.Parse(j.Command)
	default:
		return shell.Parse(j.Command)
	}
}

// settings are those of the job's command, or of its MCP server. Of the settings
// for commands, a server gets only the patterns to keep.
func (j Job) settings(conf config.Config, line shell.Line) settings {
	s := resolve(conf, line, j.Flags)
	if j.Route != MCP {
		return s
	}
	mode, enabled := conf.ForServer(j.Server)
	options := filter.Defaults()
	options.Mode, options.Keep = filterMode(mode), s.options.Keep
	s.enabled, s.options = enabled, options
	return s
}
