package main

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/urfave/cli/v2"

	"hookctl/internal/tokens"
	"hookctl/pkg/config"
	"hookctl/pkg/output"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/proxy/usage"
)

const (
	shownDays     = 14
	shownPrograms = 12
)

type statsReport struct {
	Since time.Time `json:"since,omitzero"`
	ledger.Summary
	Tuned []output.Tuning `json:"tuned"`
	Proxy []usage.Total   `json:"proxy"`
}

func statsVerb() *cli.Command {
	return &cli.Command{
		Name:        "stats",
		Usage:       "show what the filter saved, by day and by program, and the proxy's tokens",
		Description: "Examples:\n  hookctl stats\n  hookctl stats --since 7d --json",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "since", Usage: "count from `WHEN` on: 12h, 7d, 2w or a date such as 2026-03-31"},
			jsonFlag(),
			switchFlag("reset", "delete the statistics, and with them all tuning"),
		},
		Action: withPaths(func(c *cli.Context, paths config.Paths) error {
			if c.Bool("reset") {
				return resetStats(c, paths)
			}
			return showStats(c, paths)
		}),
	}
}

func resetStats(c *cli.Context, paths config.Paths) error {
	if c.NumFlags() > 1 {
		return usageErrorf(c, "--reset deletes everything, and takes no other flag")
	}
	if err := errors.Join(ledger.In(paths.State).Reset(), usage.Reset(paths.State)); err != nil {
		return err
	}
	fmt.Fprintln(c.App.Writer, "The statistics and all tuning are reset.")
	return nil
}

func showStats(c *cli.Context, paths config.Paths) error {
	since, ok := parseSince(c.String("since"), time.Now())
	if !ok {
		return usageErrorf(c, "cannot read --since %q: give an age such as 12h, 7d or 2w, or a date such as 2026-03-31", c.String("since"))
	}
	book := ledger.In(paths.State)
	entries, err := book.All()
	if err != nil {
		return withHint(err, "`hookctl stats --reset` starts a new ledger.")
	}
	var tally ledger.Tally
	for entry := range entries {
		if !entry.Time.Before(since) {
			tally.Add(entry)
		}
	}
	report := statsReport{Since: since, Summary: tally.Summary(), Tuned: []output.Tuning{}}
	if conf, err := paths.Load(); err == nil { // With a bad config nothing is filtered.
		report.Tuned = output.Tunings(conf, book)
	}
	if report.Proxy, err = usage.Since(paths.State, since); err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, report)
	}
	table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
	printSavings(table, report)
	printTunings(table, report.Tuned)
	printProxyUsage(table, report.Proxy)
	return table.Flush()
}

// parseSince returns the zero time for an empty text.
func parseSince(text string, now time.Time) (_ time.Time, ok bool) {
	if date, err := time.ParseInLocation(time.DateOnly, text, now.Location()); err == nil || text == "" {
		return date, true
	}
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		number, found := strings.CutSuffix(text, unit)
		if count, err := strconv.ParseUint(number, 10, 16); found && err == nil {
			return now.AddDate(0, 0, -days*int(count)), true
		}
	}
	age, err := time.ParseDuration(text)
	return now.Add(-age), err == nil && age > 0
}

func printSavings(w io.Writer, report statsReport) {
	total := report.Total
	if len(report.Days) == 0 {
		fmt.Fprintln(w, "No calls are recorded for this period. `hookctl discover` shows what past conversations would have saved.")
		return
	}
	fmt.Fprintf(w, "%s from %s to %s\n\n", bold.on("Estimated tokens"), report.Days[0].Name, report.Days[len(report.Days)-1].Name)
	fmt.Fprintf(w, "Without hookctl\t%s in %s\n", grouped(total.Baseline), counted(total.Calls, "call"))
	fmt.Fprintf(w, "With hookctl\t%s, with %s shortened\n", grouped(total.Sent), counted(total.Shortened, "call"))
	fmt.Fprintf(w, "Read back\t%s, after %d of %s (%s)\n", grouped(total.ReadBack), total.Recovered, counted(total.Cut, "cut"), percent(total.RecoveryRate))
	fmt.Fprintf(w, "Saved\t%s (%s)\n", grouped(total.Saved), percent(total.SavedShare))
	printChart(w, "Day", lastDays(report.Days))
	printChart(w, "Program", bestAndWorst(report.Programs))
	printChart(w, "Route", report.Routes)
	fmt.Fprintf(w, "\nA token is taken as %d bytes, counted against what the client would have shown.\n", tokens.BytesPerToken)
	if len(report.Days) > shownDays || len(report.Programs) > shownPrograms {
		fmt.Fprintln(w, "--json lists every day and program.")
	}
}

func lastDays(days []ledger.Totals) []ledger.Totals { return days[max(0, len(days)-shownDays):] }

// bestAndWorst shortens a list that is sorted by saving, and keeps its largest losses.
func bestAndWorst(programs []ledger.Totals) []ledger.Totals {
	if len(programs) <= shownPrograms {
		return programs
	}
	losses := 0
	for losses < shownPrograms/2 && programs[len(programs)-1-losses].Saved < 0 {
		losses++
	}
	best := shownPrograms - losses
	return append(programs[:best:best], programs[len(programs)-losses:]...)
}

func printTunings(w io.Writer, tunings []output.Tuning) {
	if len(tunings) > 0 {
		fmt.Fprint(w, "\nTuned\tthreshold\thead\ttail\ttail_error\tbecause of\n")
	}
	for _, t := range tunings {
		fmt.Fprintf(w, "%s\t%d\t%d\t%d\t%d\t%s read back, %s in a row\n",
			t.Program, t.Threshold, t.Head, t.Tail, t.TailError, counted(t.Recoveries, "cut"), counted(t.Failures, "failure"))
	}
}
