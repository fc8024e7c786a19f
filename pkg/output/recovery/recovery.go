// Package recovery keeps private copies of full output, so that whatever the
// filter drops can be read again.
package recovery

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"hookctl/internal/private"
)

const (
	// Prefix starts the name of every file that we save.
	Prefix = "hk-"
	// MovedPrefix starts the name of a file with text that a compaction moved out of a
	// conversation. We never prune those: they go when the client deletes the conversation.
	MovedPrefix = Prefix + "moved-"

	resultsFolder = "tool-results"
)

// Store is a folder of saved outputs.
type Store struct {
	Dir string
	// shared marks a folder whose parent everyone can write to.
	shared bool
}

// ForConversation is the folder that Claude Code lets the model read with no
// prompt. With no transcript it is the temp store.
func ForConversation(transcriptPath string) Store {
	stem, ok := strings.CutSuffix(transcriptPath, ".jsonl")
	if !ok || !filepath.IsAbs(stem) {
		return Temp()
	}
	return Store{Dir: filepath.Join(stem, resultsFolder)}
}

// Temp is the user's private folder under the system temp folder.
func Temp() Store {
	return Store{Dir: filepath.Join(os.TempDir(), "hookctl-"+strconv.Itoa(os.Getuid())), shared: true}
}

// Path is where Save puts this output. The name follows from the content, so
// the same output gets the same footer. Digits cost fewer tokens than hex.
func (s Store) Path(output string) string {
	const chunk = 32 << 10
	hash := fnv.New64a()
	for rest := output; rest != ""; rest = rest[min(chunk, len(rest)):] {
		_, _ = io.WriteString(hash, rest[:min(chunk, len(rest))])
	}
	return filepath.Join(s.Dir, fmt.Sprintf("%s%09d.txt", Prefix, hash.Sum64()%1e9))
}

// Save writes the output to the file that Path named.
func (s Store) Save(path, output string) error {
	if err := s.prepare(); err != nil {
		return err
	}
	draft, err := os.CreateTemp(s.Dir, Prefix+"draft-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(output)
	if err = errors.Join(err, draft.Close()); err != nil {
		return err
	}
	// An earlier footer may point at this name: never put other text there.
	if old, err := private.Read(path, int64(len(output))); !errors.Is(err, fs.ErrNotExist) && old != output {
		return fmt.Errorf("%s already holds other text", path)
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	s.prune()
	return nil
}

// Create opens a new file for an output that is too large to hold in memory.
func (s Store) Create() (*os.File, error) {
	if err := s.prepare(); err != nil {
		return nil, err
	}
	s.prune()
	return os.CreateTemp(s.Dir, Prefix+"*.txt")
}

func (s Store) prepare() error {
	if !s.shared {
		return errors.Join(private.Dir(filepath.Dir(s.Dir)), private.Dir(s.Dir))
	}
	if err := private.Dir(s.Dir); err != nil {
		return err
	}
	info, err := os.Lstat(s.Dir)
	if err == nil && !private.Owned(info) {
		return fmt.Errorf("%s belongs to another user", s.Dir)
	}
	return err
}
