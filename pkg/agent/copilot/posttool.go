package copilot

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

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

// PostTool answers the event that follows a tool call.
func (Agent) PostTool(call hook.Call) ([]byte, error) {
	event, err := call.Fields()
	tool := event.Text("toolName")
	if tool != shellTool && tool != readTool {
		return nil, err
	}
	args, err := hook.ParseObject(event.Raw("toolArgs"))
	if err != nil {
		return nil, fmt.Errorf("malformed toolArgs: %w", err)
	}
	cwd, session, response := event.Text("cwd"), event.Text("sessionId"), event.Object("toolResult")
	text := response.Text("textResultForLlm")
	if tool == readTool {
		output.CountRead(call.Paths, ledger.Origin{Project: cwd, Session: session}, args.Text("path"), len(text))
		return nil, nil
	}
	printed, trailer, exitCode, finished := split(text)
	if !finished {
		return nil, nil
	}
	job := output.Job{
		Route: output.RouteOf(exitCode), Command: args.Text("command"), ExitCode: exitCode, Output: printed,
		Window:  filter.Window{Limit: max(outputLimit, len(printed)), Preview: len(printed)},
		Project: cwd, Session: session, Store: recovery.Temp(call.Paths.Temp),
	}
	if job.SavedAt = savedAt(printed, call.Paths.Temp); job.SavedAt != "" {
		if job.Output, err = private.Read(job.SavedAt, filter.MaxSize); err != nil {
			return nil, err
		}
	}
	result, err := output.Do(call.Paths, job)
	if !result.Changed {
		return nil, err
	}
	modified := toolResult(response.Text("resultType"), strings.TrimSuffix(result.Text, "\n")+trailer)
	return hook.Object{}.With("modifiedResult", modified).JSON(), err
}

func toolResult(resultType, text string) []byte {
	return hook.Object{}.WithText("resultType", resultType).WithText("textResultForLlm", text).JSON()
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
