package main

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/install"
	"hookctl/pkg/install/doctor"
)

const shownErrors = 5

func statusVerb() *cli.Command {
	return &cli.Command{
		Name:        "status",
		Usage:       "show what is registered, and whether it is on",
		Description: "Examples:\n  hookctl status\n  hookctl status --json",
		Flags:       []cli.Flag{jsonFlag()},
		Action: withInstaller(func(c *cli.Context, in install.Installer) error {
			status := doctor.ReadStatus(in)
			if c.Bool("json") {
				return printJSON(c.App.Writer, status)
			}
			table := newTable(c.App.Writer)
			printSwitches(table, status)
			printRegistrations(table, status)
			printPlugins(table, status)
			printTrouble(table, status)
			return table.Flush()
		}),
	}
}

func printSwitches(w io.Writer, status doctor.Status) {
	fmt.Fprintf(w, "Version\t%s\n", status.Version)
	if status.Enabled {
		fmt.Fprintf(w, "Hooks\t%s\n", green.on("on"))
	} else {
		fmt.Fprintf(w, "Hooks\t%s (`hookctl enable` turns them on)\n", yellow.on("off"))
	}
	switch config := status.Config; {
	case config.Error != "":
		fmt.Fprintf(w, "Config\t%s\n\tUntil this is mended, %s.\n", red.on(config.Error), config.Effect)
	case config.Exists:
		fmt.Fprintf(w, "Config\t%s\n", config.Path)
	default:
		fmt.Fprintf(w, "Config\tdefaults (there is no %s)\n", config.Path)
	}
	for _, path := range status.Failures {
		fmt.Fprintf(w, "Failures\tread to their end through the shell prefix, by %s\n", path)
	}
}

func printRegistrations(w io.Writer, status doctor.Status) {
	if len(status.Registrations) == 0 {
		fmt.Fprintln(w, "\nNot installed. Next: `hookctl install --enable`.")
	}
	var last install.Target
	for _, r := range status.Registrations {
		if r.Target != last {
			last = r.Target
			fmt.Fprintf(w, "\n%s\n", bold.on(fmt.Sprintf("%s, %s scope: %s", r.Agent, r.Scope, r.Path)))
		}
		state := cmp.Or(r.Version, red.on(r.Problem))
		if r.StandsBack {
			state = "stands back for your own entry"
		}
		fmt.Fprintf(w, "  %s\t%s\t%s\n", r.Label(), r.Binary, state)
	}
}

func printPlugins(w io.Writer, status doctor.Status) {
	for _, p := range status.Plugins {
		fmt.Fprintf(w, "\n%s\n", bold.on(fmt.Sprintf("%s %s, %s scope: %s", p.Agent, p.Kind, p.Scope, p.Dir)))
		if p.Problem == "" {
			fmt.Fprintf(w, "  written by %s\n", p.Version)
		} else {
			fmt.Fprintf(w, "  %s (`%s` mends it)\n", red.on(p.Problem), p.Command("install"))
		}
	}
}

func printTrouble(w io.Writer, status doctor.Status) {
	for _, cause := range status.SettingsErrors {
		fmt.Fprintf(w, "\n%s %s\n", red.on("Unreadable settings:"), cause)
	}
	if len(status.Peers) > 0 {
		fmt.Fprintf(w, "\n%s (`hookctl doctor` tells what they do)\n", bold.on("Other tools' hooks"))
	}
	for _, peer := range status.Peers {
		fmt.Fprintf(w, "  %s\t%s\t%s\n", peer.Tool, peer.Entry.Label(), peer.Path)
	}
	if count := len(status.HookErrors); count > 0 {
		fmt.Fprintf(w, "\n%s (%d in 7 days, in %s)\n", bold.on("Latest hook errors"), count, status.ErrorLog)
		for _, entry := range status.HookErrors[max(0, count-shownErrors):] {
			fmt.Fprintf(w, "  %s\t%s\t%s\n", entry.Time.Local().Format(time.DateTime), entry.Hook, entry.Message)
		}
	}
}
