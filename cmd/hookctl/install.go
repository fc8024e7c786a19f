package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/agent"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/install"
)

func installVerb() *cli.Command {
	return &cli.Command{
		Name:  "install",
		Usage: "register the hooks with an agent",
		Description: "Safe to repeat: it repairs what is there, and brings an older installation up to date.\n\n" +
			"Examples:\n  hookctl install --enable\n  hookctl install --scope local --dry-run\n" +
			"  hookctl install --agent " + agent.Names()[1],
		Flags: []cli.Flag{
			switchFlag("enable", "turn the hooks on as well"),
			&cli.StringFlag{
				Name: "scope", Value: string(setup.User),
				Usage: "the `SCOPE`: user, project (committed) or local (this checkout)",
			},
			&cli.StringFlag{Name: "agent", Value: agent.Default().Name(), Usage: "the `AGENT`: " + agentNames()},
			switchFlag("failures", "also recover the real end of a long failure, through Claude Code's shell prefix"),
			switchFlag("replace", "remove the hooks of l0-compressor and claude-smart-compact"),
			switchFlag("copy", "with --scope local: copy the hooks into the project's .claude/hooks/"),
			switchFlag("print", "print the entries, to add them by hand"),
			dryRunFlag(),
		},
		Action: withInstaller(installHooks),
	}
}

func agentNames() string { return strings.Join(agent.Names(), ", ") }

func installHooks(c *cli.Context, in install.Installer) error {
	targets, err := in.Select(c.String("agent"), setup.Scope(c.String("scope")))
	if err != nil {
		return usageError(c, err, false)
	}
	request := install.Request{
		Target: targets[0], Copy: c.Bool("copy"), Failures: c.Bool("failures"), Replace: c.Bool("replace"),
	}
	if err := request.Check(); err != nil {
		return usageError(c, err, false)
	}
	if c.Bool("print") {
		return printEntries(c, in, request)
	}
	w := c.App.Writer
	if err := installAndReport(w, in, request); err != nil {
		return err
	}
	if !c.IsSet("agent") && !c.IsSet("scope") {
		for _, update := range in.Updates(request.Target) {
			if err := installAndReport(w, in, update); err != nil {
				fmt.Fprintf(c.App.ErrWriter, "hookctl: %s is not up to date: %v\n", update.Target.Path, err)
			}
		}
	}
	if in.Editor.DryRun {
		return nil
	}
	if c.Bool("enable") {
		if err := in.Paths.Enable(); err != nil {
			return err
		}
	}
	printNextSteps(w, in, request.Target)
	return nil
}

func printEntries(c *cli.Context, in install.Installer, request install.Request) error {
	if request.Copy || request.Failures {
		return usageErrorf(c, "--print writes no files, so it cannot go with --copy or --failures")
	}
	entries, err := in.Entries(request)
	if err == nil {
		fmt.Fprint(c.App.Writer, entries)
	}
	return err
}

func installAndReport(w io.Writer, in install.Installer, request install.Request) error {
	outcomes, err := in.Install(request)
	for _, outcome := range outcomes {
		if !outcome.Changed() && err == nil {
			fmt.Fprintf(w, "Already installed in %s\n", outcome.Target.Path)
		}
		reportOutcome(w, in, outcome, "removed a surplus")
	}
	return err
}

func printNextSteps(w io.Writer, in install.Installer, target install.Target) {
	fmt.Fprintln(w)
	switch target.Scope {
	case setup.Project:
		fmt.Fprintln(w, "Commit the settings: the hooks run for those who have them on PATH. Others notice nothing.")
		fmt.Fprintf(w, "The %s stays out of git. Others get it with `hookctl install`.\n", target.Setup.Plugin.Kind)
	case setup.Local:
		fmt.Fprintln(w, "These settings hold paths of this computer: keep them out of git.")
	}
	for _, found := range in.InspectAll() {
		if found.Agent != target.Agent {
			continue
		}
		if found.Target != target && len(found.Ours) > 0 {
			fmt.Fprintf(w, "The hooks are registered in %s scope too.\n", found.Scope)
		}
		if found.Plugin.Failures {
			if err := in.PrefixObstacle(found.Target); err != nil {
				fmt.Fprintf(w, "--failures has no effect in %s scope: %v.\n", found.Scope, err)
			}
		}
		if len(found.Peers) > 0 {
			fmt.Fprintf(w, "%s has hooks in %s. `hookctl doctor` tells what that means.\n",
				found.Peers[0].Tool, found.Path)
		}
	}
	if in.Paths.Enabled() {
		fmt.Fprintln(w, "The hooks are on. Next: start a new conversation. `hookctl doctor` checks that all is well.")
	} else {
		fmt.Fprintln(w, "The hooks are off. Next: `hookctl enable`.")
	}
}
