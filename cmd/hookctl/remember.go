package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"hookctl/internal/private"
	"hookctl/pkg/agent/claude/session"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/config"
	"hookctl/pkg/memory"
)

// sessionVariable names the conversation in the agent's shell.
const sessionVariable = "CLAUDE_CODE_SESSION_ID"

const maxNoteSize = 2000

func rememberVerb() *cli.Command {
	return &cli.Command{
		Name:      "remember",
		Usage:     "keep a note for a conversation, or for the repository",
		ArgsUsage: "NOTE...",
		Description: "The agent runs this from its shell, in any folder, and gets the note after every compaction.\n" +
			"With --project, every new conversation in the repository gets it too.\n" +
			"The permission rule Bash(hookctl remember *) lets the agent do so without asking.\n\n" +
			"Example:\n  hookctl remember --project \"Use pnpm, never npm\"",
		Flags:  []cli.Flag{sessionFlag(), switchFlag("project", "keep it for the repository, in all its worktrees")},
		Action: withPaths(remember),
	}
}

func sessionFlag() cli.Flag {
	return &cli.StringFlag{
		Name:    "session",
		Usage:   "the conversation's `ID`, or its start, from outside it",
		EnvVars: []string{sessionVariable},
	}
}

func remember(c *cli.Context, paths config.Paths) error {
	note := memory.CleanNote(strings.Join(c.Args().Slice(), " "))
	switch {
	case note == "":
		return usageErrorf(c, "there is nothing to remember: give the note as an argument")
	case len(note) > maxNoteSize:
		return fmt.Errorf("the note has %d bytes, and the limit is %d: keep it short", len(note), maxNoteSize)
	case c.String("session") == "" && !c.Bool("project"):
		return withHint(errors.New("not in a conversation: "+sessionVariable+" is not set"),
			"Name one with --session ID, or keep the note for the whole repository with --project.")
	}
	project, conversation, err := notesTarget(c, paths)
	if err != nil {
		return err
	}
	if !project.On() {
		off := errors.Join(errors.New("the memory is off for "+project.Dir), project.BadConfig)
		return withHint(off, "See [memory] in "+paths.File()+".")
	}
	// A repeated note moves to the end, as the newest.
	adding := func(line string) func([]string) ([]string, error) {
		return func(notes []string) ([]string, error) {
			return append(slices.DeleteFunc(notes, func(old string) bool { return old == line }), line), nil
		}
	}
	var receipt string
	if conversation == nil {
		notes := project.Notes()
		receipt = fmt.Sprintf("Remembered for every conversation in %s:\n- %s\n", notes.Repository, note)
		err = notes.Update(adding(note))
	} else {
		file := conversation.File.Path()
		if err = conversation.Annotate(adding("- " + note)); isSandboxed(err, paths) && isRecorded(conversation) {
			file, err = "", nil
		}
		receipt = transcript.Receipt(conversation.ID, file, note)
	}
	if err != nil {
		return withSandboxHint(fmt.Errorf("nothing was saved: %w", err), paths)
	}
	fmt.Fprint(c.App.Writer, receipt)
	if !paths.Enabled() {
		fmt.Fprintln(c.App.Writer, "The hooks are off, so the agent will not see it. `hookctl enable` turns them on.")
	}
	return nil
}

// isSandboxed reports a write that was refused to a command of the agent's, as the client's sandbox does.
func isSandboxed(err error, paths config.Paths) bool {
	return paths.Claude.Session != "" && (errors.Is(err, syscall.EROFS) || errors.Is(err, fs.ErrPermission))
}

func withSandboxHint(err error, paths config.Paths) error {
	if !isSandboxed(err, paths) {
		return err
	}
	return withHint(err, "In Claude Code's sandbox, only a plain `hookctl remember NOTE` works, for this "+
		"conversation. The user can run this command in a terminal.")
}

// isRecorded reports that what we print will stand in the conversation's transcript.
func isRecorded(conversation *session.Session) bool {
	stdout, err := os.Stdout.Stat()
	isDiscarded := err != nil || stdout.Mode()&fs.ModeDevice != 0
	isOurs := conversation.ID == conversation.Paths.Claude.Session
	return !isDiscarded && isOurs && private.Exists(conversation.Transcript)
}

// notesTarget finds the project and the conversation that the flags name. With --project there is no conversation.
func notesTarget(c *cli.Context, paths config.Paths) (session.Project, *session.Session, error) {
	id := c.String("session")
	project := session.Locate(paths, id)
	if id == "" {
		return project, nil, nil
	}
	full, err := project.FullID(id)
	if full != id {
		project = session.Locate(paths, full)
	}
	if err != nil || c.Bool("project") {
		return project, nil, err
	}
	conversation, err := project.Session(full, "")
	return project, conversation, err
}
