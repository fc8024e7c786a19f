package config

import (
	"path/filepath"
	"slices"
	"strings"
)

// Switch turns a feature off, everywhere or for some projects.
type Switch struct {
	Enabled          *bool    `toml:"enabled"`
	DisabledProjects []string `toml:"disabled_projects"`
}

// On reports whether the feature runs in the project. A listed project covers the folders below it.
func (s Switch) On(project string) bool {
	return valueOr(s.Enabled, true) && !slices.ContainsFunc(s.DisabledProjects, func(listed string) bool {
		rest, err := filepath.Rel(resolved(listed), resolved(project))
		return err == nil && filepath.IsLocal(rest)
	})
}

// expandHome spells out the "~" in the listed projects.
func (s Switch) expandHome(home string) {
	for i, listed := range s.DisabledProjects {
		if rest, ok := strings.CutPrefix(listed, "~"); ok {
			s.DisabledProjects[i] = filepath.Join(home, rest)
		}
	}
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
