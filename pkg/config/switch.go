package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookctl/internal/private"
	"hookctl/internal/project"
	"hookctl/internal/strs"
)

// Switch turns a feature off, everywhere or for some projects.
type Switch struct {
	Enabled *bool `toml:"enabled"`
	// DisabledProjects are absolute paths once Load has returned them. They may hold wildcards.
	DisabledProjects []string `toml:"disabled_projects"`
}

// On reports whether the feature runs in the project at an absolute path. A listed folder covers those
// below it, and the worktrees of a repository there. Where folders are listed and the project is not
// known, it may be one of them, so the answer is no.
func (s Switch) On(dir string) bool {
	switch {
	case !valueOr(s.Enabled, true):
		return false
	case len(s.DisabledProjects) == 0:
		return true
	case !filepath.IsAbs(dir):
		return false
	}
	target, _ := filepath.EvalSymlinks(dir)
	var folders []string
	for _, alias := range [...]string{filepath.Clean(dir), target, project.Repository(dir, "")} {
		if alias != "" && !slices.Contains(folders, alias) {
			folders = append(folders, lineage(alias)...)
		}
	}
	return !slices.ContainsFunc(s.DisabledProjects, func(listed string) bool { return namesAny(listed, folders) })
}

// lineage is a folder and all those above it, the nearest first.
func lineage(dir string) []string {
	folders := []string{dir}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		folders = append(folders, filepath.Dir(dir))
	}
	return folders
}

// namesAny reports whether a listed path stands for one of the folders. Comparing names finds a folder
// that has been deleted. Asking the disk finds one behind a link, or spelt in another case.
func namesAny(listed string, folders []string) bool {
	// Whoever writes "secret/*" means all that is in that folder, and so also a conversation that starts there.
	if parent, ok := strings.CutSuffix(listed, string(filepath.Separator)+"*"); ok && namesAny(parent, folders) {
		return true
	}
	start, rest := listed, ""
	if before, _, anyDepth := strings.Cut(listed, "**"); anyDepth {
		start = filepath.Dir(before)
		rest = listed[len(start):]
	}
	onDisk := []string{start}
	if strings.ContainsAny(start, "*?[") {
		expanded, _ := filepath.Glob(start)
		onDisk = append(onDisk, expanded...)
	}
	patterns := []string{listed}
	for _, path := range onDisk {
		if i := indexOnDisk(folders, path); i >= 0 {
			patterns = append(patterns, filepath.Join(folders[i], rest))
		}
	}
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		return slices.ContainsFunc(folders, func(dir string) bool { return matches(names(pattern), names(dir)) })
	})
}

func indexOnDisk(folders []string, path string) int {
	wanted, err := os.Stat(path)
	if err != nil {
		return -1
	}
	return slices.IndexFunc(folders, func(dir string) bool {
		info, err := os.Stat(dir)
		return err == nil && os.SameFile(info, wanted)
	})
}

func names(path string) []string {
	return strings.Split(strings.Trim(filepath.ToSlash(path), "/"), "/")
}

// matches compares a path with a pattern, name by name. "**" stands for any number of names.
func matches(pattern, path []string) bool {
	// reached[i] means that the pattern so far can stand for the first i names.
	reached := make([]bool, len(path)+1)
	reached[0] = true
	for _, part := range pattern {
		next := make([]bool, len(reached))
		for i := range next {
			if part == "**" {
				next[i] = slices.Contains(reached[:i+1], true)
			} else if i > 0 && reached[i-1] {
				fits, _ := filepath.Match(part, path[i-1])
				next[i] = fits || part == path[i-1]
			}
		}
		reached = next
	}
	return reached[len(path)]
}

// absolute spells out the home folder in a listed project. It refuses what it could only guess at,
// because an entry that matches nothing would leave the feature on in silence.
func absolute(listed, home string) (string, error) {
	path := strings.TrimSpace(listed)
	for _, name := range [...]string{"~", "$HOME", "${HOME}", "%USERPROFILE%"} {
		if rest, ok := strings.CutPrefix(path, name); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
			path = filepath.Join(home, rest)
		}
	}
	var problem error
	switch {
	case !filepath.IsAbs(path):
		problem = errors.New(`must be an absolute path, or start with "~/"`)
	case !strings.ContainsAny(path, "$%{[,;:") || private.Exists(path): // It means what it says.
	case holdsSeveral(path[len(filepath.VolumeName(path)):]):
		problem = errors.New("holds several folders: give each its own quotes")
	case strings.ContainsAny(strings.TrimPrefix(path, home), "$%{"):
		problem = errors.New("holds a variable or braces: write each folder out")
	case strings.Count(path, "[") > strings.Count(path, "]"):
		problem = errors.New("has a [ that is not closed")
	}
	if problem != nil {
		return "", fmt.Errorf("%q %w", listed, problem)
	}
	return filepath.Clean(path), nil
}

func holdsSeveral(path string) bool {
	return strs.Contains(strings.ReplaceAll(path, " ", ""), ",/", ",~", ";/", ";~", ":/", ":~")
}
