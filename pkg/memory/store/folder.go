// Package store keeps memory files, their notes and their traces on disk.
//
// Each conversation has SESSION.md, which people and the agent read, and SESSION.data,
// which holds its notes as data. Nothing is read or written through a symlink.
package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hookctl/internal/private"
)

const folderName = "compact-memory"

// Folder holds the memory files of a project.
type Folder struct {
	// parent is the folder of transcripts, or the project's .claude.
	parent    string
	inProject bool
}

// Beside is the folder beside the transcripts in one of the client's folders.
func Beside(transcripts string) Folder { return Folder{parent: transcripts} }

// In is the folder inside the project at an absolute path.
func In(project string) Folder { return Folder{filepath.Join(project, ".claude"), true} }

// Path is where the folder is, or will be.
func (d Folder) Path() string { return filepath.Join(d.parent, folderName) }

func (d Folder) path(name string) string { return filepath.Join(d.Path(), name) }

// isReal reports that the folder exists, and that no symlink which a repository could hold leads to it.
func (d Folder) isReal() bool {
	exists := filepath.IsAbs(d.parent) && isFolder(d.Path())
	return exists && (!d.inProject || isFolder(d.parent))
}

func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

// lock makes the folder and takes its one lock.
func (d Folder) lock() (unlock func(), err error) {
	if !filepath.IsAbs(d.parent) {
		return nil, errors.New("there is no folder for the memory, since the conversation has no transcript")
	}
	if d.inProject {
		if _, err := os.Stat(filepath.Dir(d.parent)); err != nil {
			return nil, err
		}
		if err := private.Dir(d.parent); err != nil {
			return nil, err
		}
	}
	if err := private.Dir(d.Path()); err != nil {
		return nil, err
	}
	return private.Lock(d.path(lockName))
}

// hideFromGit makes "*" the last rule of the folder's .gitignore, since the last rule that matches wins.
func (d Folder) hideFromGit() error {
	path := d.path(ignoreName)
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		_ = os.Remove(path) // Git does not follow it.
	}
	rules, err := readFile(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case rules == ignoreAll || strings.HasSuffix(rules, "\n"+ignoreAll):
		return nil
	case rules != "" && !strings.HasSuffix(rules, "\n"):
		rules += "\n"
	}
	return private.Replace(path, []byte(rules+ignoreAll))
}

// The folder's own files.
const (
	lockName   = ".lock"
	ignoreName = ".gitignore"
	ignoreAll  = "*\n"
	prunedName = ".pruned"
)

func (d Folder) names() []string {
	if !d.isReal() {
		return nil
	}
	dir, err := os.Open(d.Path())
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(0)
	return names
}

// readFile follows no symlink, which could bring any file into the agent's context.
func readFile(path string) (string, error) {
	const maxFileSize = 16 << 20
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return "", errors.New(path + " is not a regular file")
	}
	return private.Read(path, maxFileSize)
}
