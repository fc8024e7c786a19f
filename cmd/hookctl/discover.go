package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"hookctl/internal/strs"

	"github.com/urfave/cli/v2"

	"hookctl/internal/tokens"
	"hookctl/pkg/config"
	"hookctl/pkg/output"
	"hookctl/pkg/output/discover"
	"hookctl/pkg/output/ledger"
)

// discoverMemory is where the garbage collector starts to work hard.
const discoverMemory = 150 << 20

func discoverVerb() *cli.Command {
	return &cli.Command{
		Name:        "discover",
		Usage:       "show what the filter would have saved in past conversations",
		ArgsUsage:   "[TRANSCRIPT|FOLDER...]",
		Description: "Reads Claude Code's transcripts, by default all of yours, and writes nothing.\n\nExamples:\n  hookctl discover\n  hookctl discover --json session.jsonl",
		Flags:       []cli.Flag{jsonFlag()},
		Action:      withPaths(discoverSavings),
	}
}

func discoverSavings(c *cli.Context, paths config.Paths) error {
	conf, err := paths.Load()
	if err != nil {
		return err
	}
	roots := c.Args().Slice()
	if len(roots) == 0 {
		roots = []string{filepath.Join(paths.Claude.Dir, "projects")}
	}
	transcripts, err := discover.Find(roots)
	if len(transcripts) == 0 && (err == nil || errors.Is(err, fs.ErrNotExist) && !c.Args().Present()) {
		err = fmt.Errorf("there are no transcripts in %s", strings.Join(roots, ", "))
	}
	if err != nil {
		return withHint(err, "Name Claude Code's .jsonl files, or a folder that holds some.")
	}
	debug.SetMemoryLimit(discoverMemory)
	replay := &discover.Replay{Paths: paths, Config: conf}
	stop := showProgress(replay, transcripts)
	report := replay.Run(transcripts)
	stop()
	for _, message := range report.Errors {
		fmt.Fprintln(c.App.ErrWriter, "hookctl:", message)
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, report)
	}
	table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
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
			fmt.Fprintf(os.Stderr, "\r[%-*s] %4s of %s MB", barWidth, strings.Repeat("#", int(share*barWidth)), percent(share), strs.Thousands(total/1e6))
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

func printDiscovery(w io.Writer, report discover.Report) {
	total := report.Total
	if total.Calls == 0 {
		fmt.Fprintf(w, "Found no finished Bash call in %s. Only Claude Code's transcripts can be read.\n", counted(report.Transcripts, "file"))
		return
	}
	fmt.Fprintf(w, "%s of %s in %s\n\n", bold.on("Estimated tokens"), counted(total.Calls, "Bash call"), counted(report.Transcripts, "transcript"))
	fmt.Fprintf(w, "The model read\t%s\n", strs.Thousands(total.Baseline))
	for _, route := range report.Routes {
		saver := "The hook would save"
		if route.Name == string(output.Failure) {
			saver = "install --failures would save"
		}
		fmt.Fprintf(w, "%s\t%s (%s), in %s\n", saver, strs.Thousands(route.Saved), percent(float64(route.Saved)/float64(max(total.Baseline, 1))), counted(route.Shortened, "call"))
	}
	programs := slices.SortedStableFunc(slices.Values(report.Programs), func(a, b ledger.Totals) int { return cmp.Compare(b.Baseline, a.Baseline) })
	const row = "%s\t%7s\t%11s\t%11s\t%5s\n"
	fmt.Fprintf(w, "\n"+row, "Program", "calls", "saved", "remaining", "share")
	for _, p := range programs[:min(len(programs), shownPrograms)] {
		fmt.Fprintf(w, row, p.Name, strs.Thousands(p.Calls), strs.Thousands(p.Saved), strs.Thousands(p.Sent), percent(p.SavedShare))
	}
	fmt.Fprintln(w, "\nLargest outputs that remain")
	for _, call := range report.Largest {
		fmt.Fprintf(w, "%7s  %s\n", strs.Thousands(call.Tokens), call.Command)
	}
	fmt.Fprintf(w, "\nA token is taken as %d bytes. A replay cannot tell how often the agent would have read\nthe full output; `hookctl stats` counts that.\n", tokens.BytesPerToken)
}
