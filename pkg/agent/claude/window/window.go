// Package window knows how much of a command's output Claude Code lets the model read.
package window

import (
	"cmp"
	"path/filepath"
	"strings"

	"hookctl/internal/private"
	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/hook"
)

// The client's limits, in characters.
const (
	// UsualLimit is how much of a command's output the client takes, unless it is told otherwise.
	UsualLimit   = 30_000
	preview      = 2_000
	failureLimit = 10_000

	leastSetting, mostSetting = 4_000, 128_000
)

// Default is the window for a command with that exit code, under the client's default settings.
func Default(exitCode int) filter.Window { return limitedTo(UsualLimit, exitCode) }

// In is the window under the settings of a user and a project. The setting
// bashOutputMaxChars moves the limit either way. The variable BASH_MAX_OUTPUT_LENGTH
// only lowers it: when raised, hooks get more of the output, and the model does not.
func In(client config.Claude, project string, exitCode int) filter.Window {
	if chars := setting(client.Dir, project); chars > 0 {
		return limitedTo(min(max(chars, leastSetting), mostSetting), exitCode)
	}
	return limitedTo(min(cmp.Or(client.OutputLength, UsualLimit), UsualLimit), exitCode)
}

func limitedTo(limit, exitCode int) filter.Window {
	if exitCode != 0 {
		limit = min(limit, failureLimit)
		return filter.Window{Limit: limit, Preview: limit}
	}
	return filter.Window{Limit: limit, Preview: min(limit, preview)}
}

// setting is bashOutputMaxChars from the narrowest settings file that has it, or 0.
func setting(claudeDir, project string) int {
	const largestFile = 4 << 20
	for _, path := range []string{
		filepath.Join(project, ".claude", "settings.local.json"),
		filepath.Join(project, ".claude", "settings.json"),
		filepath.Join(claudeDir, "settings.json"),
	} {
		text, _ := private.Read(path, largestFile) // The client too passes over a file that it cannot read.
		settings, _ := hook.ParseObject([]byte(strings.TrimPrefix(text, "\ufeff")))
		if chars := settings.Number("bashOutputMaxChars"); chars > 0 {
			return int(chars)
		}
	}
	return 0
}
