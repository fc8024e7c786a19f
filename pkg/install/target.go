// Package install knows which entries each agent's settings need, finds the
// ones that are there, and adds, repairs or removes them.
package install

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"hookctl/internal/private"
	"hookctl/pkg/config"
	"hookctl/pkg/install/edit"
)

// Agent is a program that can run our hooks.
type Agent string

// The agents.
const (
	Claude  Agent = "claude"
	Gemini  Agent = "gemini"
	Copilot Agent = "copilot"
)

// Scope is how far a settings file reaches.
type Scope string

// The scopes. Project is the committed file, Local the private one beside it.
const (
	User    Scope = "user"
	Project Scope = "project"
	Local   Scope = "local"
)

// Target is one settings file.
type Target struct {
	Agent Agent  `json:"agent"`
	Scope Scope  `json:"scope"`
	Path  string `json:"settings"`
}

// Site is the computer and project that we work on.
type Site struct {
	Paths   config.Paths
	Project string
	Editor  edit.Editor
}

// NewSite is the site of the working folder.
func NewSite(paths config.Paths) (Site, error) {
	dir, err := os.Getwd()
	return Site{paths, projectOf(dir, paths.Home), edit.Editor{StateDir: paths.State}}, err
}

// projectOf is the nearest folder, from dir upwards, that looks like a project.
func projectOf(dir, home string) string {
	for at := dir; at != home && at != filepath.Dir(at); at = filepath.Dir(at) {
		if private.Exists(filepath.Join(at, ".git")) || private.Exists(filepath.Join(at, ".claude")) {
			return at
		}
	}
	return dir
}

// Targets are the settings files that apply here, each agent's widest first.
func (s Site) Targets() []Target {
	targets := []Target{{Claude, User, filepath.Join(s.Paths.Claude.Dir, "settings.json")}}
	projectDir := filepath.Join(s.Project, ".claude")
	if !sameFile(projectDir, s.Paths.Claude.Dir) {
		targets = append(targets, Target{Claude, Project, filepath.Join(projectDir, "settings.json")})
	}
	return append(targets,
		Target{Claude, Local, filepath.Join(projectDir, "settings.local.json")},
		Target{Gemini, User, filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), s.Paths.Home), ".gemini", "settings.json")},
		Target{Copilot, User, filepath.Join(s.Paths.CopilotDir(), "hooks", "hookctl.json")},
	)
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return a == b || errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Select returns the targets of an agent and a scope; an empty one matches all.
func (s Site) Select(agent Agent, scope Scope) ([]Target, error) {
	targets := slices.DeleteFunc(s.Targets(), func(t Target) bool {
		return t.Agent != cmp.Or(agent, t.Agent) || t.Scope != cmp.Or(scope, t.Scope)
	})
	switch {
	case len(targets) > 0:
		return targets, nil
	case !slices.Contains([]Agent{"", Claude, Gemini, Copilot}, agent):
		return nil, fmt.Errorf("unknown agent %q: choose claude, gemini or copilot, or see `hookctl rules` for others", agent)
	case !slices.Contains([]Scope{User, Project, Local}, scope):
		return nil, fmt.Errorf("unknown scope %q: choose user, project or local", scope)
	case agent == Gemini || agent == Copilot:
		return nil, fmt.Errorf("%s is installed in user scope only", agent)
	}
	return nil, errors.New("this folder's project settings are your user settings: change to a project first")
}

func (t Target) parse(content edit.Content) (*edit.Document, error) {
	return edit.Parse(t.Path, content.Text, t.Agent == Gemini)
}
