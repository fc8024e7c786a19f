package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/urfave/cli/v2"

	"hookctl/pkg/config"
	"hookctl/pkg/install"
	"hookctl/pkg/install/edit"
)

func dryRunFlag() cli.Flag {
	return switchFlag("dry-run", "show the change as a diff, and write nothing")
}

// withSite adapts the action of a verb that looks at agents' settings.
func withSite(action func(*cli.Context, install.Site) error) cli.ActionFunc {
	return withPaths(func(c *cli.Context, paths config.Paths) error {
		site, err := install.NewSite(paths)
		if err != nil {
			return err
		}
		site.Editor.DryRun = c.Bool("dry-run")
		return action(c, site)
	})
}

// reportChange prints the diff in a dry run, and otherwise what was done.
func reportChange(w io.Writer, site install.Site, change edit.Change, done ...string) {
	if site.Editor.DryRun {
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
		done = append(done, "backup: "+site.Paths.Tilde(change.Backup))
	}
	for _, line := range done {
		fmt.Fprintln(w, " ", line)
	}
}

func describeSpecs(verb string, specs []install.Spec) (lines []string) {
	for _, spec := range specs {
		lines = append(lines, fmt.Sprintf("%s %s on %s", verb, spec.Hook, spec.Label()))
	}
	return lines
}
