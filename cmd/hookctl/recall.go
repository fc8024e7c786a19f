package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"hookctl/internal/pages"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/config"
	"hookctl/pkg/memory/recall"
)

const recallMemory = 64 << 20

func recallVerb() *cli.Command {
	return &cli.Command{
		Name:      "recall",
		Usage:     "search what was said in this repository's past conversations",
		ArgsUsage: "WORDS...",
		Description: `Examples:
  hookctl recall why redis dropped
  hookctl recall --all --limit 10 flaky checkout test
  hookctl recall --at ~/.claude/projects/-home-ann-shop/5b1f0c9e.jsonl:212`,
		Flags: []cli.Flag{
			switchFlag("all", "search the conversations of every project"),
			&cli.IntFlag{Name: "limit", Value: 5, Usage: "print at most `N` passages"},
			&cli.StringFlag{Name: "at", Usage: "print the messages around `FILE:LINE`, as a passage gives it"},
			jsonFlag(),
		},
		Action: withPaths(runRecall),
	}
}

func runRecall(c *cli.Context, paths config.Paths) error {
	conf, err := paths.Load()
	if err != nil && !conf.Memory.On(paths.Work) {
		return withHint(err, "Until this is mended, the memory is off.")
	}
	find := searchPassages
	if c.IsSet("at") {
		find = passagesAround
	}
	passages, err := find(c, paths, conf.Memory.Switch)
	switch {
	case err != nil:
		return err
	case c.Bool("json"):
		return printJSON(c.App.Writer, passages)
	case len(passages) == 0 && c.Bool("all"):
		fmt.Fprintln(c.App.Writer, "No conversation has these words.")
	case len(passages) == 0:
		fmt.Fprintln(c.App.Writer, "No conversation of this repository has these words. --all searches every project.")
	default:
		for _, passage := range passages {
			printPassage(c.App.Writer, paths, passage)
		}
		fmt.Fprintln(c.App.Writer, "Read on with `hookctl recall --at FILE:LINE`.")
	}
	return nil
}

func searchPassages(c *cli.Context, paths config.Paths, memory config.Switch) ([]recall.Passage, error) {
	query, err := recall.ParseQuery(strings.Join(c.Args().Slice(), " "))
	if err != nil {
		return nil, usageError(c, err, false)
	}
	limit := c.Int("limit")
	if limit < 1 || limit > recall.MaxLimit {
		return nil, usageErrorf(c, "--limit must be from 1 to %d", recall.MaxLimit)
	}
	var folders []string
	switch {
	case memory.Enabled != nil && !*memory.Enabled:
		return nil, withHint(errors.New("the memory is off"), "See [memory] in "+paths.File()+".")
	case c.Bool("all"):
		folders = transcript.AllFolders(paths.Claude.Dir)
	case !memory.On(paths.Work):
		return nil, withHint(errors.New("the memory is off for this project"), "--all searches the other projects.")
	default:
		folders = transcript.RepositoryFolders(paths.Claude.Dir, paths.Work, paths.Home)
	}
	var transcripts []string
	for _, folder := range folders {
		transcripts = append(transcripts, transcript.In(folder)...)
	}
	pages.CollectSeldom(recallMemory)
	passages, unreadable := recall.Search(transcripts, memory, query, limit)
	if unreadable != nil {
		fmt.Fprintln(c.App.ErrWriter, "hookctl: some conversations were not searched:", unreadable)
	}
	return passages, nil
}

func passagesAround(c *cli.Context, paths config.Paths, memory config.Switch) ([]recall.Passage, error) {
	at := c.String("at")
	colon := strings.LastIndexByte(at, ':')
	line, err := strconv.Atoi(at[colon+1:])
	if err != nil || colon < 1 || c.Args().Present() {
		return nil, usageErrorf(c, "--at takes FILE:LINE, and no words")
	}
	path := at[:colon]
	// A shell leaves the "~" alone within quotes.
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		path = paths.Home + "/" + rest
	}
	return recall.Around(path, line, memory)
}

func printPassage(w io.Writer, paths config.Paths, passage recall.Passage) {
	heading := passage.Speaker
	if !passage.Time.IsZero() {
		heading = passage.Time.Local().Format(minuteFormat) + " " + heading
	}
	if passage.Session == paths.Claude.Session {
		heading += ", in this conversation"
	}
	fmt.Fprintf(w, "%s  %s:%d\n", bold.on(heading), plain(paths.Tilde(passage.Transcript)), passage.Line)
	// The indent keeps a message's own lines from passing for another heading.
	for line := range strings.Lines(passage.Text) {
		fmt.Fprintln(w, strings.TrimRight("  "+plain(line), " "))
	}
	if len(passage.Missing) > 0 {
		fmt.Fprintf(w, "  (lacks: %s)\n", plain(strings.Join(passage.Missing, " ")))
	}
	fmt.Fprintln(w)
}
