package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/urfave/cli/v2"

	"hookctl/internal/strs"
	"hookctl/internal/tokens"
	"hookctl/pkg/config"
	"hookctl/pkg/output"
	"hookctl/pkg/output/ledger"
)

func lastVerb() *cli.Command {
	return &cli.Command{
		Name:      "last",
		Usage:     "show what the model was not shown of the latest output that was cut",
		ArgsUsage: "[N]",
		Description: "Prints a diff from the full output to the filtered one. N counts back: 2 is the cut before." +
			"\n\nExamples:\n  hookctl last\n  hookctl last 3 --project",
		Flags:  append(scopeFlags(), jsonFlag()),
		Action: withPaths(showLast),
	}
}

func showLast(c *cli.Context, paths config.Paths) error {
	number, err := cutNumber(c.Args().Slice())
	if err != nil {
		return usageError(c, err, false)
	}
	scope, report, err := scopedReport(c, paths)
	if err != nil {
		return err
	}
	entry, cut, err := nthCut(report, number, describeScope(paths, scope))
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return printJSON(c.App.Writer, cut)
	}
	printCut(c.App.Writer, paths, entry, cut)
	return nil
}

// cutNumber reads the optional N, which counts back from the latest cut.
func cutNumber(args []string) (int, error) {
	if len(args) == 0 {
		return 1, nil
	}
	number, err := strconv.Atoi(strings.Join(args, " "))
	if err != nil || number < 1 {
		return 0, fmt.Errorf("cannot read %q: give 1 for the latest cut, 2 for the one before", strings.Join(args, " "))
	}
	return number, nil
}

func nthCut(report ledger.Report, number int, scope string) (entry ledger.Entry, cut output.Cut, err error) {
	cuts := report.Total.Cut
	if cuts == 0 {
		return entry, cut, fmt.Errorf("no output has been cut%s", scope)
	}
	if number > cuts {
		return entry, cut, fmt.Errorf("there is no cut %d: the ledger has %s%s", number, strs.Count(cuts, "cut"), scope)
	}
	entry = report.Cut(number)
	if cut, err = output.CutOf(entry); err != nil {
		err = fmt.Errorf("cannot show the cut of %s on %s: %w", entry.Program, entry.Time.Format(minuteFormat), err)
	}
	return entry, cut, err
}

func printCut(w io.Writer, paths config.Paths, entry ledger.Entry, cut output.Cut) {
	var text strings.Builder
	fmt.Fprintln(&text, bold.on("$ "+harmless(cut.Command)))
	fmt.Fprintf(&text, "%s, exit code %d. About %s tokens were printed, and the model read %s.\n",
		entry.Time.Format(minuteFormat), entry.ExitCode,
		strs.Thousands(tokens.OfBytes(entry.Raw)), strs.Thousands(tokens.OfBytes(entry.Sent)))
	lines := func(text string) []byte { return []byte(strings.TrimRight(harmless(text), "\n") + "\n") }
	// This diff stays exact where thousands of lines differ, which the one for settings does not.
	changes := diff.Diff(harmless(paths.Tilde(cut.FullPath)), lines(cut.Full), "what the model read", lines(cut.Shown))
	_, hunks, _ := strings.Cut(string(changes), "\n") // The first line repeats the two names.
	colours := map[byte]style{'+': green, '-': red}
	for line := range strings.Lines(hunks) {
		if colour, ok := colours[line[0]]; ok {
			line = colour.on(strings.TrimSuffix(line, "\n")) + "\n"
		}
		text.WriteString(line)
	}
	fmt.Fprint(w, text.String())
}

// harmless makes a program's output fit to print, so that it cannot drive the
// terminal. Colours go, and each redraw of a line stands on its own.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return '\n'
		case r == '\n' || r == '\t' || !unicode.IsControl(r):
			return r
		default:
			return unicode.ReplacementChar
		}
	}, strings.ReplaceAll(strs.StripEscapes(text), "\r\n", "\n"))
}
