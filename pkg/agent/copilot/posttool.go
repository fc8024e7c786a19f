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

const (
	shellTool = "bash"
	readTool  = "view"
	// outputLimit is the size past which the client saves output and shows a preview.
	outputLimit = 20_000
)

type event struct {
	Session  string          `json:"sessionId"`
	Cwd      string          `json:"cwd"`
	ToolName string          `json:"toolName"`
	ToolArgs json.RawMessage `json:"toolArgs"`
	Result   toolResult      `json:"toolResult"`
}

type toolArgs struct {
	Command string `json:"command"`
	Path    string `json:"path"`
}

type toolResult struct {
	Type string `json:"resultType"`
	Text string `json:"textResultForLlm"`
}

// PostTool answers the event that follows a tool call.
func (Agent) PostTool(call hook.Call) ([]byte, error) {
	var e event
	if err := call.Decode(&e); err != nil || e.ToolName != shellTool && e.ToolName != readTool {
		return nil, err
	}
	var args toolArgs
	if err := json.Unmarshal(e.ToolArgs, &args); err != nil {
		return nil, fmt.Errorf("malformed toolArgs: %w", err)
	}
	if e.ToolName == readTool {
		output.CountRead(call.Paths, ledger.Origin{Project: e.Cwd, Session: e.Session}, args.Path, len(e.Result.Text))
		return nil, nil
	}
	printed, trailer, exitCode, finished := split(e.Result.Text)
	if !finished {
		return nil, nil
	}
	job := output.Job{
		Route: output.RouteOf(exitCode), Command: args.Command, ExitCode: exitCode, Output: printed,
		Window:  filter.Window{Limit: max(outputLimit, len(printed)), Preview: len(printed)},
		Project: e.Cwd, Session: e.Session, Store: recovery.Temp(call.Paths.Temp),
	}
	if job.SavedAt = savedAt(printed, call.Paths.Temp); job.SavedAt != "" {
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
		Result toolResult `json:"modifiedResult"`
	}{toolResult{e.Result.Type, strings.TrimSuffix(result.Text, "\n") + trailer}})
	return reply, errors.Join(err, badReply)
}

// split separates the output from the client's last line, which a command
// that still runs does not have.
func split(text string) (printed, trailer string, exitCode int, finished bool) {
	end := strings.LastIndexByte(text, '\n')
	var shell string
	if end < 0 {
		return "", "", 0, false
	}
	_, err := fmt.Sscanf(text[end+1:], "<shellId: %s completed with exit code %d>", &shell, &exitCode)
	return text[:end], text[end:], exitCode, err == nil
}

// savedAt is the file with the full output. Any command can print such
// a notice, so it counts only if it names one of the client's own files.
func savedAt(printed, tempDir string) string {
	notice, _, _ := strings.Cut(printed, "\n")
	_, path, _ := strings.Cut(notice, "). Saved to: ")
	dir, name := filepath.Dir(path), filepath.Base(path)
	isClients := dir == filepath.Clean(tempDir) && strings.Contains(name, "-copilot-tool-output-")
	if !isClients || !strings.HasPrefix(notice, "Output too large to read at once (") {
		return ""
	}
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	return path
}
