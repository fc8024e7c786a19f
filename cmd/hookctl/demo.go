package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	json "github.com/goccy/go-json"
	"github.com/urfave/cli/v2"

	"hookctl/fixtures"
	"hookctl/internal/sample"
	"hookctl/pkg/agent"
	"hookctl/pkg/agent/claude/compaction"
	"hookctl/pkg/agent/claude/memoryhook"
	"hookctl/pkg/agent/claude/prompthook"
	"hookctl/pkg/agent/claude/protocol"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/compact"
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
)

func demoVerb() *cli.Command {
	return &cli.Command{
		Name:  "demo",
		Usage: "show what the hooks do, with no client and no set-up",
		Description: "Runs the real code on built-in samples, in a temp folder that it removes.\n\n" +
			"Example:\n  hookctl demo",
		Action: func(c *cli.Context) error {
			stage, err := sample.New()
			if err != nil {
				return err
			}
			defer stage.Close()
			if err := demoCompaction(c.App.Writer, stage); err != nil {
				return err
			}
			if err := demoFilter(c.App.Writer, stage); err != nil {
				return err
			}
			return demoMemory(c.App.Writer, stage)
		},
	}
}

type demoReply struct {
	Context string `json:"additionalContext"`
	Output  struct {
		Stdout string `json:"stdout"`
	} `json:"updatedToolOutput"`
}

func demoCall(stage sample.Stage, handle hook.Handler, event string) (demoReply, error) {
	var reply protocol.Reply[demoReply]
	text, err := stage.Call(handle, event)
	if err == nil && len(text) > 0 {
		err = json.Unmarshal(text, &reply)
	}
	return reply.Output, err
}

func demoCompaction(w io.Writer, stage sample.Stage) error {
	window, err := transcript.ReadWindow(strings.NewReader(fixtures.DemoConversation))
	if err != nil {
		return err
	}
	options := compaction.Options(stage.Paths, config.Compact{}, stage.Transcript, window.Folder)
	result, err := compact.Run(window.Messages, options)
	if err == nil {
		demoSection(w, "What a compaction leaves of a short conversation", compactionText(result))
	}
	return err
}

func demoFilter(w io.Writer, stage sample.Stage) error {
	const glimpse = 6
	reply, err := demoCall(stage, agent.PostTool, "PostToolUse")
	if err != nil {
		return err
	}
	lines := strings.Split(fixtures.DemoOutput, "\n")
	demoSection(w, "Before: what the command printed ("+demoSize(fixtures.DemoOutput)+")",
		fmt.Sprintf("$ %s\n%s\n(and so on)", fixtures.DemoCommand, strings.Join(lines[:glimpse], "\n")))
	demoSection(w, "After: what posttool lets the model read ("+demoSize(reply.Output.Stdout)+")", reply.Output.Stdout)
	return nil
}

func demoMemory(w io.Writer, stage sample.Stage) error {
	if _, err := demoCall(stage, memoryhook.PreCompact, "PreCompact"); err != nil {
		return err
	}
	file, err := os.ReadFile(stage.MemoryFile())
	if err != nil {
		return err
	}
	demoSection(w, "The memory file of another conversation, as each compaction writes it", string(file))
	pointer, err := demoCall(stage, prompthook.UserPrompt, "UserPromptSubmit")
	if err != nil {
		return err
	}
	demoSection(w, "The pointer that userprompt adds to each later prompt", pointer.Context)
	fmt.Fprintln(w, "Nothing was installed. Next: `hookctl install --enable`.")
	return nil
}

func demoSize(text string) string {
	return fmt.Sprintf("%d lines, %d bytes", strings.Count(strings.TrimSpace(text), "\n")+1, len(text))
}

func demoSection(w io.Writer, title, text string) {
	fmt.Fprintf(w, "%s\n\n", bold.on(title))
	for line := range strings.Lines(strings.TrimRight(text, "\n")) {
		fmt.Fprint(w, "    ", line)
	}
	fmt.Fprint(w, "\n\n")
}
