// Package ledger is the append-only record of what the filter and compaction
// saved, and of what reading it back cost. It holds no arguments and no output.
package ledger

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"hookctl/internal/private"
)

const (
	// HalfSize bounds each of the ledger's two files: some 60,000 lines.
	HalfSize = 8 << 20
	// recentSize is the most that a hook ever reads: some 1,000 lines.
	recentSize = 128 << 10
)

// Ledger is the record in one state folder.
type Ledger struct{ log, compactions private.Log }

// In is the ledger of a state folder.
func In(stateDir string) Ledger {
	return Ledger{
		log:         private.Log{Path: filepath.Join(stateDir, "ledger.tsv"), Limit: HalfSize},
		compactions: private.Log{Path: filepath.Join(stateDir, "compactions.jsonl"), Limit: compactionsHalfSize},
	}
}

// Path is the file that receives new lines.
func (l Ledger) Path() string { return l.log.Path }

// Append adds an entry. Many processes may do so at once.
func (l Ledger) Append(entry Entry) error {
	if err := private.Dir(filepath.Dir(l.log.Path)); err != nil {
		return err
	}
	return l.log.Append([]byte(entry.line()))
}

// Recent yields the last entries, newest first, at a cost that does not grow
// with the ledger. It passes over lines that do not hold the given name.
func (l Ledger) Recent(name string) iter.Seq[Entry] {
	wanted := []byte(Name(name))
	return func(yield func(Entry) bool) {
		room := recentSize
		for _, path := range []string{l.log.Path, l.log.Older()} {
			text := tail(path, room)
			for room -= len(text); len(text) > 0; {
				start := bytes.LastIndexByte(text[:len(text)-1], '\n') + 1
				if line := text[start:]; bytes.Contains(line, wanted) {
					if entry, ok := parse(string(line)); ok && !yield(entry) {
						return
					}
				}
				text = text[:start]
			}
		}
	}
}

// Reset deletes the ledger.
func (l Ledger) Reset() error {
	for _, path := range []string{l.log.Older(), l.log.Path, l.compactions.Older(), l.compactions.Path} {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// tail is the end of a file, or nothing if it cannot be read.
func tail(path string, size int) []byte {
	file, info, err := private.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	text := make([]byte, min(int64(size), info.Size()))
	if _, err := io.ReadFull(io.NewSectionReader(file, info.Size()-int64(len(text)), info.Size()), text); err != nil {
		return nil
	}
	return text
}
