package private

import (
	"errors"
	"io/fs"
	"os"
	"strings"
)

// Log is an append-only file of lines that many processes share. Once it has
// passed Limit bytes it becomes the older half, and the former one is dropped.
type Log struct {
	Path  string
	Limit int64
}

// Older is the path of the older half.
func (l Log) Older() string { return l.Path + ".old" }

// Append adds a line, given without its newline, in a single write.
func (l Log) Append(line []byte) error {
	file, info, err := Create(l.Path, os.O_APPEND)
	if err != nil {
		return err
	}
	_, err = file.Write(append(line, '\n'))
	if err = errors.Join(err, file.Close()); err != nil || info.Size() < l.Limit {
		return err
	}
	return l.rotate()
}

func (l Log) rotate() error {
	unlock, err := Lock(l.Path + ".lock")
	if err != nil {
		return err
	}
	defer unlock()
	if info, err := os.Lstat(l.Path); err == nil && info.Size() >= l.Limit {
		return os.Rename(l.Path, l.Older())
	}
	return nil // Another process was first.
}

// Read returns both halves, oldest line first. A missing log is empty.
func (l Log) Read() (string, error) {
	var halves []string
	for _, path := range []string{l.Older(), l.Path} {
		text, err := Read(path, 16*l.Limit)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
		halves = append(halves, text)
	}
	return strings.Join(halves, ""), nil
}
