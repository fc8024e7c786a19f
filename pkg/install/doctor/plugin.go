package doctor

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"hookctl/internal/version"
	"hookctl/pkg/install"
)

// Plugin is script of ours that an agent loads.
type Plugin struct {
	install.Target
	Kind string `json:"kind"`
	Dir  string `json:"folder"`
	// Version is that of the hookctl that wrote it.
	Version string `json:"version"`
	Problem string `json:"problem,omitempty"`

	level Level
}

func readPlugin(in install.Installer, found install.Inspection) Plugin {
	plugin := Plugin{Target: found.Target, Kind: found.Setup.Plugin.Kind, Dir: found.Plugin.Dir}
	plugin.Version, plugin.level = found.Plugin.Version, Broken
	missing, different := in.CheckPlugin(found)
	program := install.Executable(found.Plugin.Programs, "posttool")
	switch _, err := exec.LookPath(program); {
	case len(missing) > 0:
		plugin.Problem = "lacks " + strings.Join(missing, ", ")
	case err != nil:
		plugin.Problem = "calls " + program + ", which is gone"
	case len(different) == 0:
	case plugin.Version != version.String():
		plugin.Problem, plugin.level = "is that of hookctl "+plugin.Version, Warning
	default:
		plugin.Problem = "differs from what install writes, in " + strings.Join(different, ", ")
	}
	return plugin
}

func (e *examination) checkPlugins() {
	for _, plugin := range e.Plugins {
		if plugin.Problem != "" {
			problem := fmt.Sprintf("The %s in %s %s.", plugin.Kind, plugin.Dir, plugin.Problem)
			e.find(plugin.level, "plugin", problem, reinstall(plugin.Target))
		}
	}
	for _, found := range e.files {
		if len(found.Ours) == 0 || found.PluginDir() == "" || e.hasPlugin(found.Agent) {
			continue
		}
		plugin := found.Setup.Plugin
		problem := fmt.Sprintf("The %s is not installed, so %s.", plugin.Kind, plugin.Benefit)
		fix := reinstall(found.Target)
		if found.Plugin.Foreign {
			fix = found.Plugin.Dir + " is someone else's. Rename it. " + fix
		}
		e.find(Warning, "plugin", problem, fix)
		return
	}
}

func (s Status) hasPlugin(agent string) bool {
	return slices.ContainsFunc(s.Plugins, func(p Plugin) bool { return p.Agent == agent })
}

func (e *examination) checkPrefix() {
	for _, found := range e.files {
		switch {
		case found.NamesOurPrefix() && runsCommands(found.Setup.Prefix.Path) && found.Prefix == found.Setup.Prefix.Path:
			problem := found.Path + " names the shell prefix, so every command fails if that script is deleted."
			e.find(Warning, "prefix", problem, reinstall(found.Target))
		case found.NamesOurPrefix():
			problem := fmt.Sprintf("%s names the shell prefix %s. If that does not run, every command fails.",
				found.Path, found.Prefix)
			e.find(Broken, "prefix", problem, reinstall(found.Target))
		case found.Plugin.Failures && found.Setup.Prefix != nil:
			e.checkPluginsPrefix(found.Target)
		}
	}
}

func (e *examination) checkPluginsPrefix(target install.Target) {
	const effect = "so the end of a long failure is lost"
	if script := target.Setup.Prefix.Path; !runsCommands(script) {
		problem := fmt.Sprintf("The shell prefix %s is missing or does not run its command, %s.", script, effect)
		e.find(Broken, "prefix", problem, reinstall(target))
	}
	if err := e.in.PrefixObstacle(target); err != nil {
		e.find(Warning, "prefix", fmt.Sprintf("Our shell prefix is not used, %s: %v.", effect, err),
			"Change that, or run `hookctl uninstall --failures`.")
	}
}

func runsCommands(prefix string) bool { return outputOf(prefix, "echo alive") == "alive\n" }
