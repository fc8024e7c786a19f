package private

import (
	"io/fs"
	"os"
	"syscall"
)

const (
	noFollow = syscall.FILE_FLAG_OPEN_REPARSE_POINT
	nonBlock = 0
)

// Owned is always true: on Windows the temp folder is per user already.
func Owned(fs.FileInfo) bool { return true }

func keepOwner(*os.File, fs.FileInfo) error { return nil }
