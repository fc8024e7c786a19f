// Package version tells which build of the suite is running.
package version

import "runtime/debug"

// A release sets these with -ldflags -X.
var release, commit string

// String is the same for all five binaries of one build, so that status and
// doctor can find a mismatch by comparing it.
func String() string {
	if release != "" {
		return release + " (" + commit + ")"
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
