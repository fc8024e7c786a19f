package discover

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Transcript is a file to replay.
type Transcript struct {
	Path string
	Size int64
}

// Find lists the given files and the transcripts below the given folders, each once.
func Find(roots []string) (transcripts []Transcript, err error) {
	seen := map[string]bool{}
	for _, root := range roots {
		if root, err = realPath(root); err != nil {
			return nil, err
		}
		err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			if isWanted := path == root || filepath.Ext(path) == ".jsonl"; !isWanted || seen[path] {
				return nil
			}
			seen[path] = true
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				transcripts = append(transcripts, Transcript{path, info.Size()})
			} else if path == root {
				return fmt.Errorf("%s is not a regular file", path)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return transcripts, nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
