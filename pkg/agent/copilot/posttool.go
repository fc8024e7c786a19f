// Package copilot adapts the events of Copilot CLI to the filter.
package copilot

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	json "github.com/goccy/go-json"

	"hookctl/internal/private"
	"hookctl/pkg/filter"
	"hookctl/pkg/hook"
	"hookctl/pkg/output"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/recovery"
)

// copilotLimit is the size past which the client saves output and shows a preview.
const copilotLimit = 20_000

type copilotEvent struct {
	Cwd      string          `json:"cwd"`
	ToolName string          `json:"toolName"`
	ToolArgs json.RawMessage `json:"toolArgs"`
	Result   copilotResult   `json:"toolResult"`
}

type copilotResult struct {
	Type string `json:"resultType"`
	Text string `json:"textResultForLlm"`
}

// PostTool answers the event that follows a tool call.
func PostTool(call hook.Call) ([]byte, error) {
	var event copilotEvent
	if err := call.Decode(&event); err != nil || event.ToolName != "bash" && event.ToolName != "view" {
		return nil, err
	}
	var args struct{ Command, Path string }
	if err := json.Unmarshal(event.ToolArgs, &args); err != nil {
		return nil, fmt.Errorf("malformed toolArgs: %w", err)
	}
	if event.ToolName == "view" {
		output.CountRead(call.Paths, ledger.Origin{Project: event.Cwd}, args.Path, len(event.Result.Text))
		return nil, nil
	}
	printed, trailer, exitCode, finished := splitCopilot(event.Result.Text)
	if !finished {
		return nil, nil
	}
	job := output.Job{
		Route: output.RouteOf(exitCode), Command: args.Command, ExitCode: exitCode, Output: printed,
		Window: filter.Window{Limit: max(copilotLimit, len(printed)), Preview: len(printed)}, Project: event.Cwd, Store: recovery.Temp(),
	}
	if job.SavedAt = copilotSavedAt(printed); job.SavedAt != "" {
		var err error
		if job.Output, err = private.Read(job.SavedAt, filter.MaxSize); err != nil {
			return nil, err
		}
	}
	result, err := output.Do(call.Paths, job)
	if !result.Changed {
		return nil, err
	}
	reply, badReply := hook.Encode(struct {
		Result copilotResult `json:"modifiedResult"`
	}{copilotResult{event.Result.Type, strings.TrimSuffix(result.Text, "\n") + trailer}})
	return reply, errors.Join(err, badReply)
}

// splitCopilot parts the output from the client's last line, which a command
// that still runs does not have.
func splitCopilot(text string) (printed, trailer string, exitCode int, finished bool) {
	end := strings.LastIndexByte(text, '\n')
	var shell string
	if end < 0 {
		return "", "", 0, false
	}
	_, err := fmt.Sscanf(text[end+1:], "<shellId: %s completed with exit code %d>", &shell, &exitCode)
	return text[:end], text[end:], exitCode, err == nil
}

// copilotSavedAt is the file with the full output. Any command can print such
// a notice, so it counts only if it names one of the client's own files.
func copilotSavedAt(printed string) string {
	notice, _, _ := strings.Cut(printed, "\n")
	_, path, _ := strings.Cut(notice, "). Saved to: ")
	if !strings.HasPrefix(notice, "Output too large to read at once (") ||
		filepath.Dir(path) != filepath.Clean(os.TempDir()) || !strings.Contains(filepath.Base(path), "-copilot-tool-output-") {
		return ""
	}
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	return path
}
