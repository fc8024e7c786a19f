package route

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	json "github.com/goccy/go-json"

	"hookctl/internal/private"
)

const (
	pinVersion = 1
	// Every pin is padded to one size, so a single write replaces it whole.
	pinSize    = 256
	pinLife    = 30 * 24 * time.Hour
	maxPins    = 5000
	pruneEvery = 500 // writes
)

// pin is what has been settled for one thread: the main one, or a subagent.
type pin struct {
	Version int    `json:"v"`
	Route   string `json:"route,omitempty"`
	Tier    Tier   `json:"tier,omitempty"`
	// Plan is the mode at the last request, which may be ahead of the route.
	Plan bool `json:"plan,omitempty"`
	// Down is set when the route failed and the default took over.
	Down bool `json:"down,omitempty"`
	// Checked is set from a request for auto mode's check until a prompt that asks for none.
	Checked bool   `json:"checked,omitempty"`
	Terse   bool   `json:"terse,omitempty"`
	Opening string `json:"opening,omitempty"`
	// Day makes a pin in use change daily, so that pruning spares it.
	Day int64 `json:"day"`
}

// pins keeps a small file for each thread, which all running proxies share.
type pins struct {
	dir string

	mu      sync.Mutex
	unsaved map[string]pin // what a full or read-only disk refused
	writes  int
}

// digest makes a file name from what a client sent. The text cannot be read back from it.
func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:12])
}

func (p *pins) get(key string) (pin, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	found, ok := p.unsaved[key]
	if ok {
		return found, true
	}
	text, err := private.Read(filepath.Join(p.dir, key), pinSize)
	if err != nil || json.Unmarshal([]byte(text), &found) != nil || found.Version != pinVersion {
		return pin{}, false
	}
	return found, true
}

func (p *pins) put(key string, value pin) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.unsaved, key)
	if err := p.write(key, value); err != nil {
		if len(p.unsaved) < maxPins {
			p.unsaved[key] = value
		}
		return fmt.Errorf("a route will not survive a restart: %w", err)
	}
	if p.writes++; p.writes%pruneEvery == 1 {
		go p.prune()
	}
	return nil
}

func (p *pins) write(key string, value pin) error {
	record, err := json.Marshal(value)
	if err = errors.Join(err, private.Dir(p.dir)); err != nil {
		return err
	}
	file, _, err := private.Create(filepath.Join(p.dir, key), 0)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, "%-*s\n", pinSize-1, record)
	return errors.Join(err, file.Close())
}

// prune is best effort: what it misses, the next one finds.
func (p *pins) prune() {
	entries, _ := os.ReadDir(p.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, file := range files {
		if i >= maxPins || time.Since(file.ModTime()) > pinLife {
			_ = os.Remove(filepath.Join(p.dir, file.Name()))
		}
	}
}
