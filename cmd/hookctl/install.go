package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/agent"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/install"
)

func installVerb() *cli.Command {
	return &cli.Command{
		Name:  "install",
		Usage: "register the hooks in an agent's settings",
		Description: "Safe to repeat: it repairs entries whose programs have moved.\n\nExamples:\n" +
			"  hookctl install --enable\n  hookctl install --scope local --dry-run\n  hookctl install --agent gemini",
		Flags: []cli.Flag{
			switchFlag("enable", "turn the hooks on as well"),
			&cli.StringFlag{Name: "scope", Value: string(setup.User), Usage: "the `SCOPE`: user, project (committed) or local (this checkout)"},
			&cli.StringFlag{Name: "agent", Value: agent.Default().Name(), Usage: "the `AGENT`: " + strings.Join(agent.Names(), ", ")},
			switchFlag("failures", "filter failed commands too, through Claude Code's shell prefix"),
			switchFlag("replace", "remove the hooks of l0-compressor and claude-smart-compact"),
			switchFlag("copy", "with --scope local: copy the hooks into the project's .claude/hooks/"),
			switchFlag("print", "print the entries, to add them by hand"),
			dryRunFlag(),
		},
		Action: withInstaller(installHooks),
	}
}

func installHooks(c *cli.Context, in install.Installer) error {
	targets, err := in.Select(c.String("agent"), setup.Scope(c.String("scope")))
	if err != nil {
		return usageError(c, err, false)
	}
	request := install.Request{Target: targets[0], Copy: c.Bool("copy"), Failures: c.Bool("failures"), Replace: c.Bool("replace")}
	if err := request.Check(); err != nil {
		return usageError(c, err, false)
	}
	if c.Bool("print") {
		if request.Copy || request.Failures {
			return usageErrorf(c, "--print writes no files, so it cannot go with --copy or --failures")
		}
		entries, err := in.Entries(request)
		if err == nil {
			fmt.Fprint(c.App.Writer, entries)
		}
		return err
	}
	outcomes, err := in.Install(request)
	for _, outcome := range outcomes {
		reportInstall(c.App.Writer, in, outcome)
	}
	if err != nil || in.Editor.DryRun {
		return err
	}
	if c.Bool("enable") {
		if err := in.Paths.Enable(); err != nil {
			return err
		}
	}
	printNextSteps(c.App.Writer, in, request.Target)
	return nil
}

func reportInstall(w io.Writer, in install.Installer, outcome install.Outcome) {
	if !outcome.Changed() {
		fmt.Fprintf(w, "Already installed in %s\n", outcome.Path)
		return
	}
	done := slices.Concat(describeHooks("added", outcome.Added), describeHooks("repaired", outcome.Repaired),
		describeHooks("removed a surplus", outcome.Removed))
	if outcome.PrefixChanged {
		done = append(done, "set the shell prefix, so that failed commands are filtered too")
	}
	for _, peer := range outcome.Replaced {
		done = append(done, fmt.Sprintf("removed %s's hook on %s", peer.Tool, peer.Entry.Label()))
	}
	reportChange(w, in, outcome.Change, done...)
}

func printNextSteps(w io.Writer, in install.Installer, target install.Target) {
	fmt.Fprintln(w)
	switch target.Scope {
	case setup.Project:
		fmt.Fprintln(w, "This file names no path, so the hooks run for those whose client has them on its PATH.")
	case setup.Local:
		fmt.Fprintln(w, "This file holds paths of this computer: keep it out of git.")
	}
	for _, found := range in.InspectAll() {
		if found.Agent == target.Agent && found.Target != target && len(found.Ours) > 0 {
			fmt.Fprintf(w, "The hooks are registered in %s scope too. `hookctl uninstall --scope %[1]s` leaves one set.\n", found.Scope)
		}
		if found.Agent == target.Agent && len(found.Peers) > 0 {
			fmt.Fprintf(w, "%s has hooks in %s. `hookctl doctor` tells what that means.\n", found.Peers[0].Tool, found.Path)
		}
	}
	if in.Paths.Enabled() {
		fmt.Fprintln(w, "The hooks are on. Next: start a new conversation. `hookctl doctor` checks that all is well.")
	} else {
		fmt.Fprintln(w, "The hooks are off. Next: `hookctl enable`.")
	}
}
