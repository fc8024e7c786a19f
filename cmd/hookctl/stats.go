package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"hookctl/internal/strs"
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
	ledger.Scope
	ledger.Report
	Tuned []output.Tuning `json:"tuned"`
	Proxy []usage.Total   `json:"proxy"`
}

func statsVerb() *cli.Command {
	return &cli.Command{
		Name:  "stats",
		Usage: "show what compaction and the filter saved, and the proxy's tokens",
		Description: "Examples:\n  hookctl stats\n  hookctl stats --project --since today\n" +
			"  hookctl stats --session 3f2a --json",
		Flags: append(scopeFlags(),
			&cli.StringFlag{Name: "since", Usage: "count from `WHEN` on: today, 12h, 7d, 2w or a date (2026-03-31)"},
			jsonFlag(),
			switchFlag("reset", "delete the statistics, and with them all tuning"),
		),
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

func showStats(c *cli.Context, paths config.Paths) (err error) {
	report := statsReport{Tuned: []output.Tuning{}, Proxy: []usage.Total{}}
	if report.Scope, report.Report, err = scopedReport(c, paths); err != nil {
		return err
	}
	if conf, err := paths.Load(); err == nil { // With a bad config nothing is filtered.
		report.Tuned = output.Tunings(conf, ledger.In(paths.State))
	}
	if report.Project == "" && report.Session == "" { // The proxy records neither.
		if report.Proxy, err = usage.Since(paths.State, report.Since); err != nil {
			return err
		}
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, report)
	}
	table := newTable(c.App.Writer)
	printLedger(table, report.Report, describeScope(paths, report.Scope))
	printTunings(table, report.Tuned)
	printProxyUsage(table, report.Proxy)
	return table.Flush()
}

func printLedger(w io.Writer, report ledger.Report, scope string) {
	compacted := hasCompactions(report.Compaction)
	if len(report.Days) == 0 && !compacted {
		fmt.Fprintf(w, "Nothing is recorded%s.\n`hookctl discover` shows what past conversations would have saved.\n",
			scope)
		return
	}
	fmt.Fprintf(w, "%s%s\n", bold.on("Estimated tokens"), scope)
	if compacted {
		fmt.Fprintf(w, "\n%s\n", bold.on("Compaction"))
		printCompactions(w, report.Compaction)
	}
	if len(report.Days) == 0 {
		return
	}
	fmt.Fprintf(w, "\n%s, from %s to %s\n",
		bold.on("Filter"), report.Days[0].Name, report.Days[len(report.Days)-1].Name)
	printFiltering(w, report.Total)
	printChart(w, "Day", lastDays(report.Days))
	printChart(w, "Program", bestAndWorst(report.Programs))
	printChart(w, "Route", report.Routes)
	fmt.Fprintf(w, "\nOutput counts as %d bytes a token, against what the client would have shown.\n",
		tokens.BytesPerToken)
	if len(report.Days) > shownDays || len(report.Programs) > shownPrograms {
		fmt.Fprintln(w, "--json lists every day and program.")
	}
}

func hasCompactions(totals ledger.CompactionTotals) bool {
	return totals.Count+totals.Reads+len(totals.Fallbacks) > 0
}

func printCompactions(w io.Writer, totals ledger.CompactionTotals) {
	if totals.Count > 0 {
		fmt.Fprintf(w, "Before\t%s in %s, %s of them early\n",
			strs.Thousands(totals.Before), strs.Count(totals.Count, "compaction"), strs.Thousands(totals.Early))
		fmt.Fprintf(w, "After\t%s (%s left)\n",
			strs.Thousands(totals.After), percent(shareOf(totals.After, totals.Before)))
		fmt.Fprintf(w, "Time\t%.0f ms as a rule, %.0f ms at most\n", totals.MedianMS, totals.LongestMS)
	}
	fmt.Fprintf(w, "Text read back\t%s in %s\n", strs.Thousands(totals.ReadBack), strs.Count(totals.Reads, "read"))
	label := "Left to the client"
	for _, fallback := range totals.Fallbacks {
		fmt.Fprintf(w, "%s\t%s: %s\n", label, strs.Count(fallback.Count, "time"), fallback.Reason)
		label = ""
	}
}

func printFiltering(w io.Writer, total ledger.Totals) {
	fmt.Fprintf(w, "Without hookctl\t%s in %s\n", strs.Thousands(total.Baseline), strs.Count(total.Calls, "call"))
	fmt.Fprintf(w, "With hookctl\t%s, with %s shortened\n",
		strs.Thousands(total.Sent), strs.Count(total.Shortened, "call"))
	fmt.Fprintf(w, "Read back\t%s, after %s of %s (%s)\n",
		strs.Thousands(total.ReadBack), strs.Thousands(total.Recovered), strs.Count(total.Cut, "cut"),
		percent(total.RecoveryRate))
	fmt.Fprintf(w, "Saved\t%s (%s)\n", strs.Thousands(total.Saved), percent(total.SavedShare))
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
		fmt.Fprint(w, "\nTuned\tmode\tbecause of\n")
	}
	for _, t := range tunings {
		fmt.Fprintf(w, "%s\t%s\t%s read back\n", t.Program, t.Mode, strs.Count(t.Recoveries, "cut"))
	}
}
