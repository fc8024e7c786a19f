// Package private reads and writes the suite's own files. They hold command
// output and the user's words, so folders are 0700 and files 0600 from their
// creation, and nothing is written through a symlink. Nothing here waits on a
// named pipe, because a hook that hangs stalls the agent.
package private

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unsafe"

	"hookctl/internal/pages"
)

// FileMode is the mode of every file that we create.
const FileMode = 0o600

// ErrTooLarge reports a file past the limit that its reader states.
var ErrTooLarge = errors.New("too large")

// Dir makes sure that path is a real folder, not a symlink to one.
func Dir(path string) error {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return os.MkdirAll(path, 0o700)
	}
	if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a symlink or a file, not a folder", path)
	}
	return err
}

// Open opens a regular file for reading.
func Open(path string) (*os.File, fs.FileInfo, error) {
	return openRegular(path, os.O_RDONLY)
}

// Create opens a regular file for writing, with the given extra os.O_ flags.
func Create(path string, flags int) (*os.File, fs.FileInfo, error) {
	return openRegular(path, os.O_WRONLY|os.O_CREATE|noFollow|flags)
}

// Mark is Create for a file whose presence is all that counts. It writes nothing.
func Mark(path string, flags int) error {
	file, _, err := Create(path, flags)
	if err != nil {
		return err
	}
	return file.Close()
}

func openRegular(path string, flags int) (*os.File, fs.FileInfo, error) {
	file, err := os.OpenFile(path, flags|nonBlock, FileMode)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file", path)
	}
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	return file, info, nil
}

// Read returns the text of a regular file of at most limit bytes.
func Read(path string, limit int64) (string, error) {
	file, info, err := Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if info.Size() > limit {
		return "", fmt.Errorf("%s is %w: %d bytes, and the limit is %d", path, ErrTooLarge, info.Size(), limit)
	}
	text := make([]byte, info.Size())
	pages.PreferHuge(text)
	size, err := io.ReadFull(file, text)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil // The file has shrunk meanwhile.
	}
	return unsafe.String(unsafe.SliceData(text), size), err // Nothing else holds the bytes, so they need no copy.
}

// Exists reports whether a path leads to anything.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
