// Package committed keeps a hook from running twice. Claude Code runs both an entry in a
// repository's shared settings and the user's own entry for the same program.
package committed

import (
	"path/filepath"
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"hookctl/internal/private"
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
)

// Once makes a handler stand back in a committed entry when a private entry runs it too.
func Once(handle hook.Handler) hook.Handler {
	return func(call hook.Call) ([]byte, error) {
		if call.Scope == hook.CommittedScope && hasPrivateEntry(call.Program, call.Paths.Claude) {
			return nil, nil
		}
		return handle(call)
	}
}

// hasPrivateEntry reports whether the user's own settings start the hook with that name.
func hasPrivateEntry(name string, claude config.Claude) bool {
	files := []string{filepath.Join(claude.Dir, "settings.json")}
	if claude.Project != "" {
		files = append(files, filepath.Join(claude.Project, ".claude", "settings.local.json"))
	}
	return slices.ContainsFunc(files, func(file string) bool {
		return slices.ContainsFunc(commandsIn(file), func(command string) bool { return isInstalled(command, name) })
	})
}

func commandsIn(settingsFile string) (commands []string) {
	const largest = 8 << 20
	var settings struct {
		Hooks map[string][]struct {
			Hooks []struct {
				Command string `json:"command"`
			} `json:"hooks"`
		} `json:"hooks"`
	}
	text, err := private.Read(settingsFile, largest)
	if err != nil || json.Unmarshal([]byte(strings.TrimPrefix(text, "\ufeff")), &settings) != nil {
		return nil // The client ignores such a file too.
	}
	for _, groups := range settings.Hooks {
		for _, group := range groups {
			for _, entry := range group.Hooks {
				commands = append(commands, entry.Command)
			}
		}
	}
	return commands
}

// isInstalled tells our program from someone else's of the same name by the other hooks that lie beside it.
func isInstalled(command, name string) bool {
	dir, file := filepath.Split(command)
	extension, named := strings.CutPrefix(file, name)
	isMissing := func(program string) bool { return !private.Exists(dir + program + extension) }
	return named && filepath.IsAbs(dir) && !slices.ContainsFunc(hook.Programs, isMissing)
}
