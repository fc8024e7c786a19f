package main

import (
	"fmt"
	"io"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/output/ledger"
)

const barWidth = 20

// printChart writes a table with a bar for each saving, for a tabwriter.
func printChart(w io.Writer, title string, rows []ledger.Totals) {
	const row = "%-10s\t%7s\t%11s\t%5s\t%9s%s\n"
	var largest int64
	for _, totals := range rows {
		largest = max(largest, totals.Saved, -totals.Saved)
	}
	fmt.Fprintf(w, "\n"+row, title, "calls", "saved", "share", "read back", "")
	for _, t := range rows {
		fmt.Fprintf(w, row, t.Name, strs.Thousands(t.Calls), strs.Thousands(t.Saved), percent(t.SavedShare),
			fmt.Sprintf("%d/%d", t.Recovered, t.Cut), bar(t.Saved, largest))
	}
}

// bar draws a loss with another mark, so that it shows without colour too.
func bar(value, largest int64) string {
	if value == 0 {
		return ""
	}
	width := max(1, int(barWidth*float64(max(value, -value))/float64(largest)))
	if value < 0 {
		return "  " + red.on(strings.Repeat("-", width))
	}
	return "  " + green.on(strings.Repeat("█", width))
}

// shareOf is zero where there is no whole.
func shareOf(part, whole int64) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
