package edit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"hookctl/internal/private"
)

const (
	maxFileSize = 8 << 20
	// maxAttempts is well below keptBackups, since each attempt makes one.
	maxAttempts = 5
)

// Content is what a file holds. The zero Content is no file.
type Content struct {
	Text   string
	Exists bool
}

// FileWith is the content of a file that holds this text.
func FileWith(text string) Content { return Content{text, true} }

// Read returns the content of the file at path.
func Read(path string) (Content, error) {
	text, err := private.Read(path, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return Content{}, nil
	}
	return FileWith(text), err
}

// Change is an edit of one file.
type Change struct {
	Path          string
	Before, After Content
	// Backup is the copy of Before, if one was made.
	Backup string
}

// Changed reports whether the edit makes a difference.
func (c Change) Changed() bool { return c.Before != c.After }

// Deletes reports whether the edit takes the file away.
func (c Change) Deletes() bool { return c.Before.Exists && !c.After.Exists }

// Editor changes users' files.
type Editor struct {
	// StateDir holds the lock and the backups.
	StateDir string
	// DryRun works out each change and writes nothing.
	DryRun bool
}

// Edit replaces the file's content with what edit makes of it. It may call edit
// more than once: the agent takes no part in our lock, so if it writes the file
// in the meantime the edit starts again.
func (e Editor) Edit(path string, edit func(Content) (Content, error)) (Change, error) {
	change, err := plan(path, edit)
	if err != nil || !change.Changed() || e.DryRun {
		return change, err
	}
	unlock, err := e.Lock()
	if err != nil {
		return change, err
	}
	defer unlock()
	for range maxAttempts {
		if change, err = plan(path, edit); err != nil || !change.Changed() {
			return change, err
		}
		if change.Backup, err = e.backUp(path, change.Before); err != nil {
			return change, fmt.Errorf("cannot keep a backup of %s: %w", path, err)
		}
		if err := write(change); !errors.Is(err, errRaced) {
			return change, err
		}
	}
	return change, fmt.Errorf("%s was not changed: %w", path, errRaced)
}

// Lock keeps other runs of hookctl from writing until unlock is called.
func (e Editor) Lock() (unlock func(), err error) {
	if err := private.Dir(e.StateDir); err != nil {
		return nil, fmt.Errorf("cannot use the folder for backups: %w", err)
	}
	return private.Lock(filepath.Join(e.StateDir, "settings.lock"))
}

func plan(path string, edit func(Content) (Content, error)) (change Change, err error) {
	change.Path = path
	if change.Before, err = Read(path); err != nil {
		return change, err
	}
	if change.After, err = edit(change.Before); err != nil || !change.Changed() || !change.Before.Exists {
		return change, err
	}
	return change, checkWritable(path)
}

// checkWritable is needed because a rename would replace a read-only file.
func checkWritable(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode()&0o200 == 0 {
		return fmt.Errorf("%s is read-only (mode %04o)", path, info.Mode().Perm())
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return fmt.Errorf("%s is read-only: %w", path, errors.Unwrap(err))
	}
	return file.Close()
}
