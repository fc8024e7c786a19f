package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"hookctl/internal/prose"
	"hookctl/pkg/agent/claude/session"
	"hookctl/pkg/config"
	"hookctl/pkg/memory/render"
	"hookctl/pkg/memory/store"
)

func memoryVerb() *cli.Command {
	return &cli.Command{
		Name:  "memory",
		Usage: "list, show, clear or build memory files",
		Description: "These act on the project that you are in. The start of a session id is enough.\n\n" +
			"Example:\n  hookctl memory show",
		Subcommands: []*cli.Command{{
			Name:        "list",
			Usage:       "list this project's notes and memory files, newest file first",
			Description: "Example:\n  hookctl memory list --json",
			Flags:       []cli.Flag{jsonFlag(), switchFlag("project", "list only the repository's notes")},
			Action:      withPaths(listMemory),
		}, {
			Name:      "show",
			Usage:     "print a memory file",
			ArgsUsage: "[SESSION]",
			Description: "Without SESSION it is the current conversation's, or else the newest.\n\n" +
				"Example:\n  hookctl memory show 3f2a",
			Action: withPaths(showMemory),
		}, {
			Name:      "clear",
			Usage:     "delete memory files and their traces",
			ArgsUsage: "[SESSION]",
			Description: "Without SESSION it is all of this project's. The next compaction writes a file again,\n" +
				"but not its preferences. The repository's notes stay.\n\n" +
				"Example:\n  hookctl memory clear 3f2a --force",
			Flags:  []cli.Flag{switchFlag("force", "also delete files that hold preferences")},
			Action: withPaths(clearMemory),
		}, {
			Name:      "build",
			Usage:     "print the memory for a transcript, and write nothing",
			ArgsUsage: "TRANSCRIPT",
			Description: "Claude Code keeps transcripts in ~/.claude/projects.\n\n" +
				"Example:\n  hookctl memory build session.jsonl --brief",
			Flags:  []cli.Flag{switchFlag("brief", "print the brief that follows a compaction")},
			Action: buildMemory,
		}},
	}
}

// chosenMemory lists the files of the session in the arguments, with its
// subagents' last, or all files if there is no argument.
func chosenMemory(c *cli.Context, paths config.Paths) (session.Project, []store.Entry, error) {
	wanted := c.Args().First()
	if c.NArg() > 1 || c.NArg() == 1 && wanted == "" {
		return session.Project{}, nil, usageErrorf(c, "expected one session id")
	}
	project := session.Locate(paths, cmp.Or(wanted, paths.Claude.Session))
	entries := project.List(wanted)
	if wanted == "" {
		return project, entries, nil
	}
	slices.SortStableFunc(entries, func(a, b store.Entry) int { return cmp.Compare(len(a.Session), len(b.Session)) })
	isOther := func(e store.Entry) bool { return !strings.HasPrefix(e.Session+".", entries[0].Session+".") }
	const hint = "`hookctl memory list` shows the sessions of this project."
	switch {
	case len(entries) == 0:
		return project, nil, withHint(fmt.Errorf("no memory of session %q in %s", wanted, project.Dir), hint)
	case entries[0].Session != wanted && slices.ContainsFunc(entries, isOther):
		return project, nil, withHint(fmt.Errorf("more than one session starts with %q", wanted), hint)
	}
	return project, slices.DeleteFunc(entries, isOther), nil
}

const whenMemoryComes = "A conversation gets one at its first compaction."

func noMemory(project session.Project) string {
	return "There are no memory files in " + project.Folder().Path() + ". " + whenMemoryComes
}

func listMemory(c *cli.Context, paths config.Paths) error {
	project, entries, err := chosenMemory(c, paths)
	switch {
	case err != nil:
		return err
	case c.Bool("project"):
		return listNotes(c, project)
	case c.Bool("json"):
		return printJSON(c.App.Writer, entries)
	case len(entries) == 0:
		fmt.Fprintln(c.App.Writer, noMemory(project))
	default:
		table := newTable(c.App.Writer)
		fmt.Fprintln(table, "SESSION\tUPDATED\tPREFERENCES\tREQUEST")
		for _, e := range entries {
			updated, request := e.Updated.Format(minuteFormat), prose.Start(prose.Line(e.Request), 50)
			fmt.Fprintf(table, "%s\t%s\t%d\t%s\n", e.Session, updated, e.Preferences, request)
		}
		if err := table.Flush(); err != nil {
			return err
		}
	}
	fmt.Fprintln(c.App.Writer)
	return listNotes(c, project)
}

// listNotes numbers the repository's notes as forget takes them.
func listNotes(c *cli.Context, project session.Project) error {
	file := project.Notes()
	notes, err := file.Read()
	switch {
	case err != nil:
		return err
	case c.Bool("json"):
		return printJSON(c.App.Writer, append([]string{}, notes...))
	case len(notes) == 0:
		fmt.Fprintf(c.App.Writer, "%s has no notes. `hookctl remember --project` adds one.\n", file.Repository)
		return nil
	}
	fmt.Fprintf(c.App.Writer, "Notes for %s:\n", file.Repository)
	for i, note := range notes {
		fmt.Fprintf(c.App.Writer, "%3d  %s\n", i+1, note)
	}
	return nil
}

func showMemory(c *cli.Context, paths config.Paths) error {
	project, entries, err := chosenMemory(c, paths)
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		return withHint(errors.New("no memory files in "+project.Folder().Path()), whenMemoryComes)
	}
	isCurrent := func(e store.Entry) bool { return !c.Args().Present() && e.Session == paths.Claude.Session }
	text, err := os.ReadFile(entries[max(0, slices.IndexFunc(entries, isCurrent))].Path)
	if err == nil {
		_, err = c.App.Writer.Write(text)
	}
	return err
}

func clearMemory(c *cli.Context, paths config.Paths) error {
	project, entries, err := chosenMemory(c, paths)
	if err == nil && len(entries) == 0 {
		fmt.Fprintln(c.App.Writer, noMemory(project))
	}
	for _, entry := range entries {
		switch failed := entry.File.Remove(c.Bool("force")); {
		case errors.Is(failed, store.ErrHasPreferences):
			fmt.Fprintf(c.App.Writer, "Kept %s: it holds preferences, and --force deletes those too.\n", entry.Session)
		case failed != nil:
			return failed
		default:
			fmt.Fprintf(c.App.Writer, "Deleted %s.\n", entry.Session)
		}
	}
	return err
}

func buildMemory(c *cli.Context) error {
	if c.NArg() != 1 {
		return usageErrorf(c, "expected the path of one transcript")
	}
	const hint = "Claude Code keeps its transcripts as ~/.claude/projects/*/SESSION.jsonl."
	path, err := filepath.Abs(c.Args().First())
	if err != nil {
		return err
	}
	m, err := session.Build(path)
	if err != nil {
		return withHint(err, hint)
	}
	if m == nil {
		return withHint(fmt.Errorf("%s holds no conversation of Claude Code", path), hint)
	}
	text := render.Document(m)
	if c.Bool("brief") {
		text = render.Brief(m, render.Reach{}) + "\n"
	}
	_, err = io.WriteString(c.App.Writer, text)
	return err
}
