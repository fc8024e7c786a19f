package opencode

import (
	"cmp"
	"errors"
	"path/filepath"
	"runtime"
	"strconv"

	"hookctl/internal/private"
	"hookctl/pkg/filter"
	"hookctl/pkg/hook"
	"hookctl/pkg/output"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/recovery"
)

const (
	shellTool = "bash"
	readTool  = "read"
	// outputLimit is the default size past which the client saves an output, and shows only its end.
	outputLimit = 50 << 10
)

// PostTool answers the event that the plugin sends after a tool call.
func (Agent) PostTool(call hook.Call) ([]byte, error) {
	event, err := call.Fields()
	if err != nil {
		return nil, err
	}
	tool, args := event.Text("tool"), event.Object("args")
	cwd, session := event.Text("directory"), event.Text("sessionID")
	shown := event.Text("output") // what the model would read
	if tool == readTool {
		output.CountRead(call.Paths, ledger.Origin{Project: cwd, Session: session}, args.Text("filePath"), len(shown))
	}
	// The output of a stopped command ends in the client's notice of that, and stays as it is.
	exitCode, finished := exitCodeOf(event)
	if tool != shellTool || !finished {
		return nil, nil
	}
	job := output.Job{
		Route: output.RouteOf(exitCode), Command: args.Text("command"), ExitCode: exitCode, Output: shown,
		Window:  filter.Window{Limit: max(outputLimit, len(shown)), Preview: len(shown)},
		Project: cwd, Session: session,
		// The tool has one name for every shell, so on Windows a command cannot be taken for a POSIX line.
		PowerShell: runtime.GOOS == "windows",
		Store:      recovery.Store{Dir: outputDir(event.Text("dataHome"), call.Paths.Home)},
	}
	if job.SavedAt = event.Text("outputPath"); job.SavedAt != "" {
		// The client cuts by lines too, and its limits are settings: what it shows is the room that there is.
		job.Window.Limit = len(shown)
		if job.Output, err = private.Read(job.SavedAt, filter.MaxSize); errors.Is(err, private.ErrTooLarge) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
	}
	result, err := output.Do(call.Paths, job)
	if !result.Changed {
		return nil, err
	}
	return hook.Object{}.WithText("output", result.Text).JSON(), err
}

// exitCodeOf finds no code if the command was stopped or timed out.
func exitCodeOf(event hook.Object) (exitCode int, finished bool) {
	exitCode, err := strconv.Atoi(string(event.Raw("exit")))
	return exitCode, err == nil
}

// outputDir is where the client saves long outputs. The model may read a file there with no prompt.
// The data home is the client's XDG_DATA_HOME.
func outputDir(dataHome, home string) string {
	return filepath.Join(cmp.Or(dataHome, filepath.Join(home, ".local", "share")), "opencode", "tool-output")
}
