package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/install"
	"hookctl/pkg/install/doctor"
)

func doctorVerb() *cli.Command {
	return &cli.Command{
		Name:  "doctor",
		Usage: "run each hook on a sample, and say what is broken",
		Description: "The hooks run as the settings spell them, in a scratch folder. The exit code is 1\n" +
			"if something is broken.\n\nExamples:\n  hookctl doctor\n  hookctl doctor --json",
		Flags: []cli.Flag{jsonFlag()},
		Action: withInstaller(func(c *cli.Context, in install.Installer) (err error) {
			report := doctor.Examine(in)
			if c.Bool("json") {
				err = printJSON(c.App.Writer, report)
			} else {
				err = printReport(c.App.Writer, report)
			}
			if err == nil && !report.OK {
				return cli.Exit("", 1)
			}
			return err
		}),
	}
}

func printReport(w io.Writer, report doctor.Report) error {
	table := newTable(w)
	for _, run := range report.Runs {
		verdict := green.on("ok  ")
		if !run.OK {
			verdict = red.on("FAIL")
		}
		fmt.Fprintf(table, "%s %s\t%s, %s\t%s\t%.1f ms\t%s\n",
			verdict, run.Program, run.Agent, run.Scope, run.Label(), run.Milliseconds, run.Result)
	}
	if len(report.Runs) > 0 {
		fmt.Fprintln(table)
	}
	for _, finding := range report.Findings {
		colour := yellow
		if finding.Level == doctor.Broken {
			colour = red
		}
		fmt.Fprintf(table, "%s %s\n  Fix: %s\n", colour.on(string(finding.Level)+":"), finding.Problem, finding.Fix)
	}
	if report.OK {
		fmt.Fprintln(table, "Nothing is broken.")
	}
	return table.Flush()
}
