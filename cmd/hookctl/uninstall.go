package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/agent"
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
			&cli.StringFlag{Name: "agent", Usage: "only this `AGENT`: " + strings.Join(agent.Names(), ", ")},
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
		if failures = errors.Join(failures, err); err != nil || !outcome.Changed() {
			continue
		}
		changed = true
		done := describeHooks("removed", outcome.Removed)
		if outcome.PrefixChanged {
			done = append(done, "removed the shell prefix; once no client is running you can delete "+in.Paths.Tilde(target.Setup.Prefix.Path))
		}
		reportChange(w, in, outcome.Change, done...)
	}
	if !changed && failures == nil {
		fmt.Fprintln(w, "Nothing to remove.")
	}
	for _, path := range in.OtherProjects() {
		fmt.Fprintf(w, "Still installed in %s: run `hookctl uninstall` there too.\n", path)
	}
	return failures
}
