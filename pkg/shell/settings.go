package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Matching returns the keys of a config's [command] table that apply to the
// line, the weakest first. A key is a program with optional subcommands, such as
// "git log". A key with no version, such as "python", covers python3.12 too.
func (l Line) Matching(keys []string) []string {
	keys = slices.SortedFunc(slices.Values(keys), func(a, b string) int {
		return cmp.Or(len(strings.Fields(a))-len(strings.Fields(b)), len(a)-len(b), strings.Compare(a, b))
	})
	var matching []string
	for _, name := range l.Names {
		for _, key := range keys {
			if words := strings.Fields(key); len(words) > 0 && covers(words[0], name) && l.runs(name, words[1:]) {
				matching = append(matching, key)
			}
		}
	}
	return matching
}

func covers(key, program string) bool {
	version, ok := strings.CutPrefix(program, key)
	return ok && strings.Trim(version, "0123456789.-") == ""
}

func (l Line) runs(program string, subcommands []string) bool {
	return len(subcommands) == 0 || slices.ContainsFunc(l.calls, func(c call) bool {
		launches := c.launcher == program && startsWith(c.launcherArgs, subcommands)
		return launches || c.program == program && startsWith(c.args, subcommands)
	})
}

// startsWith reports whether the words are the first arguments. It skips options,
// and a word after an option, which may be the option's value.
func startsWith(args, words []string) bool {
	mayBeValue := false
	for _, arg := range args {
		isOption := strings.HasPrefix(arg, "-")
		switch {
		case len(words) == 0:
			return true
		case arg == words[0]:
			words = words[1:]
		case !isOption && !mayBeValue:
			return false
		}
		mayBeValue = isOption && !strings.Contains(arg, "=")
	}
	return len(words) == 0
}

// switchesOff spots HOOKCTL=off before a command, also among the words of a wrapper such as env.
func switchesOff(assignments []*syntax.Assign, wrappers []string) bool {
	return slices.ContainsFunc(assignments, isOffSwitch) || slices.Contains(wrappers, "HOOKCTL=off")
}

func isOffSwitch(assignment *syntax.Assign) bool {
	if assignment.Name == nil || assignment.Value == nil {
		return false
	}
	return assignment.Name.Value == "HOOKCTL" && unquote(assignment.Value.Parts) == "off"
}
