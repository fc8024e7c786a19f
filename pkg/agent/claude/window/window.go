// Package window knows how much of a command's output Claude Code lets the model read.
package window

import "hookctl/pkg/filter"

// Default is the window for a command with that exit code, under the client's default settings.
func Default(exitCode int) filter.Window {
	if exitCode != 0 {
		return filter.Window{Limit: 10_000, Preview: 10_000}
	}
	return filter.Window{Limit: 30_000, Preview: 2_000}
}
