// Package committed keeps a hook from running twice. Claude Code runs both an entry in a
// repository's shared settings and the user's own entry for the same program.
package committed

import (
	"path/filepath"
	"slices"
	"strings"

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
	text, _ := private.Read(settingsFile, largest) // The client too ignores a file that it cannot read or parse.
	settings, _ := hook.ParseObject([]byte(strings.TrimPrefix(text, "\ufeff")))
	for _, groups := range settings.Object("hooks").All {
		for _, group := range hook.List(groups) {
			fields, _ := hook.ParseObject(group)
			for _, entry := range hook.List(fields.Raw("hooks")) {
				fields, _ := hook.ParseObject(entry)
				commands = append(commands, fields.Text("command"))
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
