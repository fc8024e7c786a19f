package memory

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hookctl/internal/private"
	"hookctl/internal/prose"
)

const (
	extension   = ".md"
	maxFileSize = 16 << 20
	maxNoteSize = 2000
)

// File is the memory file of one conversation or subagent.
type File struct {
	folder Folder
	name   string
}

// File names a conversation's file. It refuses an id that is not a plain name.
func (d Folder) File(sessionID string) (File, error) {
	return File{d, sessionID}, checkID(sessionID)
}

func (f File) ofSubagent(agentID string) (File, error) {
	return File{f.folder, f.name + ".agent-" + agentID}, checkID(agentID)
}

func checkID(id string) error {
	odd := strings.ContainsFunc(id, func(r rune) bool {
		return r != '-' && r != '_' && r != '@' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
	if odd || len(id) > 100 || !filepath.IsLocal(id) {
		return fmt.Errorf("%.60q is not a valid id: expected letters, digits and hyphens", id)
	}
	return nil
}

// Path is where the file is, or will be.
func (f File) Path() string { return f.folder.path(f.name + extension) }

// Exists reports a real file in a real folder.
func (f File) Exists() bool {
	info, err := os.Lstat(f.Path())
	return err == nil && info.Mode().IsRegular() && f.folder.isReal()
}

// readMemory follows no symlink, which could bring any file into the agent's context.
func readMemory(path string) (string, error) {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a regular file", path)
	}
	return private.Read(path, maxFileSize)
}

// stored is a memory file as it was found. A missing one has no text.
type stored struct {
	text string
	layout
}

func load(path string) (s stored, err error) {
	if s.text, err = readMemory(path); errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	if s.layout, err = parseLayout(s.text); err != nil {
		return s, fmt.Errorf("%s: %w", path, err)
	}
	if !isOurs(s.text) {
		s.preferences = withoutLines(s.preferences, smartCompactPlaceholders...)
	}
	return s, nil
}

// update rewrites the file under the folder's lock. Until it is first built from
// a transcript, its preferences take in those of the conversation's other files.
func (f File) update(relatives []File, rewrite func(old stored) (text string, hasPreferences bool)) error {
	unlock, err := f.folder.lock()
	if err != nil {
		return err
	}
	defer unlock()
	old, err := load(f.Path())
	if err != nil {
		return err // Writing now could lose preferences.
	}
	// The other files are only read, so one that cannot be read loses nothing.
	if !isOurs(old.text) {
		if name := f.smartCompactFile(); name != "" {
			peer, _ := load(f.folder.path(name))
			old.preferences = merged(old.preferences, peer.preferences)
		}
	}
	for _, relative := range relatives {
		if !strings.Contains(old.before, "\n"+sourceLead) && relative.Exists() {
			other, _ := load(relative.Path())
			old.preferences = merged(old.preferences, other.preferences)
		}
	}
	switch text, hasPreferences := rewrite(old); {
	case text == old.text:
		return os.Chtimes(f.Path(), time.Time{}, time.Now())
	case hasPreferences:
		return private.Replace(f.Path(), []byte(text))
	default:
		return private.ReplaceUnsynced(f.Path(), []byte(text)) // The transcript can give all of it again.
	}
}

// relatives are its namesake where the conversation began, which may have been
// another folder, and the file of the one that it was forked from.
func (f File) relatives(m *Memory) (files []File) {
	if filepath.IsAbs(m.Folder) && m.Folder != f.folder.Project {
		files = append(files, File{In(m.Folder), f.name})
	}
	if last := len(m.Ancestors) - 1; last >= 0 {
		files = append(files, File{f.folder, m.Ancestors[last].Session()})
	}
	return files
}

// Remember adds a note to the preferences, on one line and without secrets, and
// returns it as it was stored. A repeated note moves to the end, as the newest.
func (f File) Remember(note string) (string, error) {
	note, _ = prose.CutBullet(cleanLine(note))
	switch {
	case note == "":
		return "", errors.New("the note is empty")
	case len(note) > maxNoteSize:
		return "", fmt.Errorf("the note has %d bytes, and the limit is %d: keep it to a sentence or two", len(note), maxNoteSize)
	}
	return note, f.update(nil, func(old stored) (string, bool) {
		preferences := withLines(withoutLines(old.preferences, "- "+note), "- "+note+"\n")
		if !isOurs(old.text) || !old.hasHeading {
			return (&Memory{Preferences: preferences}).Document(), true
		}
		return endParagraph(strings.TrimSuffix(old.before, "\n")+"\n"+preferences) + old.after, true
	})
}
