package main

import (
	"fmt"
	"io"
	"os"
	"slices"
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
		if err = action(c, in); err == nil && in.Editor.DryRun {
			fmt.Fprintln(c.App.Writer, "Dry run: nothing was written.")
		}
		return err
	})
}

// reportChange prints the diff in a dry run, and otherwise what was done.
func reportChange(w io.Writer, in install.Installer, change edit.Change, done ...string) {
	if in.Editor.DryRun {
		diff := udiff.Unified(change.Path, change.Path, change.Before.Text, change.After.Text)
		for line := range strings.Lines(diff) {
			if colour, ok := map[byte]style{'+': green, '-': red}[line[0]]; ok {
				line = colour.on(line)
			}
			fmt.Fprint(w, line)
		}
		return
	}
	if change.Backup != "" {
		done = append(done, "backup: "+in.Paths.Tilde(change.Backup))
	}
	reportAt(w, change.Path, done...)
}

func reportAt(w io.Writer, path string, done ...string) {
	fmt.Fprintln(w, bold.on(path))
	for _, line := range done {
		fmt.Fprintln(w, " ", line)
	}
}

// reportOutcome tells what install or uninstall did to one target.
func reportOutcome(w io.Writer, in install.Installer, o install.Outcome, removed string) {
	if o.Settings.Changed() {
		done := slices.Concat(
			describeHooks("added", o.Added), describeHooks("repaired", o.Repaired), describeHooks(removed, o.Removed))
		if o.PrefixUnset {
			done = append(done, "took the shell prefix out of the settings")
		}
		for _, peer := range o.Replaced {
			done = append(done, fmt.Sprintf("removed %s's hook on %s", peer.Tool, peer.Entry.Label()))
		}
		reportChange(w, in, o.Settings, done...)
	}
	plugin, dir := o.Target.Setup.Plugin, o.Target.PluginDir()
	switch o.Plugin {
	case install.PluginWritten:
		done := tense(in, "wrote", "would write") + " the " + plugin.Kind
		if o.FailuresChanged && o.Failures {
			done += ", with the shell prefix"
		} else if o.FailuresChanged {
			done += ", without the shell prefix"
		}
		reportAt(w, dir, done)
	case install.PluginRemoved:
		reportAt(w, dir, tense(in, "removed", "would remove")+" the "+plugin.Kind)
	case install.PluginBlocked:
		reportAt(w, dir, yellow.on("left alone, since it is someone else's"),
			fmt.Sprintf("Without our %s, %s.", plugin.Kind, plugin.Benefit),
			"To get it, rename that folder and run `"+o.Target.Command("install")+"`.")
	}
}

func tense(in install.Installer, done, dryRun string) string {
	if in.Editor.DryRun {
		return dryRun
	}
	return done
}

func describeHooks(verb string, hooks []setup.Hook) (lines []string) {
	for _, h := range hooks {
		lines = append(lines, fmt.Sprintf("%s %s on %s", verb, h.Program, h.Label()))
	}
	return lines
}
