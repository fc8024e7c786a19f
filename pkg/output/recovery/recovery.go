// Package recovery keeps private copies of full output, so that whatever the
// filter drops can be read again.
package recovery

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"hookctl/internal/private"
)

// Store is a folder of saved outputs. The zero Store has none, and saves nothing.
type Store struct {
	Dir string
	// shared marks a folder whose parent everyone can write to.
	shared bool
}

// ForConversation is the folder that Claude Code lets the model read with no
// prompt. With no transcript it is the zero Store.
func ForConversation(transcriptPath string) Store {
	stem, ok := strings.CutSuffix(transcriptPath, ".jsonl")
	if !ok || !filepath.IsAbs(stem) {
		return Store{}
	}
	return Store{Dir: filepath.Join(stem, resultsFolder)}
}

// Temp is the user's private folder inside the system's folder for temporary files.
func Temp(systemTemp string) Store {
	if systemTemp == "" {
		return Store{}
	}
	return Store{Dir: filepath.Join(systemTemp, "hookctl-"+strconv.Itoa(os.Getuid())), shared: true}
}

// Path is where Save puts this output.
func (s Store) Path(output string) string { return filepath.Join(s.Dir, nameOf(output)) }

// Save writes the output to the file that Path named.
func (s Store) Save(path, output string) error {
	if err := s.prepare(); err != nil {
		return err
	}
	// An earlier footer may point at this name: never put other text there.
	switch old, err := private.Read(path, int64(len(output))); {
	case err == nil && old == output:
		return os.Chtimes(path, time.Time{}, time.Now()) // Pruning counts from the newest footer.
	case !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s already holds other text", path)
	}
	draft, err := os.CreateTemp(s.Dir, Prefix+"draft-")
	if err != nil {
		return err
	}
	_, err = draft.WriteString(output)
	if err = errors.Join(err, draft.Close()); err == nil {
		err = atomic.ReplaceFile(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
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
	return os.CreateTemp(s.Dir, Prefix+"*"+Extension)
}

// First reports whether this is the first time that the store is asked about an occasion.
func (s Store) First(occasion string) bool {
	if s.prepare() != nil {
		return false
	}
	return private.Mark(filepath.Join(s.Dir, Prefix+filepath.Base(occasion)), os.O_EXCL) == nil
}

func (s Store) prepare() error {
	if s.Dir == "" {
		return errors.New("there is no folder to save in")
	}
	if !s.shared {
		return cmp.Or(private.Dir(filepath.Dir(s.Dir)), private.Dir(s.Dir))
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
