package config

import (
	"errors"
	"path/filepath"
	"strings"
	"syscall"
)

// ProjectFile is a repository's .claude/hookctl.toml. It is written like config.toml, but by other people,
// so only the settings that make the filter keep more are taken from it.
type ProjectFile struct {
	// Path is empty when the project has no such file.
	Path     string
	Text     string
	Defaults Limits
	Command  map[string]Limits
	MCP      map[string]Limits
}

// Limits are what a project's file may ask of the filter.
type Limits struct {
	// Exempt leaves the output alone.
	Exempt bool
	// Mode, if set, is the most that may be dropped.
	Mode Mode
	Keep []Pattern
}

// LoadFor is Load together with the project's own file. A mistake in that file switches off the filter alone.
func (p Paths) LoadFor(project string) (Config, error) {
	config, err := p.Load()
	if err != nil {
		return config, err
	}
	if config.Project, err = LoadProject(project); err != nil {
		config.Filter.Enabled = new(false)
	}
	return config, err
}

// LoadProject reads the nearest .claude/hookctl.toml in or above a folder.
func LoadProject(project string) (ProjectFile, error) {
	if !filepath.IsAbs(project) {
		return ProjectFile{}, nil
	}
	for _, dir := range lineage(filepath.Clean(project)) {
		path := filepath.Join(dir, ".claude", "hookctl.toml")
		switch text, err := read(path); {
		case errors.Is(err, syscall.ENOTDIR): // This .claude is a file.
		case err != nil && dir != project && errors.Is(err, syscall.EACCES): // It is another user's folder.
		case err != nil:
			return ProjectFile{Path: path}, err
		case text != "":
			return parseProject(path, text)
		}
	}
	return ProjectFile{}, nil
}

func parseProject(path, text string) (ProjectFile, error) {
	config, err := Parse(path, text)
	if err != nil {
		return ProjectFile{Path: path}, err
	}
	file := ProjectFile{path, text, limitsOf(config.Defaults), map[string]Limits{}, map[string]Limits{}}
	file.Defaults.Exempt = file.Defaults.Exempt || !valueOr(config.Filter.Enabled, true)
	for name, overrides := range config.Command {
		file.Command[name] = limitsOf(overrides)
	}
	for name, server := range config.MCP {
		file.MCP[name] = limitsOf(Overrides{Enabled: server.Enabled, Mode: server.Mode})
	}
	return file, nil
}

func limitsOf(o Overrides) Limits {
	return Limits{Exempt: !valueOr(o.Enabled, true), Mode: o.Mode, Keep: o.Keep}
}

// Ignores reports whether a setting of the file has no effect, since it is not one that keeps more.
func (ProjectFile) Ignores(setting Setting) bool {
	table, _, _ := strings.Cut(setting.Key, ".")
	if table == "memory" || table == "compact" {
		return true
	}
	switch setting.Key[strings.LastIndexByte(setting.Key, '.')+1:] {
	case "keep":
		return false
	case "enabled":
		return setting.Value != "false"
	case "mode":
		return strings.Contains(setting.Value, Aggressive.name)
	}
	return true
}
