package private

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

const lockPatience = 8 * time.Second

// DraftSuffix ends the name of a file that Replace has not swapped in yet.
const DraftSuffix = ".hookctl-draft"

// DraftOf is where new content for a path is written before it is swapped in.
func DraftOf(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+DraftSuffix)
}

// Lock takes the lock file at path and returns the function that releases it.
// The system releases it too when the process dies.
func Lock(path string) (unlock func(), err error) {
	lock := flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR|noFollow|nonBlock))
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// Replace swaps in new content, so that a reader or a crash meets the old file
// or the new one. An existing file keeps its mode and owner.
//
// The caller holds a lock. That lets the draft have a fixed name, so a killed
// run leaves at most one, which the next run takes over. That and the owner are
// why we write the draft ourselves, and leave only the swap to package atomic.
func Replace(path string, content []byte) error { return replace(path, content, (*os.File).Sync) }

// ReplaceUnsynced is Replace without the wait for the disk, for content that
// can be made again: a power cut may leave the file empty.
func ReplaceUnsynced(path string, content []byte) error {
	return replace(path, content, func(*os.File) error { return nil })
}

// WriteDraft is the first half of Replace, for a caller that swaps DraftOf(path) in by itself.
func WriteDraft(path string, content []byte) error { return writeDraft(path, content, (*os.File).Sync) }

func replace(path string, content []byte, sync func(*os.File) error) error {
	if err := writeDraft(path, content, sync); err != nil {
		return err
	}
	err := atomic.ReplaceFile(DraftOf(path), path)
	if err != nil {
		_ = os.Remove(DraftOf(path))
	}
	return err
}

func writeDraft(path string, content []byte, sync func(*os.File) error) error {
	draft := DraftOf(path)
	_ = os.Remove(draft)
	file, _, err := Create(draft, os.O_EXCL)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, inherit(file, path), sync(file), file.Close()); err != nil {
		_ = os.Remove(draft)
	}
	return err
}

func inherit(file *os.File, path string) error {
	old, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", path)
	}
	return errors.Join(keepOwner(file, old), file.Chmod(old.Mode().Perm()))
}
