package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/urfave/cli/v2"

	"hookctl/pkg/agent/setup"
	"hookctl/pkg/config"
	"hookctl/pkg/install"
	"hookctl/pkg/install/edit"
)

func dryRunFlag() cli.Flag {
	return switchFlag("dry-run", "show the change as a diff, and write nothing")
}

// withInstaller adapts the action of a verb that looks at agents' settings.
func withInstaller(action func(*cli.Context, install.Installer) error) cli.ActionFunc {
	return withPaths(func(c *cli.Context, paths config.Paths) error {
		in, err := install.New(paths, os.Getenv)
		if err != nil {
			return err
		}
		in.Editor.DryRun = c.Bool("dry-run")
		return action(c, in)
	})
}

// reportChange prints the diff in a dry run, and otherwise what was done.
func reportChange(w io.Writer, in install.Installer, change edit.Change, done ...string) {
	if in.Editor.DryRun {
		for line := range strings.Lines(udiff.Unified(change.Path, change.Path, change.Before.Text, change.After.Text)) {
			if colour, ok := map[byte]style{'+': green, '-': red}[line[0]]; ok {
				line = colour.on(line)
			}
			fmt.Fprint(w, line)
		}
		fmt.Fprintln(w, "Dry run: nothing was written.")
		return
	}
	fmt.Fprintln(w, bold.on(change.Path))
	if change.Backup != "" {
		done = append(done, "backup: "+in.Paths.Tilde(change.Backup))
	}
	for _, line := range done {
		fmt.Fprintln(w, " ", line)
	}
}

func describeHooks(verb string, hooks []setup.Hook) (lines []string) {
	for _, h := range hooks {
		lines = append(lines, fmt.Sprintf("%s %s on %s", verb, h.Program, h.Label()))
	}
	return lines
}
