package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"hookctl/internal/project"
	"hookctl/pkg/config"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/ledger/compactions"
)

// optionalFlag is a flag whose value may be left out, which gives it the empty text.
type optionalFlag struct{ *cli.StringFlag }

// lacksValue reports whether args start with an optional flag of the verb's that has no value.
func lacksValue(verb *cli.Command, args []string) bool {
	isOptional := slices.ContainsFunc(verb.Flags, func(flag cli.Flag) bool {
		optional, ok := flag.(optionalFlag)
		return ok && optional.Name == strings.TrimLeft(args[0], "-")
	})
	return isOptional && (len(args) == 1 || looksLikeFlag(args[1]))
}

// scopeFlags narrow a verb that reads the ledger to one project or conversation.
func scopeFlags() []cli.Flag {
	return []cli.Flag{
		optionalFlag{&cli.StringFlag{Name: "project", Usage: "only the project in `[FOLDER]`, by default this one"}},
		optionalFlag{&cli.StringFlag{
			Name: "session", Usage: "only the conversation whose id starts with `[ID]`, by default this or the latest",
		}},
	}
}

// scopedReport reads the part of the ledger that a verb's flags pick.
func scopedReport(c *cli.Context, paths config.Paths) (scope ledger.Scope, report ledger.Report, err error) {
	var ok bool
	if scope.Since, ok = parseSince(c.String("since"), time.Now()); !ok {
		const forms = "today, an age such as 12h, 7d or 2w, or a date such as 2026-03-31"
		return scope, report, usageErrorf(c, "cannot read --since %q: give %s", c.String("since"), forms)
	}
	if c.IsSet("project") {
		folder := cmp.Or(c.String("project"), project.Root(paths.Work, paths.Home))
		if scope.Project, err = filepath.Abs(folder); err != nil {
			return scope, report, err
		}
	}
	if c.IsSet("session") {
		scope.Session = cmp.Or(c.String("session"), paths.Claude.Session)
	}
	if report, err = readLedger(paths, scope); err != nil || !c.IsSet("session") {
		return scope, report, err
	}
	switch found := report.Sessions; {
	case scope.Session == "" && len(found) == 0:
		err = errors.New("no conversation is recorded yet")
	case scope.Session == "":
		scope.Session = found[0]
		report, err = readLedger(paths, scope)
	case len(found) > 1:
		err = fmt.Errorf("%d conversations have an id that starts with %q", len(found), scope.Session)
		err = withHint(err, "Give more of the id, as in --session "+found[0])
	case len(found) == 1:
		scope.Session = found[0]
	}
	return scope, report, err
}

func readLedger(paths config.Paths, scope ledger.Scope) (report ledger.Report, err error) {
	book := ledger.In(paths.State)
	records, err := compactions.Read(book)
	if err == nil {
		report, err = book.Report(scope, records)
	}
	if err != nil {
		err = withHint(err, "`hookctl stats --reset` starts a new ledger.")
	}
	return report, err
}

// parseSince returns the zero time for an empty text.
func parseSince(text string, now time.Time) (_ time.Time, ok bool) {
	if text == "today" {
		text = now.Format(time.DateOnly)
	}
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

// describeScope completes a sentence such as "Nothing is recorded". It is empty for the whole ledger.
func describeScope(paths config.Paths, scope ledger.Scope) (words string) {
	if scope.Session != "" {
		words += " for conversation " + ledger.Name(scope.Session)
	}
	if scope.Project != "" {
		words += " in " + ledger.PathName(paths.Tilde(scope.Project))
	}
	if !scope.Since.IsZero() {
		words += " since " + scope.Since.Format(minuteFormat)
	}
	return words
}
