// Package usage records the tokens that back ends report to the proxy. A
// record holds names and counts, never a body or a credential.
package usage

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	json "github.com/goccy/go-json"

	"hookctl/internal/private"
	"hookctl/pkg/proxy/wire"
)

const version = 1

// Path is the way that a request took.
type Path struct {
	Route   string `json:"route"`
	Backend string `json:"backend"`
	Model   string `json:"model"`
}

// Total sums the requests that took one path.
type Total struct {
	Path
	Requests int `json:"requests"`
	wire.Tokens
}

type record struct {
	Version int   `json:"v"`
	Time    int64 `json:"time"`
	Path
	wire.Tokens
}

func file(stateDir string) private.Log {
	return private.Log{Path: filepath.Join(stateDir, "proxy-usage.jsonl"), Limit: 4 << 20}
}

// Record appends one reply's tokens.
func Record(stateDir string, path Path, tokens wire.Tokens) error {
	// The model's name comes from the back end, and ends up on a terminal.
	path.Model = fmt.Sprintf("%.100s", strings.Map(printable, path.Model))
	line, err := json.Marshal(record{version, time.Now().Unix(), path, tokens})
	if err = errors.Join(err, private.Dir(stateDir)); err != nil {
		return err
	}
	return file(stateDir).Append(line)
}

func printable(r rune) rune {
	if r < ' ' || r > '~' {
		return '?'
	}
	return r
}

// Since sums the records from start on, sorted by route. It skips damaged lines.
func Since(stateDir string, start time.Time) ([]Total, error) {
	text, err := file(stateDir).Read()
	totals, places := []Total{}, map[Path]int{}
	for line := range strings.Lines(text) {
		var r record
		if json.Unmarshal([]byte(line), &r) != nil || r.Version != version || r.Time < start.Unix() {
			continue
		}
		if _, seen := places[r.Path]; !seen {
			places[r.Path], totals = len(totals), append(totals, Total{Path: r.Path})
		}
		total := &totals[places[r.Path]]
		total.Requests++
		total.Input += r.Input
		total.Output += r.Output
		total.CacheRead += r.CacheRead
		total.CacheWrite += r.CacheWrite
	}
	slices.SortStableFunc(totals, func(a, b Total) int {
		return cmp.Or(cmp.Compare(a.Route, b.Route), cmp.Compare(a.Model, b.Model))
	})
	return totals, err
}

// Reset forgets all records.
func Reset(stateDir string) error {
	for _, path := range []string{file(stateDir).Older(), file(stateDir).Path} {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
