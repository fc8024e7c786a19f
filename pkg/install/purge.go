package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"hookctl/internal/private"
	"hookctl/pkg/agent/claude/session"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/output/recovery"
)

// Purged is one kind of stored data that a purge has found.
type Purged struct {
	What string
	// Dir is the folder in or below which the paths lie, if there is one.
	Dir   string
	Paths []string
}

// Purge deletes all that we have stored for the user, and nothing of an agent's own. It goes on past a failure.
func (in Installer) Purge() (all []Purged, err error) {
	for _, purged := range in.stored() {
		if purged.Paths = slices.DeleteFunc(purged.Paths, isMissing); len(purged.Paths) > 0 {
			all = append(all, purged)
		}
	}
	if in.Editor.DryRun {
		return all, nil
	}
	for _, purged := range all {
		for _, path := range purged.Paths {
			err = errors.Join(err, os.RemoveAll(path))
		}
	}
	return all, err
}

func isMissing(path string) bool { return !isAnything(path) }

// stored lists the toggle first, so that running clients store nothing new during a purge.
func (in Installer) stored() []Purged {
	whole := func(what, dir string) Purged { return Purged{what, dir, []string{dir}} }
	all := []Purged{whole("the toggle and the config", in.Paths.Config)}
	all = append(all, Purged{What: "memory files and notes", Paths: session.Everything(in.Paths)})
	for _, target := range in.Targets {
		if target.Scope == setup.User {
			saved := target.Setup.Saved
			all = append(all, Purged{"text saved for " + target.Setup.Title, saved.Dir, matches(saved)})
		}
	}
	// Anyone can make a folder of this name.
	if temp := recovery.Temp(in.Paths.Temp).Dir; isOwnFolder(temp) {
		all = append(all, whole("other saved output", temp))
	}
	return append(all, whole("statistics, logs and backups", in.Paths.State))
}

func isOwnFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir() && private.Owned(info)
}

func matches(saved setup.Files) (paths []string) {
	for _, pattern := range saved.Patterns {
		names, _ := fs.Glob(os.DirFS(saved.Dir), pattern)
		for _, name := range names {
			paths = append(paths, filepath.Join(saved.Dir, filepath.FromSlash(name)))
		}
	}
	return paths
}
