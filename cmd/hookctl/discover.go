package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"hookctl/internal/pages"
	"hookctl/internal/strs"
	"hookctl/pkg/config"
	"hookctl/pkg/output/discover"
)

const discoverMemory = 150 << 20

func discoverVerb() *cli.Command {
	return &cli.Command{
		Name:      "discover",
		Usage:     "replay past conversations, and show their cost with and without hookctl",
		ArgsUsage: "[TRANSCRIPT|FOLDER...]",
		Description: "Reads Claude Code's transcripts, by default all of yours, and writes nothing.\n\n" +
			"Examples:\n  hookctl discover\n  hookctl discover --json session.jsonl",
		Flags:  []cli.Flag{jsonFlag()},
		Action: withPaths(discoverSavings),
	}
}

func discoverSavings(c *cli.Context, paths config.Paths) error {
	if _, err := paths.Load(); err != nil {
		return err
	}
	roots := c.Args().Slice()
	if len(roots) == 0 {
		roots = []string{filepath.Join(paths.Claude.Dir, "projects")}
	}
	transcripts, err := discover.Find(roots)
	clientNeverRan := errors.Is(err, fs.ErrNotExist) && !c.Args().Present()
	if clientNeverRan || err == nil && len(transcripts) == 0 {
		err = fmt.Errorf("there are no transcripts in %s", strings.Join(roots, ", "))
	}
	if err != nil {
		return withHint(err, "Name Claude Code's .jsonl files, or a folder that holds some.")
	}
	pages.CollectSeldom(discoverMemory)
	replay := &discover.Replay{Paths: paths}
	stop := showProgress(replay, transcripts)
	report := replay.Run(transcripts)
	stop()
	for _, message := range report.Errors {
		fmt.Fprintln(c.App.ErrWriter, "hookctl:", plain(message))
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, report)
	}
	table := newTable(c.App.Writer)
	printDiscovery(table, report)
	return table.Flush()
}

// showProgress draws a bar on stderr, if that is a terminal, until stop is called.
func showProgress(replay *discover.Replay, transcripts []discover.Transcript) (stop func()) {
	if !isTerminal(os.Stderr) {
		return func() {}
	}
	var total int64
	for _, transcript := range transcripts {
		total += transcript.Size
	}
	done := make(chan struct{})
	go func() {
		for ticks := time.Tick(100 * time.Millisecond); ; {
			share := min(1, float64(replay.BytesRead.Load())/float64(max(total, 1)))
			filled := strings.Repeat("#", int(share*barWidth))
			fmt.Fprintf(os.Stderr, "\r[%-*s] %4s of %s MB", barWidth, filled, percent(share), strs.Thousands(total/1e6))
			select {
			case <-ticks:
			case <-done:
				return
			}
		}
	}()
	return func() {
		done <- struct{}{}
		fmt.Fprintf(os.Stderr, "\r%*s\r", 3*barWidth, "")
	}
}
