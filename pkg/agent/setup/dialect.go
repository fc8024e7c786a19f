package setup

import (
	"path/filepath"
	"strings"

	"hookctl/pkg/hook"
)

// Dialect is how an agent's JSON settings spell hooks. Each has a list of entries under "hooks" and the event's name.
type Dialect struct {
	// Entry is the value that makes the client start a program. It is encoded as JSON.
	Entry func(Hook, Launch) any
	// CommandKey is the key of an entry that holds its program or shell line.
	CommandKey string
	// ShellEnding is what follows the call of our program in a shell line.
	ShellEnding string
	// Managed are the keys of an entry that install keeps up to date. The others, such as a timeout, are the user's.
	Managed []string
	// Grouped means that entries stand in groups of the form {"matcher": ..., "hooks": [...]}.
	Grouped bool
	// Comments means that the client accepts comments in the file.
	Comments bool
	// Version, unless it is 0, is what the file's "version" key must say.
	Version int
	// OwnFile means that the file is named after us, so it goes with our last entry.
	OwnFile bool
	// NeedsShell means that entries are lines for a POSIX shell.
	NeedsShell bool
	// Switch is the setting that turns all hooks off or on, and PluginSwitch the one for our plugin alone.
	Switch, PluginSwitch Switch
	// Conflict, if set, tells which settings would make our entries do harm. It returns "" if none would.
	Conflict func(Lookup) string
}

// Switch is a boolean setting, and the value with which it turns something off.
type Switch struct {
	Key []string
	Off bool
}

// Lookup finds a list of strings in a settings file by its keys.
type Lookup func(keys ...string) (list []string, found bool)

// Launch is how an entry starts one of our programs.
type Launch struct {
	Scope Scope
	// Path is the program's absolute path.
	Path string
	// Options name the user's folders.
	Options hook.Options
}

// Argv is the command line that makes the program answer as the named agent.
func (l Launch) Argv(agent string) []string {
	l.Options.Agent = agent
	return append([]string{l.Path}, l.Options.Args()...)
}

// NeverFails ends a shell line. Gemini CLI takes the status of a missing program for a refusal, and would withhold
// the output of every command.
const NeverFails = " 2>/dev/null || true"

// ShellLine is Argv for a POSIX shell, as a line that succeeds even when the program is gone.
func (l Launch) ShellLine(agent string) string {
	// Gemini CLI expands $NAME in settings, quoted or not, so a $ ends its quotes.
	escape := strings.NewReplacer(`'`, `'\''`, `$`, `$''`)
	words := l.Argv(agent)
	for i, word := range words {
		if filepath.IsAbs(word) {
			words[i] = "'" + escape.Replace(word) + "'"
		}
	}
	return strings.Join(words, " ") + NeverFails
}
