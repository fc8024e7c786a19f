// Hookctl installs, switches and inspects the hooks. Each verb has a file.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"hookctl/internal/version"
)

func verbs() []*cli.Command {
	return []*cli.Command{
		demoVerb(),
		installVerb(),
		uninstallVerb(),
		enableVerb(),
		disableVerb(),
		statusVerb(),
		doctorVerb(),
		configVerb(),
		restoreVerb(),
		rulesVerb(),
		completionVerb(),

		compactVerb(),
		filterVerb(),
		runVerb(),
		statsVerb(),
		lastVerb(),
		discoverVerb(),
		proxyVerb(),

		memoryVerb(),
		rememberVerb(),
		forgetVerb(),
		recallVerb(),
	}
}

func newApp(verbs []*cli.Command) *cli.App {
	app := &cli.App{
		Name:                      "hookctl",
		Usage:                     "keep a coding agent's context small and its memory intact",
		Description:               "Start with:\n  hookctl demo\n  hookctl install --enable",
		Version:                   version.String(),
		Commands:                  verbs,
		Action:                    listVerbs,
		OnUsageError:              usageError,
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {}, // main alone prints and exits
	}
	cli.VersionPrinter = func(c *cli.Context) { fmt.Fprintln(c.App.Writer, c.App.Name, c.App.Version) }
	applyConventions(app.Commands)
	return app
}

func main() {
	app := newApp(append(append(verbs(), slashVerb(), saveLeftoverVerb()), buildVerbs()...))
	args := os.Args
	if len(args) > 2 && args[1] == "help" && app.Command(args[2]) == nil {
		args = []string{args[0], args[2]} // For our suggestion, where the library has none.
	}
	err := app.Run(flagsFirst(app.Commands, args))
	if err == nil {
		return
	}
	if message := err.Error(); message != "" {
		fmt.Fprintln(os.Stderr, "hookctl:", message)
	}
	if exit, ok := errors.AsType[cli.ExitCoder](err); ok {
		os.Exit(exit.ExitCode())
	}
	os.Exit(1)
}
