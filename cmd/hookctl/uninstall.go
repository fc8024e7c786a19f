package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"hookctl/internal/private"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/install"
)

func uninstallVerb() *cli.Command {
	return &cli.Command{
		Name:    "uninstall",
		Aliases: []string{"remove"},
		Usage:   "take our entries, mod and plugin away from the agents",
		Description: "Covers every agent and this checkout. It names the files that a team shares, and leaves them.\n" +
			"Config, statistics, memory and saved output stay, unless you add --purge.\n\n" +
			"Examples:\n  hookctl uninstall\n  hookctl uninstall --scope project\n" +
			"  hookctl uninstall --purge --dry-run",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "scope", Usage: "only this `SCOPE`: user, project or local"},
			&cli.StringFlag{Name: "agent", Usage: "only this `AGENT`: " + agentNames()},
			switchFlag("failures", "only the shell prefix that install --failures set"),
			switchFlag("purge", "also delete all that hookctl has stored, for every project"),
			dryRunFlag(),
		},
		Action: withInstaller(uninstallHooks),
	}
}

func uninstallHooks(c *cli.Context, in install.Installer) error {
	scope, prefixOnly := setup.Scope(c.String("scope")), c.Bool("failures")
	narrowed := scope != "" || c.String("agent") != "" || prefixOnly
	if narrowed && c.Bool("purge") {
		return usageErrorf(c, "--purge removes everything, so it cannot go with --scope, --agent or --failures")
	}
	targets, err := in.Select(c.String("agent"), scope)
	if err != nil {
		return usageError(c, err, false)
	}
	var failures error
	w, changed := c.App.Writer, false
	for _, target := range targets {
		extent := install.Everything
		if prefixOnly {
			extent = install.PrefixOnly
		} else if target.Scope == setup.Project && scope == "" {
			extent = install.PluginOnly
		}
		outcome, err := in.Uninstall(target, extent)
		failures, changed = errors.Join(failures, err), changed || outcome.Changed()
		if c.Bool("purge") && failures == nil {
			outcome.Settings.Backup = "" // It is about to be deleted.
		}
		reportOutcome(w, in, outcome, "removed")
	}
	if !changed && failures == nil && !c.Bool("purge") {
		fmt.Fprintln(w, "Nothing to remove.")
	}
	if scope == "" && !prefixOnly {
		reportSharedFiles(w, in, targets, !narrowed)
	}
	for _, target := range in.OtherProjects() {
		fmt.Fprintf(w, "Still installed in %s: run `%s` in that project.\n", target.Path, target.Command("uninstall"))
	}
	switch {
	case !c.Bool("purge"):
		return failures
	case failures != nil:
		return withHint(failures, "Nothing was purged, since you may need the backups. Mend that, and try again.")
	}
	return purge(w, in)
}

// reportSharedFiles names what is left because a team may rely on it.
func reportSharedFiles(w io.Writer, in install.Installer, targets []install.Target, withRules bool) {
	for _, target := range targets {
		if target.Scope == setup.Project && len(in.Inspect(target).Ours) > 0 {
			fmt.Fprintf(w, "Left %s alone, since your team shares it. `%s` takes our entries out.\n",
				target.Path, target.Command("uninstall"))
		}
	}
	if !withRules {
		return
	}
	for _, rule := range in.Rules() {
		fmt.Fprintf(w, "%s still tells the agent to call `hookctl run`. `hookctl rules remove %s` in that project "+
			"takes the rule out.\n", rule.Path, rule.Agent)
	}
}

func purge(w io.Writer, in install.Installer) error {
	all, err := in.Purge()
	for _, purged := range all {
		where := purged.Paths
		if len(where) > 1 && purged.Dir != "" {
			where = []string{fmt.Sprintf("%d files and folders in %s", len(where), in.Paths.Tilde(purged.Dir))}
		}
		reportAt(w, tense(in, "Deleted ", "Would delete ")+purged.What, where...)
	}
	if len(all) == 0 {
		fmt.Fprintln(w, "Nothing is stored.")
	}
	for _, target := range in.Targets {
		if prefix := target.Setup.Prefix; target.Scope == setup.User && prefix != nil && private.Exists(prefix.Path) {
			fmt.Fprintf(w, "Left %s, which a running client may call. It holds no data; delete it when none runs.\n",
				in.Paths.Tilde(prefix.Path))
		}
	}
	return err
}
