package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"hookctl/pkg/config"
	"hookctl/pkg/memory"
)

// sessionVariable names the conversation in the agent's shell.
const sessionVariable = "CLAUDE_CODE_SESSION_ID"

func rememberVerb() *cli.Command {
	return &cli.Command{
		Name:      "remember",
		Usage:     "add a preference to a conversation's memory",
		ArgsUsage: "NOTE...",
		Description: "The agent runs this from its shell, in any folder. The note is in the brief after every compaction.\n" +
			"The permission rule Bash(hookctl remember *) lets it do so without asking.\n\n" +
			"Example:\n  hookctl remember \"Use pnpm, never npm\"",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "session", Usage: "the conversation's `ID`, or its start, from outside it", EnvVars: []string{sessionVariable}},
		},
		Action: withPaths(remember),
	}
}

func remember(c *cli.Context, paths config.Paths) error {
	note, session := strings.Join(c.Args().Slice(), " "), c.String("session")
	if strings.TrimSpace(note) == "" {
		return usageErrorf(c, "there is nothing to remember: give the note as an argument")
	}
	if session == "" {
		return withHint(errors.New("not in a conversation: "+sessionVariable+" is not set"),
			"Name one with --session ID. `hookctl memory list` shows those of this project.")
	}
	folder, err := memoryFolder(paths, session)
	if err != nil {
		return err
	}
	if full, err := folder.FullID(paths, session); err != nil {
		return err
	} else if full != session {
		session, folder = full, memory.Find(paths, folder.Project, full)
	}
	settings, badConfig := paths.Load()
	if !settings.Memory.On(folder.Project) {
		return withHint(errors.Join(errors.New("the memory is off for "+folder.Project), badConfig), "See [memory] in "+paths.File()+".")
	}
	file, err := folder.File(session)
	if err != nil {
		return err
	}
	if note, err = file.Remember(note); err != nil {
		return fmt.Errorf("nothing was saved: %w", err)
	}
	fmt.Fprintf(c.App.Writer, "Remembered in %s:\n- %s\n", file.Path(), note)
	if !paths.Enabled() {
		fmt.Fprintln(c.App.Writer, "The hooks are off, so the agent will not be shown it. `hookctl enable` turns them on.")
	}
	return nil
}

func memoryFolder(paths config.Paths, session string) (memory.Folder, error) {
	dir, err := os.Getwd()
	if err != nil {
		return memory.Folder{}, err
	}
	return memory.Find(paths, dir, session), nil
}
