package memory

import (
	"fmt"
	"slices"
	"strings"

	"hookctl/internal/prose"
	"hookctl/internal/strs"
	"hookctl/pkg/agent/claude/transcript"
)

const (
	longestEntry  = 4000
	shortestEntry = 110
	// The first and the newest entries stay this many times longer than the rest.
	favour        = 4
	newestEntries = 8
	// firstEntries are the last to be dropped: they set the task and its rules.
	firstEntries = 10
)

// history lists all that was said, within a budget. It shortens the old and
// long entries as far as it can before it drops any.
func (m *Memory) history(tokenBudget, lineBudget int) string {
	if len(m.Said) == 0 {
		return "Nothing is recorded yet.\n"
	}
	lead := "What " + m.speaker() + " said, oldest first. This is history: it may be done, cancelled or superseded.\n"
	tokenBudget, lineBudget = tokenBudget-tokens(lead)-50, lineBudget-4
	for width := longestEntry; ; width = max(shortestEntry, width*3/4) {
		entries := m.newestEntries(width, tokenBudget, lineBudget)
		if len(entries) < len(m.Said) && width > shortestEntry {
			continue
		}
		if missing := len(m.Said) - len(entries) + m.Unlisted; missing > 0 {
			lead += "\n" + strs.Count(missing, "older message") + " did not fit, and can be found in the transcript.\n"
		}
		return lead + strings.Join(entries, "")
	}
}

// newestEntries words the first entries, and as many of the newest as fit.
func (m *Memory) newestEntries(width, tokenBudget, lineBudget int) []string {
	take := func(entries []string, i int) ([]string, bool) {
		entry := m.entry(i, width)
		tokenBudget, lineBudget = tokenBudget-tokens(entry), lineBudget-strings.Count(entry, "\n")
		if tokenBudget < 0 || lineBudget < 0 {
			return entries, false
		}
		return append(entries, entry), true
	}
	var first, newest []string
	fits := true
	for i := 0; fits && i < min(firstEntries, len(m.Said)); i++ {
		first, fits = take(first, i)
	}
	for i := len(m.Said) - 1; fits && i >= firstEntries; i-- {
		newest, fits = take(newest, i)
	}
	slices.Reverse(newest)
	return append(first, newest...)
}

func (m *Memory) entry(i, width int) string {
	u, tight := m.Said[i], width <= 3*shortestEntry
	if i == 0 || i >= len(m.Said)-newestEntries {
		width, tight = min(longestEntry, width*favour), false
	}
	if u.Kind == transcript.Handover || len(m.Request) > 0 && u.Line == m.Request[0].Line {
		width = min(width, 400) // The latest of these is in full further up.
	}
	if !tight {
		return fmt.Sprintf("\nLine %s, %s:\n%s", m.place(u.Line), manner(u, 200), quoteWithin(u.Text, width))
	}
	// One line an entry, since a Read call has only so many.
	how := ""
	if u.Kind != transcript.Prompt || len(u.Text) < 20 {
		how = ", " + manner(u, 60)
	}
	return fmt.Sprintf("- Line %s%s: %s\n", m.place(u.Line), how, prose.Ends(prose.Line(prose.Ends(u.Text, 8*width)), width))
}
