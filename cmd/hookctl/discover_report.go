package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/output"
	"hookctl/pkg/output/discover"
	"hookctl/pkg/output/ledger"
)

func printDiscovery(w io.Writer, report discover.Report) {
	switch {
	case report.Model.Without.Requests > 0:
		printModel(w, report)
	case report.Total.Calls > 0:
		fmt.Fprintf(w, "No request's usage is recorded in %s, so the cost cannot be modelled.\n",
			strs.Count(report.Transcripts, "transcript"))
	default:
		fmt.Fprintf(w, "Found no request and no finished command in %s. Only Claude Code's transcripts can be read.\n",
			strs.Count(report.Transcripts, "file"))
	}
	if report.Total.Calls > 0 {
		printFilterDiscovery(w, report)
	}
}

func printModel(w io.Writer, report discover.Report) {
	model := report.Model
	without, with := model.Without, model.With
	fmt.Fprintf(w, "%s of %s in %s\n\n", bold.on("A replay"),
		strs.Count(without.Requests, "request"), strs.Count(report.Transcripts, "transcript"))
	row := func(cells ...any) {
		fmt.Fprintln(w, strings.TrimRight(fmt.Sprintf("%-16s  %15s %8s  %14s %8s  %s", cells...), " "))
	}
	row("", "context tokens", "", "modelled cost", "", "")
	row("Without hookctl", strs.Thousands(without.Context), "", strs.Thousands(without.Cost), "", "")
	for _, feature := range []struct {
		name, deed string
		discover.Saving
	}{
		{"Filter", "output", model.Filter},
		{"Compaction", "time", model.Compaction},
		{"Early compaction", "time", model.EarlyCompaction},
	} {
		row(feature.name, signed(-feature.Context), change(-feature.Context, without.Context),
			signed(-feature.Cost), change(-feature.Cost, without.Cost), strs.Count(feature.Times, feature.deed))
	}
	row("With hookctl", strs.Thousands(with.Context), change(with.Context-without.Context, without.Context),
		strs.Thousands(with.Cost), change(with.Cost-without.Cost, without.Cost), "")

	verdict := "%.1f%% less"
	if with.Cost > without.Cost {
		verdict = red.on("%.1f%% more")
	}
	gap := max(with.Cost, without.Cost) - min(with.Cost, without.Cost)
	fmt.Fprintf(w, "\nWith hookctl these conversations would have cost "+verdict+".\n", 100*shareOf(gap, without.Cost))
	reads := model.Filter.Reads + model.Compaction.Reads + model.EarlyCompaction.Reads
	readCost := model.Filter.ReadCost + model.Compaction.ReadCost + model.EarlyCompaction.ReadCost
	fmt.Fprintf(w, "That is after a charge of %.1f%% for %s of text that it took away and the agent went on to use.\n",
		100*shareOf(readCost, without.Cost), strs.Count(reads, "read"))
	if without.Summaries > 0 {
		fmt.Fprintf(w, "Summaries by the model, for which you wait: %s without hookctl, and %s with it.\n",
			strs.Thousands(without.Summaries), strs.Thousands(with.Summaries))
	}
	fmt.Fprint(w, "\nContext tokens add up every request. Cost is in uncached input tokens: a cache read counts 0.1,\n"+
		"a cache write 1.25 or 2, and output 5. The agent is taken to work as it did.\n")
}

func signed(number int64) string {
	if number > 0 {
		return "+" + strs.Thousands(number)
	}
	return strs.Thousands(number)
}

func change(by, whole int64) string { return fmt.Sprintf("%+.1f%%", 100*shareOf(by, whole)) }

func printFilterDiscovery(w io.Writer, report discover.Report) {
	total := report.Total
	fmt.Fprintf(w, "\n%s, in estimated tokens of %s, each counted once\n\n",
		bold.on("The filter alone"), strs.Count(total.Calls, "output"))
	fmt.Fprintf(w, "The model read\t%s\n", strs.Thousands(total.Baseline))
	sources := map[output.Route]string{
		output.Hook: "commands that succeeded", output.Failure: "commands that failed", output.MCP: "MCP results",
	}
	for _, route := range report.Routes {
		fmt.Fprintf(w, "Saved on %s\t%s (%s), in %s\n", sources[output.Route(route.Name)],
			strs.Thousands(route.Saved), percent(shareOf(route.Saved, total.Baseline)),
			strs.Count(route.Shortened, "call"))
	}
	largestFirst := func(a, b ledger.Totals) int { return cmp.Compare(b.Baseline, a.Baseline) }
	programs := slices.SortedStableFunc(slices.Values(report.Programs), largestFirst)
	const row = "%s\t%7s\t%11s\t%11s\t%5s\n"
	fmt.Fprintf(w, "\n"+row, "Program", "calls", "saved", "remaining", "share")
	for _, p := range programs[:min(len(programs), shownPrograms)] {
		fmt.Fprintf(w, row, p.Name,
			strs.Thousands(p.Calls), strs.Thousands(p.Saved), strs.Thousands(p.Sent), percent(p.SavedShare))
	}
	fmt.Fprintln(w, "\nLargest outputs that remain")
	for _, call := range report.Largest {
		fmt.Fprintf(w, "%7s  %s\n", strs.Thousands(call.Tokens), call.Command)
	}
}
