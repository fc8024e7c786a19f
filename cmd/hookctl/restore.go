package main

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/install"
	"hookctl/pkg/install/edit"
)

func restoreVerb() *cli.Command {
	return &cli.Command{
		Name:      "restore",
		Usage:     "list the backups of settings, or put one back",
		ArgsUsage: "[NUMBER]",
		Description: "The newest backup is number 1. What it replaces is backed up first.\n\n" +
			"Examples:\n  hookctl restore\n  hookctl restore 1 --dry-run",
		Flags:  []cli.Flag{dryRunFlag()},
		Action: withInstaller(restore),
	}
}

func restore(c *cli.Context, in install.Installer) error {
	backups, err := in.Editor.Backups()
	if err != nil {
		return err
	}
	backups = slices.DeleteFunc(backups, func(b edit.Backup) bool { return !b.Existed() })
	if !c.Args().Present() {
		return listBackups(c, in, backups)
	}
	number, err := strconv.Atoi(c.Args().First())
	listed := err == nil && number >= 1 && number <= len(backups)
	if !listed || c.NArg() > 1 {
		return withHint(fmt.Errorf("there is no backup %q", c.Args().Slice()[c.NArg()-1]),
			"`hookctl restore` lists them by number.")
	}
	backup := backups[number-1]
	change, prefixUnset, err := in.Restore(backup)
	done := []string{"restored as it was at " + backup.Time.Local().Format(time.DateTime)}
	if prefixUnset {
		done = append(done, "left out the shell prefix: `hookctl install --failures` sets it safely")
	}
	switch {
	case err != nil:
		return err
	case change.Changed():
		reportChange(c.App.Writer, in, change, done...)
	default:
		fmt.Fprintf(c.App.Writer, "%s already equals that backup.\n", backup.Of)
	}
	return nil
}

func listBackups(c *cli.Context, in install.Installer, backups []edit.Backup) error {
	if len(backups) == 0 {
		fmt.Fprintln(c.App.Writer, "There are no backups. One is made before each change to a settings file.")
		return nil
	}
	table := newTable(c.App.Writer)
	fmt.Fprintln(table, "NUMBER\tMADE\tOF")
	for i, backup := range backups {
		fmt.Fprintf(table, "%d\t%s\t%s\n", i+1, backup.Time.Local().Format(time.DateTime), in.Paths.Tilde(backup.Of))
	}
	fmt.Fprintln(table, "\n`hookctl restore NUMBER` puts one back; --dry-run shows the difference.")
	return table.Flush()
}
