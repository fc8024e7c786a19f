package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/install"
	"hookctl/pkg/install/edit"
	"hookctl/pkg/install/rulefile"
)

const rulesCaveat = `
This is best effort: the model may ignore the rule.
The agent's permission rules will see the prefixed command. Do not add a blanket
allow rule for "hookctl run": it would allow everything.`

func rulesVerb() *cli.Command {
	agents := strings.Join(rulefile.Agents(), "|")
	return &cli.Command{
		Name:  "rules",
		Usage: "manage a project rule that sends noisy commands through hookctl run",
		Description: "For agents whose output no hook can replace.\n" + rulesCaveat +
			"\n\nExample:\n  hookctl rules install codex",
		Subcommands: []*cli.Command{{
			Name:        "install",
			Usage:       "add the rule to an agent's rule file",
			ArgsUsage:   agents,
			Description: "Example:\n  hookctl rules install cursor",
			Flags:       []cli.Flag{dryRunFlag()},
			Action: func(c *cli.Context) error {
				err := changeRule(rulefile.File.Install, "added the rule", "The rule is already in")(c)
				if err == nil {
					fmt.Fprintln(c.App.Writer, rulesCaveat)
				}
				return err
			},
		}, {
			Name:        "remove",
			Aliases:     []string{"uninstall"},
			Usage:       "take the rule out again",
			ArgsUsage:   agents,
			Description: "Example:\n  hookctl rules remove cursor",
			Flags:       []cli.Flag{dryRunFlag()},
			Action:      changeRule(rulefile.File.Remove, "removed the rule", "There is no rule in"),
		}, {
			Name:        "print",
			Usage:       "print the rule",
			Description: "Example:\n  hookctl rules print",
			Action: func(c *cli.Context) error {
				_, err := fmt.Fprint(c.App.Writer, rulefile.Text)
				return err
			},
		}},
	}
}

func changeRule(apply func(rulefile.File, edit.Editor) (edit.Change, error), done, unchanged string) cli.ActionFunc {
	return withInstaller(func(c *cli.Context, in install.Installer) error {
		if c.NArg() != 1 {
			return usageErrorf(c, "name one agent: %s", c.Command.ArgsUsage)
		}
		file, err := rulefile.For(c.Args().First(), in.Project)
		if err != nil {
			return err
		}
		change, err := apply(file, in.Editor)
		switch {
		case err != nil:
			return err
		case change.Changed():
			reportChange(c.App.Writer, in, change, done)
		default:
			fmt.Fprintln(c.App.Writer, unchanged, file.Path)
		}
		return nil
	})
}
