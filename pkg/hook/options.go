package hook

import (
	"fmt"
	"os"

	"hookctl/pkg/config"
)

// ProbeVariable names a scratch folder that stands in for the user's own, so
// that doctor can run an entry exactly as it is spelled and leave no trace.
const ProbeVariable = "HOOKCTL_PROBE_DIR"

// Programs are the names of the hook binaries. An installation keeps them in one folder.
var Programs = []string{"posttool", "precompact", "userprompt", "sessionstart"}

// CommittedScope is the Scope of an entry in a repository's shared settings.
const CommittedScope = "project"

// Options are what an entry in settings tells a hook. Folders are spelled out
// there when they are not the default ones, because a client that starts from
// a desktop launcher has no XDG variables.
type Options struct {
	Paths config.Paths
	Agent string // empty for Claude Code
	// Route says which of an agent's ways of calling us this is. It is empty for a hook.
	Route string
	// Scope is CommittedScope in an entry that a team shares, and otherwise empty.
	Scope string
}

// Args spells the options as ParseOptions reads them.
func (o Options) Args() []string {
	args, usual := []string{}, config.DefaultPaths(o.Paths.Home)
	if o.Agent != "" {
		args = append(args, "--agent", o.Agent)
	}
	if o.Route != "" {
		args = append(args, "--route", o.Route)
	}
	if o.Paths.Config != usual.Config {
		args = append(args, "--config-dir", o.Paths.Config)
	}
	if o.Paths.State != usual.State {
		args = append(args, "--state-dir", o.Paths.State)
	}
	return args
}

// ParseOptions reads a hook's arguments over the folders of the environment.
func ParseOptions(args []string) (Options, error) {
	// With no home and no arguments the folders stay empty, and the hook is off.
	paths, _ := config.Locate()
	options, err := Options{Paths: paths}.With(args)
	if dir := os.Getenv(ProbeVariable); dir != "" {
		options.Paths.Config, options.Paths.State = dir, dir
	}
	return options, err
}

// With lays a hook's arguments over the options.
func (o Options) With(args []string) (Options, error) {
	for ; len(args) > 0; args = args[2:] {
		var value *string
		switch args[0] {
		case "--agent":
			value = &o.Agent
		case "--route":
			value = &o.Route
		case "--scope":
			value = &o.Scope
		case "--config-dir":
			value = &o.Paths.Config
		case "--state-dir":
			value = &o.Paths.State
		}
		if value == nil || len(args) < 2 {
			return o, fmt.Errorf("bad argument %q", args[0])
		}
		*value = args[1]
	}
	return o, nil
}
