package memory

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"hookctl/internal/private"
	"hookctl/internal/project"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/config"
)

// Folder holds the memory files of a project.
type Folder struct{ Project string }

// In is the folder of the project at an absolute path.
func In(project string) Folder { return Folder{project} }

// Find is the folder for a command typed in dir, where no event names the
// project. The session id may be empty.
func Find(paths config.Paths, dir, sessionID string) Folder {
	if project := os.Getenv("CLAUDE_PROJECT_DIR"); filepath.IsAbs(project) {
		return In(project)
	}
	if checkID(sessionID) == nil {
		if project, ok := nearest(dir, func(dir string) bool { return File{In(dir), sessionID}.Exists() }); ok {
			return In(project)
		}
		// The agent may have gone anywhere, but its transcript knows where it began.
		if project := transcript.StartFolder(transcript.Find(paths.Claude.Dir, sessionID)); filepath.IsAbs(project) && private.Exists(project) {
			return In(project)
		}
	}
	return In(project.Root(dir, paths.Home))
}

// FullID completes the start of a conversation's id. One that starts no known id is taken as it is.
func (d Folder) FullID(paths config.Paths, id string) (string, error) {
	const uuidSize = 36
	if err := checkID(id); err != nil || len(id) >= uuidSize || (File{d, id}).Exists() {
		return id, err
	}
	known := transcript.Sessions(paths.Claude.Dir, id)
	for _, entry := range d.List(id) {
		known = append(known, entry.Session)
	}
	known = slices.DeleteFunc(known, func(other string) bool { return len(other) != uuidSize })
	slices.Sort(known)
	switch known = slices.Compact(known); len(known) {
	case 0:
		return id, nil
	case 1:
		return known[0], nil
	}
	return id, fmt.Errorf("more than one session starts with %q: give more of its id", id)
}

// nearest returns the first match from dir upwards, or else dir.
func nearest(dir string, matches func(dir string) bool) (string, bool) {
	for above := dir; ; above = filepath.Dir(above) {
		if matches(above) {
			return above, true
		}
		if above == filepath.Dir(above) {
			return dir, false
		}
	}
}

// Path is where the folder is, or will be.
func (d Folder) Path() string { return filepath.Join(d.Project, ".claude", "compact-memory") }

func (d Folder) path(name string) string { return filepath.Join(d.Path(), name) }

// isReal reports that the folder exists, and that no symlink leads to it.
func (d Folder) isReal() bool {
	return !slices.ContainsFunc([]string{filepath.Dir(d.Path()), d.Path()}, func(dir string) bool {
		info, err := os.Lstat(dir)
		return err != nil || !info.IsDir()
	})
}

// lock makes the folder, hidden from git, and takes its one lock.
func (d Folder) lock() (unlock func(), err error) {
	if _, err := os.Stat(d.Project); err != nil {
		return nil, err
	}
	for _, dir := range []string{filepath.Dir(d.Path()), d.Path()} {
		if err := private.Dir(dir); err != nil {
			return nil, err
		}
	}
	if unlock, err = private.Lock(d.path(".lock")); err != nil {
		return nil, err
	}
	if info, missing := os.Lstat(d.path(".gitignore")); missing != nil || info.Size() == 0 {
		if err := private.ReplaceUnsynced(d.path(".gitignore"), []byte("*\n")); err != nil {
			unlock()
			return nil, err
		}
	}
	return unlock, nil
}

func (d Folder) names() []string {
	if !d.isReal() {
		return nil
	}
	dir, err := os.Open(d.Path())
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(0)
	return names
}
