package edit

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"hookctl/internal/private"
)

// errRaced means that someone else wrote the file during our edit. Their content is in place, and ours is not.
var errRaced = errors.New("another program keeps writing to the file")

// write carries out a change, provided that the file still holds change.Before. The agent takes no part in our lock,
// and may write at any moment, above all while we wait for the disk.
func write(change Change) error {
	path := followLinks(change.Path)
	draft := private.DraftOf(path)
	if change.After.Exists {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := private.WriteDraft(path, []byte(change.After.Text)); err != nil {
			return err
		}
	}
	defer os.Remove(draft)
	if !holds(path, change.Before) {
		return errRaced
	}
	return swap(path, draft, change)
}

// swap closes the gap that is left after the last look at the file. It keeps hold of what it displaces, and puts
// that back if it is not what was backed up.
func swap(path, draft string, change Change) error {
	switch {
	case !change.After.Exists:
		if err := os.Rename(path, draft); err != nil || holds(draft, change.Before) {
			return err
		}
		if err := create(draft, path); err != nil {
			return err
		}
		return errRaced
	case !change.Before.Exists:
		return create(draft, path)
	case exchange(draft, path) != nil:
		return atomic.ReplaceFile(draft, path) // Windows and some file systems cannot exchange files.
	case holds(draft, change.Before):
		return nil
	}
	if err := exchange(draft, path); err != nil {
		return err
	}
	return errRaced
}

// create puts the draft at a path where there must be no file.
func create(draft, path string) error {
	err := os.Link(draft, path)
	switch {
	case errors.Is(err, fs.ErrExist):
		return errRaced
	case err != nil:
		return os.Rename(draft, path) // Some file systems have no hard links.
	}
	return nil
}

func holds(path string, content Content) bool {
	now, err := Read(path)
	return err == nil && now == content
}

// followLinks finds the file behind symlinks, even if it does not exist yet.
func followLinks(path string) string {
	const maxLinks = 40
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.EvalSymlinks(filepath.Dir(path))
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return path
}
