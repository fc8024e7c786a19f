package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/agent/claude/window"
	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/output"
	"hookctl/pkg/output/recovery"
)

func filterVerb() *cli.Command {
	return &cli.Command{
		Name:  "filter",
		Usage: "filter stdin to stdout as the hook would",
		Description: "Works whether the hooks are on or off.\n\n" +
			"Example:\n  go test -v ./... | hookctl filter --command 'go test -v ./...' --explain",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "command", Usage: "the command line `CMD` that printed the text"},
			&cli.IntFlag{Name: "exit-code", Usage: "its exit code `N`"},
			&cli.BoolFlag{Name: "explain", Usage: "tell on stderr which rule removed what", DisableDefaultText: true},
		},
		Action: withPaths(filterStdin),
	}
}

func filterStdin(c *cli.Context, paths config.Paths) error {
	input, err := readOutput(c.App.Reader)
	if err != nil {
		return err
	}
	project, _ := os.Getwd()
	result, err := output.Do(paths, output.Job{
		Command:  c.String("command"),
		ExitCode: c.Int("exit-code"),
		Output:   input,
		Window:   window.Default(c.Int("exit-code")),
		Project:  project,
		Store:    recovery.Temp(paths.Temp),
		Explain:  c.Bool("explain"),
	})
	_, badWrite := io.WriteString(c.App.Writer, cmp.Or(result.Text, input))
	if c.Bool("explain") && err == nil {
		explainFilter(c.App.ErrWriter, input, result)
	}
	return cmp.Or(err, badWrite)
}

// readOutput makes room once for a large input. Growing by steps would hold it
// three times over, while room that stays unused costs no memory.
func readOutput(from io.Reader) (string, error) {
	const usualSize = 1 << 20
	var text strings.Builder
	size, err := io.Copy(&text, io.LimitReader(from, usualSize))
	if size == usualSize {
		text.Grow(filter.MaxSize)
		_, err = io.Copy(&text, io.LimitReader(from, filter.MaxSize+1-usualSize))
	}
	if text.Len() > filter.MaxSize {
		return "", withHint(fmt.Errorf("the input is larger than the limit of %d MiB", filter.MaxSize>>20),
			"Pass a part of it, as with `tail -c 50000000`.")
	}
	return text.String(), err
}

func explainFilter(w io.Writer, input string, result filter.Result) {
	if !result.Changed {
		why := "the config exempts it"
		if len(input) < filter.MinSize {
			why = "it is short"
		}
		fmt.Fprintf(w, "left alone: %s\n", cmp.Or(result.Why, why))
		return
	}
	for _, step := range result.Steps {
		fmt.Fprintf(w, "%-15s removed %d lines, %d bytes\n", step.Rule+":", step.Lines, step.Bytes)
	}
	fmt.Fprintf(w, "%-15s %d bytes became %d\n", "in all:", len(input), len(result.Text))
}
