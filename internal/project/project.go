// Package project finds the project and the git repository that a folder belongs
// to. It reads git's own files and starts no process, since hooks use it.
package project

import (
	"os"
	"path/filepath"
	"strings"

	"hookctl/internal/private"
)

// Root is the nearest folder, from dir upwards, that holds .git or .claude, or
// else dir itself. The home folder marks no project: its .claude is the client's.
func Root(dir, home string) string {
	if root, found := nearest(dir, home, ".git", ".claude"); found {
		return root
	}
	return dir
}

// Repository names the repository of dir by the folder of its main worktree, so
// all of its worktrees and their subfolders get one answer. For a bare repository
// it is git's own folder, and outside any repository it is Root.
func Repository(dir, home string) string {
	dir, home = resolved(dir), resolved(home)
	top, found := nearest(dir, home, ".git")
	if !found {
		return Root(dir, home)
	}
	// In a linked worktree, .git is a file that leads to a folder inside the main one's.
	own := pathIn(filepath.Join(top, ".git"), "gitdir:")
	if own == "" {
		return top
	}
	shared := pathIn(filepath.Join(own, "commondir"), "")
	switch {
	case shared == "":
		return top // A submodule is a repository of its own.
	case filepath.Base(shared) == ".git":
		return filepath.Dir(shared)
	}
	return shared
}

// Worktrees lists a folder that Repository returned, and then its linked worktrees.
func Worktrees(repository string) []string {
	worktrees := []string{repository}
	for _, gitDir := range []string{filepath.Join(repository, ".git"), repository} {
		links, _ := os.ReadDir(filepath.Join(gitDir, "worktrees"))
		for _, link := range links {
			if dotGit := pathIn(filepath.Join(gitDir, "worktrees", link.Name(), "gitdir"), ""); dotGit != "" {
				worktrees = append(worktrees, filepath.Dir(dotGit))
			}
		}
	}
	return worktrees
}

func nearest(dir, home string, marks ...string) (root string, found bool) {
	for at := dir; at != home && at != filepath.Dir(at); at = filepath.Dir(at) {
		for _, mark := range marks {
			if private.Exists(filepath.Join(at, mark)) {
				return at, true
			}
		}
	}
	return "", false
}

// pathIn returns the path that one of git's link files holds after a label, or "".
func pathIn(file, label string) string {
	const longestPath = 4096
	text, err := private.Read(file, longestPath)
	path, labelled := strings.CutPrefix(text, label)
	if path = strings.TrimSpace(path); err != nil || !labelled || path == "" {
		return ""
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(file), path)
	}
	return resolved(filepath.Clean(path))
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
