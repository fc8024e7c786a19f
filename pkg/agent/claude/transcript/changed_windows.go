package transcript

import (
	"os"
	"path/filepath"
	"time"
)

func describe(folder *os.File, name string) (size int64, changed time.Time, regular bool) {
	info, err := os.Lstat(filepath.Join(folder.Name(), name))
	if err != nil {
		return 0, time.Time{}, false
	}
	return info.Size(), info.ModTime(), info.Mode().IsRegular()
}
