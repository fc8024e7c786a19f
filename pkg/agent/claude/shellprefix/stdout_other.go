//go:build !darwin

package shellprefix

import "os"

func stdoutPath() (string, error) { return os.Readlink("/proc/self/fd/1") }
