package edit

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hookctl/internal/private"
)

// Each edited file has a folder under backups/. In it, "path" names the file,
// and TIME.bak is a plain copy. An empty TIME.absent says that there was no file.
const (
	keptBackups = 20
	timeLayout  = "20060102T150405.000000000Z"
	pathFile    = "path"
	copyExt     = ".bak"
	absentExt   = ".absent"
)

// Backup is an earlier content of a file.
type Backup struct {
	Of   string    `json:"of"`
	Time time.Time `json:"time"`
	Path string    `json:"path"`
}

// Existed reports whether there was a file to copy.
func (b Backup) Existed() bool { return filepath.Ext(b.Path) == copyExt }

// Content reads the backup.
func (b Backup) Content() (Content, error) {
	if !b.Existed() {
		return Content{}, nil
	}
	text, err := private.Read(b.Path, maxFileSize)
	return FileWith(text), err
}

func (e Editor) backupRoot() string { return filepath.Join(e.StateDir, "backups") }

func (e Editor) backupDir(path string) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(path))
	return filepath.Join(e.backupRoot(), fmt.Sprintf("%s-%016x", filepath.Base(path), hash.Sum64()))
}

func (e Editor) backUp(path string, content Content) (copyPath string, err error) {
	dir := e.backupDir(path)
	if err := errors.Join(private.Dir(e.backupRoot()), private.Dir(dir)); err != nil {
		return "", err
	}
	old := backupsIn(dir)
	if len(old) == 0 {
		if err := private.Replace(filepath.Join(dir, pathFile), []byte(path)); err != nil {
			return "", err
		}
	}
	name := filepath.Join(dir, time.Now().UTC().Format(timeLayout))
	if content.Exists {
		name += copyExt
		copyPath = name
	} else {
		name += absentExt
	}
	// Through a fixed name, so that a killed run leaves no draft of its own behind.
	incoming := filepath.Join(dir, "incoming")
	if err := private.Replace(incoming, []byte(content.Text)); err != nil {
		return "", err
	}
	if err := os.Rename(incoming, name); err != nil {
		return "", err
	}
	for _, backup := range old[min(len(old), keptBackups-1):] {
		_ = os.Remove(backup.Path)
	}
	return copyPath, nil
}

// backupsIn lists a file's backups, newest first.
func backupsIn(dir string) (backups []Backup) {
	of, err := private.Read(filepath.Join(dir, pathFile), maxFileSize)
	if err != nil {
		return nil
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range slices.Backward(entries) {
		stem := strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name()))
		if when, err := time.Parse(timeLayout, stem); err == nil {
			backups = append(backups, Backup{of, when, filepath.Join(dir, entry.Name())})
		}
	}
	return backups
}

// Backups lists the backups of all files, newest first.
func (e Editor) Backups() (backups []Backup, err error) {
	dirs, err := os.ReadDir(e.backupRoot())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, dir := range dirs {
		backups = append(backups, backupsIn(filepath.Join(e.backupRoot(), dir.Name()))...)
	}
	slices.SortFunc(backups, func(a, b Backup) int { return b.Time.Compare(a.Time) })
	return backups, err
}

// EditedFiles are the paths of all files that have a backup.
func (e Editor) EditedFiles() (paths []string) {
	backups, _ := e.Backups()
	for _, backup := range backups {
		paths = append(paths, backup.Of)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Original is the newest earlier content of a file that was free of our additions.
// It tells how to spell what is left once they are taken out again.
func (e Editor) Original(path string, isOriginal func(Content) bool) (original Content, known bool) {
	for _, backup := range backupsIn(e.backupDir(path)) {
		if content, err := backup.Content(); err == nil && isOriginal(content) {
			return content, true
		}
	}
	return Content{}, false
}
