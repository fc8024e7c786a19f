package shell

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
)

// call is one program with its arguments, past any wrapper.
type call struct {
	program string
	args    []string
	// launcher is the tool that found the program, such as npx.
	launcher string
	// launcherArgs are all of the launcher's arguments.
	launcherArgs []string
	// fedArgs means that xargs supplies more arguments.
	fedArgs bool
	// input is the text of a here-document.
	input string
}

func unwrap(words []string) (c call) {
	for len(words) > 0 {
		c.program, c.args = strings.TrimSuffix(baseName(words[0]), ".exe"), words[1:]
		c.fedArgs = c.fedArgs || c.program == "xargs"
		if words = c.wrapped(); words == nil {
			if words = c.launched(); len(words) > 0 {
				c.launcher, c.launcherArgs = c.program, c.args
			}
		}
	}
	return c
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// wrapped returns the command that a wrapper such as sudo runs.
func (c call) wrapped() []string {
	switch c.program {
	case "sudo", "doas":
		return skipOptions(c.args, "-u -g -h -p -C -D -R -T -U --user --group --prompt --chdir", "-E -H -n -S -i -s")
	case "env":
		return skipOptions(c.args, "-u -C --unset --chdir", "- -i")
	case "time", "nohup", "command", "builtin", "exec", "nice", "stdbuf", "unbuffer", "caffeinate":
		return skipOptions(c.args, "-n -f -o", "-p -l -i -oL -eL -o0 -e0")
	case "timeout", "gtimeout":
		rest := skipOptions(c.args, "-k -s --kill-after --signal", "--foreground --preserve-status -v")
		return rest[min(1, len(rest)):]
	case "xargs":
		return skipOptions(c.args, "-I -n -P -L -d", "-0 -r -t")
	}
	return nil
}

// launched returns the command that a tool runs in its own environment.
func (c call) launched() []string {
	const (
		valued = "--with --python --project --directory --extra --group --from --package -p --filter -n --name"
		plain  = "-y --yes -q --quiet --no-install --frozen --locked --no-sync --dev --all-extras"
	)
	switch {
	case among(c.program, "npx bunx pnpx uvx"):
		return skipOptions(c.args, valued, plain)
	case len(c.args) < 2:
		return nil
	case among(c.args[0], launchVerbs(c.program)):
		return skipOptions(c.args[1:], valued, plain)
	}
	return nil
}

// launchVerbs are the first arguments with which a tool runs another program.
func launchVerbs(program string) string {
	switch {
	case among(program, "uv poetry pipenv pdm hatch pipx conda micromamba"):
		return "run"
	case among(program, "bundle npm pnpm yarn mise"):
		return "exec dlx"
	case strings.HasPrefix(program, "python"):
		return "-m"
	}
	return ""
}

// skipOptions returns what follows the leading options and assignments. After
// an unknown option it returns nothing, since the next word may be its value.
func skipOptions(args []string, valued, plain string) []string {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case among(arg, valued):
			i++
		case arg == "--", among(arg, plain):
		case holdsItsValue(arg, valued):
		case strings.HasPrefix(arg, "-"):
			return nil
		default:
			return args[i:]
		}
	}
	return nil
}

// holdsItsValue matches "--name=value", and "-n5" if -n is one of the valued options.
func holdsItsValue(arg, valued string) bool {
	return strings.Contains(arg, "=") || len(arg) > 2 && among(arg[:2], valued)
}

// operands are the arguments that are neither options nor values of the listed options.
func (c call) operands(valued string) (operands []string) {
	for i := 0; i < len(c.args); i++ {
		if among(c.args[i], valued) {
			i++
		} else if !strings.HasPrefix(c.args[i], "-") {
			operands = append(operands, c.args[i])
		}
	}
	return operands
}

// has reports whether one of the options is given, with or without "=value".
func (c call) has(options string) bool {
	return slices.ContainsFunc(c.args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return among(name, options)
	})
}

// hasVerb reports whether one of the words is among the first two arguments, as in "jira issue view".
func (c call) hasVerb(verbs string) bool {
	return slices.ContainsFunc(c.args[:min(2, len(c.args))], func(arg string) bool { return among(arg, verbs) })
}

// hasLetter reports whether a one-letter option is given, alone or in a cluster.
func (c call) hasLetter(letter string) bool {
	return slices.ContainsFunc(c.args, func(arg string) bool {
		return isCluster(arg) && strings.Contains(arg, letter)
	})
}

// isCluster matches one-letter options such as -rn. A longer word is an option of its own, as -delete is.
func isCluster(arg string) bool {
	const longest = len("-abcde")
	return len(arg) <= longest && strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--")
}

// mentions reports whether an argument holds one of the parts.
func (c call) mentions(parts ...string) bool {
	return slices.ContainsFunc(c.args, func(arg string) bool { return strs.Contains(arg, parts...) })
}

// after returns the arguments that follow the first of the given words.
func (c call) after(words string) []string {
	if i := slices.IndexFunc(c.args, func(arg string) bool { return among(arg, words) }); i >= 0 {
		return c.args[i+1:]
	}
	return nil
}

func first(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return words[0]
}
