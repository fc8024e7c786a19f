package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"
)

const usageExitCode = 2

// wrapsCommand ends the ArgsUsage of a verb whose arguments are another
// program's command line, where flags must stay in place.
const wrapsCommand = "COMMAND [ARG...]"

// withHint is how errors read: the cause, then the next step on its own line.
func withHint(cause error, hint string) error {
	return fmt.Errorf("%w\n  %s", cause, hint)
}

func usageError(c *cli.Context, cause error, _ bool) error {
	return cli.Exit(withHint(cause, fmt.Sprintf("See `%s --help`.", c.Command.HelpName)), usageExitCode)
}

func usageErrorf(c *cli.Context, format string, args ...any) error {
	return usageError(c, fmt.Errorf(format, args...), false)
}

// applyConventions gives all verbs the same behaviour, which the library lacks:
// usage errors on stderr, and no argument silently ignored.
func applyConventions(verbs []*cli.Command) {
	for _, verb := range verbs {
		verb.OnUsageError = usageError
		verb.HideHelpCommand = true
		applyConventions(verb.Subcommands)
		switch action := verb.Action; {
		case action == nil:
			verb.Action = listVerbs
		case verb.ArgsUsage == "":
			verb.Action = func(c *cli.Context) error {
				if c.Args().Present() {
					return usageErrorf(c, "unexpected argument %q", c.Args().First())
				}
				return action(c)
			}
		}
	}
}

// listVerbs is the action when no known verb was given.
func listVerbs(c *cli.Context) error {
	switch {
	case c.Args().Present():
		return unknownVerb(c)
	case c.Command.Name == c.App.Name:
		return cli.ShowAppHelp(c)
	default:
		return cli.ShowSubcommandHelp(c)
	}
}

func unknownVerb(c *cli.Context) error {
	typed := c.Args().First()
	// The library's own suggestion has no threshold, and answers any word.
	nearest, likeness := "", 0.8
	for _, verb := range c.Command.Subcommands {
		for _, name := range verb.Names() {
			if score := smetrics.JaroWinkler(typed, name, 0.7, 4); score > likeness {
				nearest, likeness = name, score
			}
		}
	}
	if nearest == "" {
		return usageErrorf(c, "unknown command %q", typed)
	}
	return usageErrorf(c, "unknown command %q. Did you mean %q?", typed, nearest)
}

// flagsFirst moves a verb's flags ahead of its arguments. The library takes
// later flags for arguments, so `restore 1 --dry-run` would run for real.
func flagsFirst(verbs []*cli.Command, args []string) []string {
	var verb *cli.Command
	start := 1
	for ; start < len(args); start++ {
		i := slices.IndexFunc(verbs, func(v *cli.Command) bool { return v.HasName(args[start]) })
		if i < 0 {
			break
		}
		verb, verbs = verbs[i], verbs[i].Subcommands
	}
	if verb == nil || strings.Contains(verb.ArgsUsage, wrapsCommand) {
		return args
	}
	ordered, positional := slices.Clone(args[:start]), []string{"--"}
	for i := start; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return slices.Concat(ordered, positional, args[i+1:])
		case !looksLikeFlag(arg):
			positional = append(positional, arg)
		case !takesValue(verb, arg):
			ordered = append(ordered, arg)
		case lacksValue(verb, args[i:]):
			ordered = append(ordered, arg+"=")
		case i+1 == len(args):
			return append(ordered, arg) // The library reports the missing value.
		default:
			ordered = append(ordered, arg, args[i+1])
			i++
		}
	}
	return append(ordered, positional...)
}

// looksLikeFlag lets a sentence such as "- use tabs" be an argument.
func looksLikeFlag(arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	return len(name) > 1 && name[0] == '-' && !strings.ContainsAny(name, " \n")
}

func takesValue(verb *cli.Command, arg string) bool {
	return slices.ContainsFunc(verb.Flags, func(flag cli.Flag) bool {
		_, isBool := flag.(*cli.BoolFlag)
		return !isBool && slices.Contains(flag.Names(), strings.TrimLeft(arg, "-"))
	})
}
