// Package errlog keeps the errors of hooks, which must not print them.
package errlog

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"hookctl/internal/private"
)

const maxMessage = 400

// Entry is one error of one hook.
type Entry struct {
	Time    time.Time `json:"time"`
	Hook    string    `json:"hook"`
	Message string    `json:"message"`
}

// File is the log in a state folder.
func File(stateDir string) private.Log {
	return private.Log{Path: filepath.Join(stateDir, "errors.log"), Limit: 64 << 10}
}

// Record appends an error. If even that fails there is nobody left to tell.
func Record(stateDir, hook string, cause error) {
	if private.Dir(stateDir) != nil {
		return
	}
	message := strings.Join(strings.Fields(cause.Error()), " ")
	now := time.Now().UTC().Format(time.RFC3339)
	_ = File(stateDir).Append(fmt.Appendf(nil, "%s\t%s\t%.*s", now, hook, maxMessage, message))
}

// Since returns the errors from start on, oldest first.
func Since(stateDir string, start time.Time) ([]Entry, error) {
	text, err := File(stateDir).Read()
	entries := []Entry{}
	for line := range strings.Lines(text) {
		fields := strings.SplitN(strings.TrimSpace(line), "\t", 3)
		if when, err := time.Parse(time.RFC3339, fields[0]); err == nil && len(fields) == 3 && !when.Before(start) {
			entries = append(entries, Entry{when, fields[1], fields[2]})
		}
	}
	return entries, err
}
