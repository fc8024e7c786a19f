package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"hookctl/internal/private"
	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/install"
	"hookctl/pkg/install/doctor"
	"hookctl/pkg/install/edit"
)

// defaultConfig spells every key with its default. Prose starts with "##".
func defaultConfig() string {
	d := filter.Defaults()
	return fmt.Sprintf(`## hookctl's settings. Each value shown is the default: remove the "#" to change it.

[filter]
# enabled = true
## Folders in which it is off, for example ["~/work/secret"].
# disabled_projects = []

[memory]
# enabled = true
# disabled_projects = []
## Memory files without preferences are deleted after this many days.
# keep_days = %d
## "transcripts" keeps memory files beside the conversations, "project" in the project's .claude folder.
# location = "transcripts"
## Tell a new conversation where the memory of the last one is.
# point_to_last = true

[compact]
# enabled = true
# disabled_projects = []
## The most tokens that a compaction leaves.
# keep_tokens = %d
## Compact a large conversation once it has been idle for this long. "0" means never.
# after_idle = "1h"
## Also compact at the end of any turn past this many tokens. 0 means never.
# at_tokens = 0

## For all commands. The same keys work in [command.NAME], for one program.
[defaults]
## false leaves the output alone.
# enabled = true
## "careful" drops known noise, "lossless" only changes layout, "aggressive" also cuts long output.
# mode = "careful"
## What is still longer than threshold lines is cut to head and tail.
# threshold = %d
# head = %d
# tail = %d
## The tail of a command that failed.
# tail_error = %d
## A success with no sign of trouble gets half the tail.
# squelch = %t
## Keep errors and warnings alone.
# only_errors = %t
## Cut less for a program whose full output the agent keeps reading.
# auto_tune = true
## Regular expressions for lines that always stay, and lines that always go.
# keep = []
# drop = []
`, config.DefaultKeepDays, config.DefaultKeepTokens, d.Threshold, d.Head, d.Tail, d.TailError, d.Squelch, d.OnlyErrors)
}

func defaultSettings() []config.Setting {
	return config.List(strings.ReplaceAll(defaultConfig(), "\n# ", "\n"))
}

const commandSample = `
# [command.make]
# drop = ['^make\[\d+\]: (Entering|Leaving)']

## The results of one MCP server. Their mode is "lossless" unless it is set here.
# [mcp.github]
# enabled = true
# mode = "careful"

`

func configVerb() *cli.Command {
	return &cli.Command{
		Name:        "config",
		Usage:       "print the effective settings, and where each comes from",
		Description: "Examples:\n  hookctl config\n  hookctl config init",
		Flags:       []cli.Flag{jsonFlag()},
		Action:      withInstaller(printConfig),
		Subcommands: []*cli.Command{{
			Name:        "init",
			Usage:       "write a commented config.toml, if there is none",
			Description: "Example:\n  hookctl config init",
			Action:      withPaths(initConfig),
		}},
	}
}

type effectiveSetting struct {
	Key    string `json:"key"`
	Value  string `json:"value"`
	Source string `json:"source"`
}

func printConfig(c *cli.Context, in install.Installer) error {
	if state := doctor.CheckConfig(in); state.Error != "" {
		return withHint(errors.New(state.Error), "Until this is mended, "+state.Effect+".")
	}
	paths := in.Paths
	file, err := edit.Read(paths.File())
	if err != nil {
		return err
	}
	var all []effectiveSetting
	for _, setting := range defaultSettings() {
		all = append(all, effectiveSetting{setting.Key, setting.Value, "default"})
	}
	defaults := len(all)
	for _, setting := range config.List(file.Text) {
		own := effectiveSetting{setting.Key, setting.Value, fmt.Sprintf("%s:%d", paths.File(), setting.Line)}
		if i := slices.IndexFunc(all[:defaults], func(e effectiveSetting) bool { return e.Key == own.Key }); i >= 0 {
			all[i] = own
		} else {
			all = append(all, own)
		}
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, all)
	}
	table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
	for _, setting := range all {
		fmt.Fprintf(table, "%s\t%s\t%s\n", setting.Key, setting.Value, setting.Source)
	}
	if !file.Exists {
		fmt.Fprintf(table, "\nThere is no %s. `hookctl config init` writes one.\n", paths.File())
	}
	return table.Flush()
}

func initConfig(c *cli.Context, paths config.Paths) error {
	if err := os.MkdirAll(paths.Config, 0o700); err != nil {
		return err
	}
	file, _, err := private.Create(paths.File(), os.O_EXCL)
	if errors.Is(err, fs.ErrExist) {
		return withHint(fmt.Errorf("%s exists already", paths.File()), "Edit it, or move it away first.")
	}
	if err != nil {
		return err
	}
	_, err = file.WriteString(defaultConfig() + commandSample + config.ProxySample)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(paths.File()))
	}
	fmt.Fprintln(c.App.Writer, "Wrote", paths.File())
	return nil
}
