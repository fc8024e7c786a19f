package store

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
	// pruneTime bounds one pass. The next one goes on with the rest.
	pruneTime = 2 * time.Second
)

// Prune removes our files that are older than some days, except memories with preferences. Zero days keeps all.
func (d Folder) Prune(days uint16) {
	stamp, err := os.Lstat(d.path(prunedName))
	prunedToday := err == nil && time.Since(stamp.ModTime()).Abs() < day
	// A folder without our lock is another program's, and taking the lock would create a file there.
	isOurs := d.isReal() && private.Exists(d.path(lockName))
	if days == 0 || prunedToday || !isOurs {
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
		info, err := os.Lstat(d.path(name))
		if err == nil && info.Mode().IsRegular() && start.Sub(info.ModTime()) > time.Duration(days)*day {
			d.removeOld(name)
		}
	}
	if len(names) > smallFolder {
		_ = private.ReplaceUnsynced(d.path(prunedName), nil)
	}
}

func (d Folder) removeOld(name string) {
	if !d.owns(name) {
		return
	}
	session := strings.TrimSuffix(strings.TrimSuffix(name, extension), dataExtension)
	if session == name {
		_ = os.Remove(d.path(name))
		return
	}
	// The data may stay the same for long, so the Markdown's age decides for both.
	file := d.File(session)
	if name != session+extension && file.Exists() {
		return
	}
	if contents, err := file.Read(); err == nil && len(contents.Notes) == 0 {
		_ = os.Remove(file.Path())
		_ = os.Remove(file.dataPath())
	}
}
