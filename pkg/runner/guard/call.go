package guard

import (
	"path"
	"slices"
	"strings"
)

// call is one program of a pipeline, past any wrapper such as sudo.
type call struct {
	Place
	program string
	args    []string
	// reads and writes are the targets of redirections, and input is the text of
	// a here-document.
	reads, writes []string
	input         string
	// embedded are the calls whose output is part of an argument.
	embedded []call
}

func (c call) is(programs ...string) bool { return slices.Contains(programs, c.program) }

func (c call) isShell() bool { return c.is("sh", "bash", "zsh", "dash", "ksh", "ash", "fish") }

// shellScript is what follows -c, or else the here-document.
func (c call) shellScript() string {
	i := slices.IndexFunc(c.args, func(arg string) bool { return isOption(arg, "c", "--command") })
	if operands := (call{args: c.args[i+1:]}).operands(); i >= 0 && len(operands) > 0 {
		return operands[0]
	}
	return c.input
}

func (c call) operands() []string {
	return slices.DeleteFunc(slices.Clone(c.args), func(arg string) bool { return len(arg) > 1 && arg[0] == '-' })
}

func (c call) has(letters string, long ...string) bool {
	return slices.ContainsFunc(c.args, func(arg string) bool { return isOption(arg, letters, long...) })
}

// isOption matches one of the letters, alone or in a cluster, or a long option.
func isOption(arg, letters string, long ...string) bool {
	if name, _, _ := strings.Cut(arg, "="); strings.HasPrefix(name, "--") {
		return slices.Contains(long, name)
	}
	return strings.HasPrefix(arg, "-") && strings.ContainsAny(arg, letters)
}

// resolve makes a path absolute. It is empty where only a shell could tell.
func (p Place) resolve(name string) string {
	for _, variable := range [][2]string{{"~", p.Home}, {"$HOME", p.Home}, {"$PWD", p.Dir}} {
		if rest, ok := strings.CutPrefix(name, variable[0]); ok && (rest == "" || rest[0] == '/') {
			if variable[1] == "" {
				return ""
			}
			return path.Clean(variable[1] + rest)
		}
	}
	switch {
	case name == "" || name == "-" || strings.Contains(name, "$"):
		return ""
	case path.IsAbs(name):
		return path.Clean(name)
	case p.Dir == "":
		return ""
	}
	return path.Join(p.Dir, name)
}
