// Package doctor tells what is installed, and why a hook does nothing. Hooks
// fail in silence by design, so this is where people learn of it.
package doctor

import (
	"context"
	"errors"
	"io/fs"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"hookctl/internal/private"
	"hookctl/internal/version"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/hook/errlog"
	"hookctl/pkg/install"
)

const (
	recentErrors    = 7 * 24 * time.Hour
	programPatience = 5 * time.Second
)

// Status is the state of the installation.
type Status struct {
	Version       string         `json:"version"`
	Enabled       bool           `json:"enabled"`
	Toggle        string         `json:"toggle"`
	Config        ConfigFile     `json:"config"`
	Registrations []Registration `json:"registrations"`
	Plugins       []Plugin       `json:"plugins"`
	// Failures are the plugins, or older settings files, that run commands through our shell prefix.
	Failures       []string       `json:"failures"`
	Peers          []Peer         `json:"peers"`
	SettingsErrors []string       `json:"settings_errors"`
	ErrorLog       string         `json:"error_log"`
	HookErrors     []errlog.Entry `json:"hook_errors"`

	files []install.Inspection
}

// ConfigFile is the state of config.toml.
type ConfigFile struct {
	Path   string `json:"path"`
	Exists bool   `json:"exists"`
	Error  string `json:"error,omitempty"`
	// Effect is what does not work until the error is mended.
	Effect string `json:"effect,omitempty"`
}

// Registration is one of our entries, and the program that it starts.
type Registration struct {
	install.Target
	install.Entry
	Binary  string `json:"binary"`
	Version string `json:"version"`
	// Problem tells why the binary has no version.
	Problem string `json:"problem,omitempty"`
	// StandsBack marks a committed entry that does nothing here, since the user has one of their own.
	StandsBack bool `json:"stands_back,omitempty"`
}

// Peer is another tool's hook.
type Peer struct {
	install.Target
	install.Peer
}

// ReadStatus gathers the status. It changes nothing.
func ReadStatus(in install.Installer) Status {
	paths := in.Paths
	status := Status{
		Version: version.String(), Enabled: paths.Enabled(), Toggle: paths.Toggle(),
		ErrorLog:      errlog.File(paths.State).Path,
		Registrations: []Registration{}, Plugins: []Plugin{}, Failures: []string{}, Peers: []Peer{},
		SettingsErrors: []string{}, files: in.InspectAll(),
	}
	status.Config = CheckConfig(in)
	// A log that cannot be read shows up as an unwritable state folder.
	status.HookErrors, _ = errlog.Since(paths.State, time.Now().Add(-recentErrors))
	for _, found := range status.files {
		status.add(found)
		if found.Plugin.Installed() {
			status.Plugins = append(status.Plugins, readPlugin(in, found))
		}
	}
	var probes sync.WaitGroup
	for i, r := range status.Registrations {
		status.Registrations[i].StandsBack = r.IsShared() && slices.ContainsFunc(status.files, r.isReplacedBy)
		if !status.Registrations[i].StandsBack {
			probes.Go(status.Registrations[i].askVersion)
		}
	}
	probes.Wait()
	return status
}

// CheckConfig checks all of config.toml.
func CheckConfig(in install.Installer) ConfigFile {
	paths := in.Paths
	file := ConfigFile{Path: paths.File(), Exists: private.Exists(paths.File())}
	fallback, err := paths.LoadFor(in.Project)
	effect := "output stays unfiltered"
	if err == nil {
		_, err = paths.LoadProxy()
		effect = "the proxy does not start"
	} else if fallback.Project.Path == "" {
		effect = "output stays unfiltered and our compaction is off"
		if !fallback.Memory.On(in.Project) {
			effect = "output stays unfiltered, our compaction is off and the memory is off"
		}
	}
	if err != nil {
		file.Error, file.Effect = err.Error(), effect
	}
	return file
}

func (s *Status) add(found install.Inspection) {
	if found.Err != nil {
		s.SettingsErrors = append(s.SettingsErrors, found.Err.Error())
	}
	if found.Plugin.Failures {
		s.Failures = append(s.Failures, found.Plugin.Dir)
	}
	if found.NamesOurPrefix() {
		s.Failures = append(s.Failures, found.Path)
	}
	for _, entry := range found.Ours {
		s.Registrations = append(s.Registrations,
			Registration{Target: found.Target, Entry: entry, Binary: entry.Argv[0]})
	}
	for _, peer := range found.Peers {
		s.Peers = append(s.Peers, Peer{found.Target, peer})
	}
}

func (r Registration) isReplacedBy(file install.Inspection) bool {
	sameProgram := func(entry install.Entry) bool { return entry.Program == r.Program }
	return file.Agent == r.Agent && file.Scope != setup.Project && slices.ContainsFunc(file.Ours, sameProgram)
}

// active are the registrations that do work here.
func (s Status) active() []Registration {
	return slices.DeleteFunc(slices.Clone(s.Registrations), func(r Registration) bool { return r.StandsBack })
}

// trusted is false for a path that a project's settings name, unless it equals
// our own program: looking at someone's repository must not run what is in it.
func (r Registration) trusted() bool {
	return r.Scope == setup.User || r.Binary == r.Program || install.IsInstalledProgram(r.Binary, r.Program)
}

func (r *Registration) askVersion() {
	_, err := exec.LookPath(r.Binary)
	switch {
	case errors.Is(err, exec.ErrNotFound):
		r.Problem = "is not on PATH"
	case errors.Is(err, fs.ErrNotExist):
		r.Problem = "is missing"
	case err != nil:
		r.Problem = "is not executable"
	case !r.trusted():
		r.Problem = "does not match the program that came with this hookctl"
	default:
		var ok bool
		if r.Version, ok = strings.CutPrefix(versionOf(r.Binary), r.Program+" "); !ok {
			r.Version, r.Problem = "", "is not our "+r.Program
		}
	}
}

func versionOf(program string) string { return strings.TrimSpace(outputOf(program, "--version")) }

func outputOf(program, arg string) string {
	ctx, cancel := context.WithTimeout(context.Background(), programPatience)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, arg)
	cmd.WaitDelay = time.Second
	output, _ := cmd.Output()
	return string(output)
}

// installed reports whether any entry is there for the agent.
func (s Status) installed(agent string) bool {
	return slices.ContainsFunc(s.Registrations, func(r Registration) bool { return r.Agent == agent })
}
