package recovery

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hookctl/internal/private"
)

const (
	maxAge        = 7 * 24 * time.Hour
	maxTotalSize  = 512 << 20
	pruneInterval = time.Hour
	pruneStamp    = ".hk-pruned"
)

// Patterns match all that we put into a store, given a pattern for its folder that is empty or ends in a slash.
func Patterns(dir string) []string { return []string{dir + Prefix + "*", dir + pruneStamp} }

// prune removes our old files, and the oldest ones past the size limit. A
// stamp keeps the listing of a large folder off all but one call an hour.
func (s Store) prune() {
	stamp := filepath.Join(s.Dir, pruneStamp)
	if info, err := os.Lstat(stamp); err == nil && time.Since(info.ModTime()) < pruneInterval {
		return
	}
	_ = os.Remove(stamp)
	_ = private.Mark(stamp, 0)
	var total int64
	for _, info := range s.newestFirst() {
		if total += info.Size(); total > maxTotalSize || time.Since(info.ModTime()) > maxAge {
			_ = os.Remove(filepath.Join(s.Dir, info.Name()))
		}
	}
}

func (s Store) newestFirst() []fs.FileInfo {
	entries, _ := os.ReadDir(s.Dir)
	var ours []fs.FileInfo
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), Prefix) || strings.HasPrefix(entry.Name(), MovedPrefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			ours = append(ours, info)
		}
	}
	slices.SortFunc(ours, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return ours
}
