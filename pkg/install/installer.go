// Package install carries out what each agent's description asks for: it finds our entries in the agent's settings,
// and adds, repairs or removes them.
package install

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookctl/internal/project"
	"hookctl/pkg/agent"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/config"
	"hookctl/pkg/install/edit"
)

// Installer works on one user's agents, as they are set up for one project.
type Installer struct {
	setup.Host
	Editor edit.Editor
	// Targets are the places that apply here, each agent's widest first.
	Targets []Target
}

// Target is one agent in one scope.
type Target struct {
	Agent string      `json:"agent"`
	Scope setup.Scope `json:"scope"`
	// Path is the settings file, or the plugin's folder if the agent has no settings.
	Path string `json:"settings"`

	Setup *setup.Description `json:"-"`
	place setup.Place
}

// New is the installer for the project of the working folder.
func New(paths config.Paths, getenv func(string) string) (Installer, error) {
	if paths.Work == "" {
		return Installer{}, errors.New("the working folder no longer exists")
	}
	host := setup.Host{Paths: paths, Project: project.Root(paths.Work, paths.Home), Getenv: getenv}
	return Installer{host, edit.Editor{StateDir: paths.State}, targetsOf(host)}, nil
}

func targetsOf(host setup.Host) (targets []Target) {
	for _, a := range agent.All {
		description := a.Setup(host)
		userDir := filepath.Dir(description.Places[0].Settings)
		for _, place := range description.Places {
			// In the home folder, the project's settings and plugin are the user's.
			if place.Scope != setup.User && sameFile(filepath.Dir(place.Settings), userDir) {
				if place.Plugin = ""; place.Scope == setup.Project {
					continue
				}
			}
			path := cmp.Or(place.Settings, place.Plugin)
			targets = append(targets, Target{a.Name(), place.Scope, path, &description, place})
		}
	}
	return targets
}

func sameFile(a, b string) bool {
	if a == b {
		return true
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Select returns the targets of an agent and a scope. An empty name or scope matches all.
func (in Installer) Select(name string, scope setup.Scope) ([]Target, error) {
	if name != "" && !slices.Contains(agent.Names(), name) {
		return nil, fmt.Errorf("unknown agent %q: choose from %s, or see `hookctl rules` for others",
			name, strings.Join(agent.Names(), ", "))
	}
	if !slices.Contains([]setup.Scope{"", setup.User, setup.Project, setup.Local}, scope) {
		return nil, fmt.Errorf("unknown scope %q: choose user, project or local", scope)
	}
	ofAgent := slices.DeleteFunc(slices.Clone(in.Targets), func(t Target) bool {
		return t.Agent != cmp.Or(name, t.Agent)
	})
	userOnly := len(ofAgent) == 1
	targets := slices.DeleteFunc(ofAgent, func(t Target) bool { return t.Scope != cmp.Or(scope, t.Scope) })
	switch {
	case len(targets) > 0:
		return targets, nil
	case userOnly:
		return nil, fmt.Errorf("%s is installed in user scope only", name)
	}
	return nil, errors.New("this folder's project settings are your user settings: change to a project first")
}

// Command is the hookctl command line that applies a verb to the target.
func (t Target) Command(verb string) string {
	if !t.IsDefaultAgent() {
		verb += " --agent " + t.Agent
	}
	if t.Scope != setup.User {
		verb += " --scope " + string(t.Scope)
	}
	return "hookctl " + verb
}

// IsDefaultAgent reports whether the target's agent needs no --agent.
func (t Target) IsDefaultAgent() bool { return t.Agent == agent.Default().Name() }

// HasSettings is false for an agent that only loads a plugin.
func (t Target) HasSettings() bool { return t.place.Settings != "" }

// PluginDir is the folder of the target's plugin, or "" if it has none.
func (t Target) PluginDir() string { return t.place.Plugin }

func (t Target) parse(content edit.Content) (*edit.Document, error) {
	return edit.Parse(t.Path, content.Text, t.Setup.Settings.Comments)
}
