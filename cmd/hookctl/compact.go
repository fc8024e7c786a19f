package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"hookctl/internal/private"
	"hookctl/internal/strs"
	"hookctl/pkg/agent/claude/api"
	"hookctl/pkg/agent/claude/compaction"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/compact"
	"hookctl/pkg/config"
	"hookctl/pkg/conversation"
)

func compactVerb() *cli.Command {
	return &cli.Command{
		Name:      "compact",
		Usage:     "show what a compaction would leave of a conversation",
		ArgsUsage: "TRANSCRIPT",
		Description: "Changes nothing, so the file that the markers name is not written.\n\n" +
			"Example:\n  hookctl compact ~/.claude/projects/PROJECT/SESSION.jsonl | less",
		Flags:  []cli.Flag{jsonFlag()},
		Action: withPaths(previewCompaction),
	}
}

func previewCompaction(c *cli.Context, paths config.Paths) error {
	if c.NArg() != 1 {
		return usageErrorf(c, "name one transcript")
	}
	conf, err := paths.Load()
	if err != nil {
		return err
	}
	path, err := filepath.Abs(c.Args().First())
	if err != nil {
		return err
	}
	window, err := readWindow(path)
	if err != nil {
		return err
	}
	result, fallback := compact.Run(window.Messages, compaction.Options(paths, conf.Compact, path, window.Folder))
	if !conf.Compact.On(window.Folder) {
		fallback = errors.New("compaction is switched off in the config")
	}
	switch {
	case fallback != nil && c.Bool("json"):
		return printJSON(c.App.Writer, map[string]string{"fallback": fallback.Error()})
	case fallback != nil:
		_, err = fmt.Fprintln(c.App.Writer, "Claude Code would write its own summary, since", plain(fallback.Error()))
		return err
	case c.Bool("json"):
		return printJSON(c.App.Writer, map[string][]api.Message{"messages": api.Spell(result.Messages)})
	}
	_, err = io.WriteString(c.App.Writer, compactionText(result))
	return err
}

func readWindow(path string) (transcript.Window, error) {
	file, _, err := private.Open(path)
	if err != nil {
		return transcript.Window{}, err
	}
	defer file.Close()
	window, err := transcript.ReadWindow(file)
	if err == nil && len(window.Messages) == 0 {
		err = withHint(fmt.Errorf("%s holds no conversation", path), "Claude Code keeps them in ~/.claude/projects/.")
	}
	return window, err
}

// compactionText spells the shorter conversation for a person.
func compactionText(result compact.Result) string {
	var text strings.Builder
	// Each call is printed right above its result, also one of several that were made together.
	calls := map[string]conversation.Block{}
	for _, message := range result.Messages {
		for _, block := range message.Blocks {
			if block.Kind == conversation.Call {
				calls[block.CallID] = block
				continue
			}
			if call, isResult := calls[block.CallID]; isResult {
				fmt.Fprintln(&text, bold.on(plain(call.Tool)), plain(string(call.Input)))
			}
			writeBlock(&text, message, block)
		}
	}
	fmt.Fprintf(&text, "\n%s → %s estimated tokens\n", strs.Thousands(result.Before), strs.Thousands(result.After))
	return text.String()
}

func writeBlock(w io.Writer, message conversation.Message, block conversation.Block) {
	label, text, indent := "user", block.Text, "  "
	switch {
	case block.Kind == conversation.Result:
		label = ""
	case block.Kind == conversation.Attachment:
		text = "(an image or a document)"
	case block.Kind == conversation.Reminder || message.Generated:
		label = "client"
	case message.Role == conversation.Assistant:
		label = "agent"
	}
	if label != "" {
		fmt.Fprintln(w, bold.on(label+":"))
	}
	for line := range strings.Lines(text) {
		fmt.Fprintln(w, indent+plain(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
	}
}
