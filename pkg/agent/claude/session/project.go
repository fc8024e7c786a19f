// Package session ties the memory to Claude Code: it finds the files of a project
// and of a conversation, and builds a conversation's memory from its transcript.
package session

import (
	"fmt"
	"path/filepath"
	"slices"

	json "github.com/goccy/go-json"

	"hookctl/internal/private"
	"hookctl/internal/project"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/config"
	"hookctl/pkg/memory/store"
)

// Project is a folder in which conversations start.
type Project struct {
	Dir string
	// Transcripts is the client's folder for those conversations.
	Transcripts string
	Paths       config.Paths
	Settings    config.Memory
	// BadConfig is why the settings are not the user's own, if they are not.
	BadConfig error
}

// NewProject reads the settings for a project.
func NewProject(paths config.Paths, dir, transcripts string) Project {
	conf, err := paths.Load()
	return Project{dir, transcripts, paths, conf.Memory, err}
}

// Locate finds the project of a typed command, where no event names it. The session id may be empty.
func Locate(paths config.Paths, sessionID string) Project {
	// The agent may have gone anywhere, but its transcript knows where it began.
	path := transcript.Find(paths.Claude.Dir, sessionID)
	dir := paths.Claude.Project
	if !filepath.IsAbs(dir) {
		dir = transcript.StartFolder(path)
	}
	if !filepath.IsAbs(dir) || !private.Exists(dir) {
		dir = project.Root(paths.Work, paths.Home)
	}
	if path == "" {
		return NewProject(paths, dir, transcript.Folder(paths.Claude.Dir, dir))
	}
	return NewProject(paths, dir, filepath.Dir(path))
}

// On reports whether the memory is switched on here.
func (p Project) On() bool { return p.Settings.On(p.Dir) }

// Folder is where the settings have the memory files.
func (p Project) Folder() store.Folder {
	chosen, _ := p.folders()
	return chosen
}

func (p Project) folders() (chosen, other store.Folder) {
	if p.Settings.InProject() {
		return store.In(p.Dir), store.Beside(p.Transcripts)
	}
	return store.Beside(p.Transcripts), store.In(p.Dir)
}

// Notes are those of the project's repository.
func (p Project) Notes() store.ProjectNotes {
	return store.NotesOf(p.Paths.State, project.Repository(p.Dir, p.Paths.Home))
}

// Prune removes old memory files from both places. Under a bad config, which may ask for longer, it removes none.
func (p Project) Prune() {
	if p.BadConfig != nil {
		return
	}
	days := uint16(config.DefaultKeepDays)
	if p.Settings.KeepDays != nil {
		days = *p.Settings.KeepDays
	}
	chosen, other := p.folders()
	chosen.Prune(days)
	other.Prune(days)
}

// List returns the memory files whose names have a prefix, newest first. They include those
// of conversations that started in a subfolder, and those that are not yet in the chosen place.
func (p Project) List(prefix string) []store.Entry {
	folders := []store.Folder{store.Beside(p.Transcripts), store.In(p.Dir)}
	for _, transcripts := range transcript.RepositoryFolders(p.Paths.Claude.Dir, p.Dir, p.Paths.Home) {
		started := transcript.ProjectOf(transcripts)
		if transcripts != p.Transcripts && started != "" && project.Root(started, p.Paths.Home) == p.Dir {
			folders = append(folders, store.Beside(transcripts))
		}
	}
	entries := []store.Entry{}
	for _, folder := range folders {
		entries = append(entries, folder.List(prefix)...)
	}
	slices.SortFunc(entries, func(a, b store.Entry) int { return b.Updated.Compare(a.Updated) })
	return entries
}

// FullID completes the start of a conversation's id. One that starts no known id is taken as it is.
func (p Project) FullID(id string) (string, error) {
	const uuidSize = 36
	if _, err := store.Name(id, ""); err != nil || len(id) >= uuidSize || p.Folder().File(id).Exists() {
		return id, err
	}
	known := transcript.Sessions(p.Paths.Claude.Dir, id)
	for _, entry := range p.List(id) {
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

// Everything lists each file and folder in which the memory has stored something, in all projects.
func Everything(paths config.Paths) (stored []string) {
	projects := append(knownProjects(paths), project.Root(paths.Work, paths.Home))
	for _, transcripts := range transcript.AllFolders(paths.Claude.Dir) {
		stored = append(stored, store.Beside(transcripts).Everything()...)
		projects = append(projects, transcript.ProjectOf(transcripts))
	}
	for _, dir := range projects {
		stored = append(stored, store.In(dir).Everything()...)
	}
	starts := startsLog(paths)
	for _, path := range []string{store.NotesFolder(paths.State), starts.Path, starts.Older()} {
		if private.Exists(path) {
			stored = append(stored, path)
		}
	}
	slices.Sort(stored)
	return slices.Compact(stored)
}

// knownProjects are those in the client's own list, which outlasts their transcripts.
func knownProjects(paths config.Paths) (dirs []string) {
	const maxSize = 64 << 20
	for _, dir := range []string{paths.Home, paths.Claude.Dir} {
		var state struct {
			Projects map[string]struct{} `json:"projects"`
		}
		text, _ := private.Read(filepath.Join(dir, ".claude.json"), maxSize)
		_ = json.Unmarshal([]byte(text), &state) // A missing or broken list names no project.
		for dir := range state.Projects {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
