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
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"hookctl/internal/prose"
	"hookctl/pkg/config"
	"hookctl/pkg/memory"
)

func memoryVerb() *cli.Command {
	return &cli.Command{
		Name:        "memory",
		Usage:       "list, show, clear or build memory files",
		Description: "These act on the project that you are in. The start of a session id is enough.\n\nExample:\n  hookctl memory show",
		Subcommands: []*cli.Command{{
			Name:        "list",
			Usage:       "list this project's memory files, newest first",
			Description: "Example:\n  hookctl memory list --json",
			Flags:       []cli.Flag{jsonFlag()},
			Action:      withPaths(listMemory),
		}, {
			Name:        "show",
			Usage:       "print a memory file",
			ArgsUsage:   "[SESSION]",
			Description: "Without SESSION it is the current conversation's, or else the newest.\n\nExample:\n  hookctl memory show 3f2a",
			Action:      withPaths(showMemory),
		}, {
			Name:        "clear",
			Usage:       "delete memory files and their traces",
			ArgsUsage:   "[SESSION]",
			Description: "Without SESSION it is all of this project's. The next compaction writes a file again, but not its preferences.\n\nExample:\n  hookctl memory clear 3f2a --force",
			Flags:       []cli.Flag{switchFlag("force", "also delete files that hold preferences")},
			Action:      withPaths(clearMemory),
		}, {
			Name:        "build",
			Usage:       "print the memory for a transcript, and write nothing",
			ArgsUsage:   "TRANSCRIPT",
			Description: "Claude Code keeps transcripts in ~/.claude/projects.\n\nExample:\n  hookctl memory build session.jsonl --brief",
			Flags:       []cli.Flag{switchFlag("brief", "print the brief that follows a compaction")},
			Action:      buildMemory,
		}},
	}
}

// chosenMemory lists the files of the session in the arguments, with its
// subagents' last, or all files if there is no argument.
func chosenMemory(c *cli.Context, paths config.Paths) (memory.Folder, []memory.Entry, error) {
	wanted := c.Args().First()
	if c.NArg() > 1 || c.NArg() == 1 && wanted == "" {
		return memory.Folder{}, nil, usageErrorf(c, "expected one session id")
	}
	folder, err := memoryFolder(paths, cmp.Or(wanted, os.Getenv(sessionVariable)))
	if err != nil {
		return folder, nil, err
	}
	entries := folder.List(wanted)
	if wanted == "" {
		return folder, entries, nil
	}
	slices.SortFunc(entries, func(a, b memory.Entry) int { return cmp.Compare(len(a.Session), len(b.Session)) })
	isOther := func(e memory.Entry) bool { return !strings.HasPrefix(e.Session+".", entries[0].Session+".") }
	const hint = "`hookctl memory list` shows the sessions of this project."
	switch {
	case len(entries) == 0:
		return folder, nil, withHint(fmt.Errorf("no memory of session %q in %s", wanted, folder.Path()), hint)
	case entries[0].Session != wanted && slices.ContainsFunc(entries, isOther):
		return folder, nil, withHint(fmt.Errorf("more than one session starts with %q", wanted), hint)
	}
	return folder, slices.DeleteFunc(entries, isOther), nil
}

func noMemory(folder memory.Folder) string {
	return "There are no memory files in " + folder.Path() + ". A conversation gets one at its first compaction."
}

func listMemory(c *cli.Context, paths config.Paths) error {
	folder, entries, err := chosenMemory(c, paths)
	switch {
	case err != nil:
		return err
	case c.Bool("json"):
		return printJSON(c.App.Writer, entries)
	case len(entries) == 0:
		fmt.Fprintln(c.App.Writer, noMemory(folder))
		return nil
	}
	table := tabwriter.NewWriter(c.App.Writer, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "SESSION\tUPDATED\tPREFERENCES\tREQUEST")
	for _, e := range entries {
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\n", e.Session, e.Updated.Format("2006-01-02 15:04"), e.Preferences, prose.Start(prose.Line(e.Request), 50))
	}
	return table.Flush()
}

func showMemory(c *cli.Context, paths config.Paths) error {
	folder, entries, err := chosenMemory(c, paths)
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		return withHint(errors.New("no memory files in "+folder.Path()), "A conversation gets one at its first compaction.")
	}
	current := slices.IndexFunc(entries, func(e memory.Entry) bool { return !c.Args().Present() && e.Session == os.Getenv(sessionVariable) })
	text, err := os.ReadFile(entries[max(0, current)].Path)
	if err == nil {
		_, err = c.App.Writer.Write(text)
	}
	return err
}

func clearMemory(c *cli.Context, paths config.Paths) error {
	folder, entries, err := chosenMemory(c, paths)
	if err == nil && len(entries) == 0 {
		fmt.Fprintln(c.App.Writer, noMemory(folder))
	}
	for _, entry := range entries {
		switch failed := folder.Remove(entry.Session, c.Bool("force")); {
		case errors.Is(failed, memory.ErrHasPreferences):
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
	m, err := memory.Build(path)
	if err != nil {
		return withHint(err, hint)
	}
	if m.Empty() {
		return withHint(fmt.Errorf("%s holds no conversation of Claude Code", path), hint)
	}
	word := m.Document
	if c.Bool("brief") {
		word = func() string { return m.Brief("") }
	}
	_, err = io.WriteString(c.App.Writer, word())
	return err
}
