package main

import (
	"math"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/config"
	"hookctl/pkg/runner"
	"hookctl/pkg/runner/guard"
)

func runVerb() *cli.Command {
	lines := func(name, usage string) cli.Flag {
		return &cli.UintFlag{Name: name, Usage: usage, DefaultText: "from the config"}
	}
	return &cli.Command{
		Name:      "run",
		Usage:     "run a command and print its filtered output, failures included",
		ArgsUsage: "[--] " + wrapsCommand,
		Description: "Keeps the exit code, and works whether the hooks are on or off. Flags after the\n" +
			"command's name are the command's.\n\nExample:\n  hookctl run --tail-error 200 go test -v ./...",
		Flags: []cli.Flag{
			lines("threshold", "cut to head and tail past `N` lines"),
			lines("head", "keep the first `N` lines"),
			lines("tail", "keep the last `N` lines"),
			lines("tail-error", "keep the last `N` lines of a failure"),
			switchFlag("only-errors", "keep errors and warnings alone"),
			switchFlag("no-squelch", "keep the whole tail of a clean success"),
			switchFlag("quiet", "print nothing if the command succeeds"),
			switchFlag("raw", "do not filter"),
			switchFlag("no-guard", "run even a command that looks catastrophic"),
		},
		Action: runCommand,
	}
}

func runCommand(c *cli.Context) error {
	args := c.Args().Slice()
	if len(args) == 0 || args[0] == "" {
		return usageErrorf(c, "name the command to run")
	}
	filters := func(name string) bool { return name != "raw" && name != "no-guard" }
	if i := slices.IndexFunc(c.LocalFlagNames(), filters); i >= 0 && c.Bool("raw") {
		return usageErrorf(c, "--raw does not filter, so --%s would have no effect", c.LocalFlagNames()[i])
	}
	paths, _ := config.Locate() // With no home the command still runs, on the defaults.
	if !c.Bool("no-guard") {
		if err := guard.Check(args, guard.Place{Home: paths.Home, Dir: paths.Work}); err != nil {
			return cli.Exit(withHint(err, "If you mean it, run it again with --no-guard."), runner.CannotRun)
		}
	}
	self, _ := os.Executable() // Only a background job needs it, and the runner reports a failure then.
	exitCode, err := runner.Run(runner.Request{
		Args: args, Paths: paths, Flags: runOverrides(c), Raw: c.Bool("raw"), Quiet: c.Bool("quiet"),
		Saver: []string{self, saveLeftoverName},
	})
	switch {
	case err == nil:
		return cli.Exit("", exitCode)
	case exitCode == runner.NotFound && strings.ContainsAny(args[0], " |;&"):
		err = withHint(err, "For a line of shell, use `hookctl run sh -c 'LINE'`.")
	}
	return cli.Exit(err, exitCode)
}

func runOverrides(c *cli.Context) config.Overrides {
	count := func(name string) *uint32 {
		if !c.IsSet(name) {
			return nil
		}
		return new(uint32(min(c.Uint(name), math.MaxInt32)))
	}
	flags := config.Overrides{
		Threshold: count("threshold"), Head: count("head"), Tail: count("tail"), TailError: count("tail-error"),
	}
	if c.IsSet("only-errors") {
		flags.OnlyErrors = new(c.Bool("only-errors"))
	}
	if c.IsSet("no-squelch") {
		flags.Squelch = new(!c.Bool("no-squelch"))
	}
	return flags
}

const saveLeftoverName = "save-leftover"

// saveLeftoverVerb is what `run` leaves behind to read the output of a background job. People never type it.
func saveLeftoverVerb() *cli.Command {
	return &cli.Command{Name: saveLeftoverName, Hidden: true, Action: func(*cli.Context) error {
		runner.SaveLeftover(os.Stdout, os.Stdin)
		return nil
	}}
}
