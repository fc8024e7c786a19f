package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/agent/setup"
	"hookctl/pkg/install"
)

func uninstallVerb() *cli.Command {
	return &cli.Command{
		Name:    "uninstall",
		Aliases: []string{"remove"},
		Usage:   "take our entries out of the agents' settings",
		Description: "Covers every agent, and every scope of this project. Config, statistics and memory files stay.\n\n" +
			"Examples:\n  hookctl uninstall\n  hookctl uninstall --scope project --dry-run",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "scope", Usage: "only this `SCOPE`: user, project or local"},
			&cli.StringFlag{Name: "agent", Usage: "only this `AGENT`: " + agentNames()},
			switchFlag("failures", "only the shell prefix that install --failures set"),
			dryRunFlag(),
		},
		Action: withInstaller(uninstallHooks),
	}
}

func uninstallHooks(c *cli.Context, in install.Installer) error {
	targets, err := in.Select(c.String("agent"), setup.Scope(c.String("scope")))
	if err != nil {
		return usageError(c, err, false)
	}
	var failures error
	w, changed := c.App.Writer, false
	for _, target := range targets {
		outcome, err := in.Uninstall(target, c.Bool("failures"))
		failures, changed = errors.Join(failures, err), changed || outcome.Changed()
		reportOutcome(w, in, outcome, "removed")
	}
	if !changed && failures == nil {
		fmt.Fprintln(w, "Nothing to remove.")
	}
	for _, target := range in.OtherProjects() {
		fmt.Fprintf(w, "Still installed in %s: run `hookctl uninstall` there too.\n", target.Path)
	}
	return failures
}
