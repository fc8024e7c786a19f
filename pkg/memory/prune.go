package memory

import (
	"os"
	"strings"
	"time"

	"hookctl/internal/private"
)

const (
	day = 24 * time.Hour
	// A folder with more files than this is gone through once a day.
	smallFolder = 64
	// pruneTime bounds one pass. The next compaction goes on with the rest.
	pruneTime = 2 * time.Second
)

// prune removes our old files, except those with preferences. Zero days is for ever.
func (d Folder) prune(days uint16) {
	stamp := d.path(".pruned")
	if info, err := os.Lstat(stamp); days == 0 || err == nil && time.Since(info.ModTime()).Abs() < day {
		return
	}
	unlock, err := d.lock()
	if err != nil {
		return
	}
	defer unlock()
	start, names := time.Now(), d.names()
	for _, name := range names {
		if time.Since(start) > pruneTime {
			return
		}
		if info, err := os.Lstat(d.path(name)); err == nil && info.Mode().IsRegular() && start.Sub(info.ModTime()) > time.Duration(days)*day {
			d.removeOld(name)
		}
	}
	if len(names) > smallFolder {
		_ = private.ReplaceUnsynced(stamp, nil)
	}
}

func (d Folder) removeOld(name string) {
	if entry, ours := d.describe(name); ours && entry.Preferences == 0 || strings.HasSuffix(name, private.DraftSuffix) {
		_ = os.Remove(d.path(name))
	} else if strings.Contains(name, traceExtension) {
		removeTrace(d.path(name))
	}
}
