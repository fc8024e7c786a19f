package store

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"hookctl/internal/private"
	"hookctl/internal/strs"
)

// Entry describes a memory file that we wrote.
type Entry struct {
	// Session is the file's name: a session id, with ".agent-ID" for a subagent.
	Session     string    `json:"session"`
	Path        string    `json:"path"`
	Updated     time.Time `json:"updated"`
	Size        int64     `json:"size"`
	Preferences int       `json:"preferences"`
	// Request is the start of the current request.
	Request string `json:"request"`
	File    File   `json:"-"`
}

// List returns our files whose names have a prefix, in no order.
func (d Folder) List(prefix string) (entries []Entry) {
	for _, name := range d.names() {
		session, isMarkdown := strings.CutSuffix(name, extension)
		if !isMarkdown || !strings.HasPrefix(name, prefix) || !d.owns(name) {
			continue
		}
		file := d.File(session)
		info, missing := os.Lstat(file.Path())
		if contents, err := file.Read(); missing == nil && err == nil {
			entries = append(entries,
				Entry{session, file.Path(), info.ModTime(), info.Size(), len(contents.Notes), contents.Request, file})
		}
	}
	return entries
}

// owns tells our files from those of people and of claude-smart-compact, which uses the same names.
func (d Folder) owns(name string) bool {
	switch {
	case strings.HasSuffix(name, extension):
		hasData := private.Exists(d.File(strings.TrimSuffix(name, extension)).dataPath())
		return hasData || startsWith(d.path(name), markPrefix, bom+markPrefix)
	case strings.Contains(name, traceExtension):
		return strings.HasSuffix(name, ".lock") || startsWith(d.path(name), traceStart)
	}
	return strs.HasSuffix(name, dataExtension, private.DraftSuffix) || strings.Contains(name, copyInfix)
}

func startsWith(path string, prefixes ...string) bool {
	file, _, err := private.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, len(bom+markPrefix))
	size, _ := io.ReadFull(file, start)
	return strs.HasPrefix(string(start[:size]), prefixes...)
}

// among picks this memory's own files from the names in its folder.
func (f File) among(names []string) (own []string) {
	for _, name := range names {
		rest, ok := strings.CutPrefix(name, f.name)
		if ok && strs.HasPrefix(rest, extension, dataExtension, traceExtension, copyInfix) && f.folder.owns(name) {
			own = append(own, name)
		}
	}
	return own
}

func (f File) removeAll(names []string) (err error) {
	for _, name := range f.among(names) {
		if failed := os.Remove(f.folder.path(name)); !errors.Is(failed, os.ErrNotExist) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

// ErrHasPreferences reports a file that was kept for its preferences.
var ErrHasPreferences = errors.New("it holds preferences")

// Remove deletes a memory with its data, trace and copies. One with preferences needs force.
func (f File) Remove(force bool) error {
	unlock, err := f.folder.lock()
	if err != nil {
		return err
	}
	defer unlock()
	if contents, err := f.Read(); err != nil {
		return err
	} else if len(contents.Notes) > 0 && !force {
		return ErrHasPreferences
	}
	return f.removeAll(f.folder.names())
}

// Everything lists all that we stored in the folder: the folder itself, or our files if it holds others' too.
func (d Folder) Everything() (paths []string) {
	shared := false
	for _, name := range d.names() {
		if d.owns(name) {
			paths = append(paths, d.path(name))
		} else if !d.isHousekeeping(name) {
			shared = true
		}
	}
	if isOurs := len(paths) > 0 || slices.Contains(d.names(), lockName); isOurs && !shared {
		return []string{d.Path()}
	}
	return paths
}
