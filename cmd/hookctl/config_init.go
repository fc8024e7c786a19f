package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"hookctl/internal/private"
	"hookctl/pkg/config"
	"hookctl/pkg/filter"
)

// defaultConfig spells every key with its default. Prose starts with "##".
func defaultConfig() string {
	d := filter.Defaults()
	return fmt.Sprintf(`## hookctl's settings. Each value shown is the default: remove the "#" to change it.

[filter]
# enabled = true
## Folders in which it is off, for example ["~/work/secret", "~/clients/*"].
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
## In "aggressive" mode, output past threshold lines is cut to head and tail.
## Setting any of these three turns that cut on in "careful" mode too.
# threshold = %d
# head = %d
# tail = %d
## In that cut, the tail of a command that failed.
# tail_error = %d
## In that cut, a success with no sign of trouble gets half the tail.
# squelch = %t
## Keep errors and warnings alone.
# only_errors = %t
## Keep more for a program whose full output the agent keeps reading.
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
