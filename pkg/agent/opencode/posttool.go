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

// event is what the plugin sends.
type event struct {
	Tool, Session, Directory string
	// DataHome is the client's XDG_DATA_HOME.
	DataHome string
	Args     hook.Object
	// Output is what the model would read.
	Output string
	// Exit is nil if the command was stopped or timed out.
	Exit *int
	// OutputPath is the file with the full output, if the client has cut it.
	OutputPath string
}

func readEvent(call hook.Call) (event, error) {
	fields, err := call.Fields()
	e := event{
		Tool: fields.Text("tool"), Session: fields.Text("sessionID"), Directory: fields.Text("directory"),
		DataHome: fields.Text("dataHome"), Args: fields.Object("args"),
		Output: fields.Text("output"), OutputPath: fields.Text("outputPath"),
	}
	if code, notNumber := strconv.Atoi(string(fields.Raw("exit"))); notNumber == nil {
		e.Exit = &code
	}
	return e, err
}

// PostTool answers the event that follows a tool call.
func (Agent) PostTool(call hook.Call) ([]byte, error) {
	e, err := readEvent(call)
	if err != nil {
		return nil, err
	}
	if e.Tool == readTool {
		origin := ledger.Origin{Project: e.Directory, Session: e.Session}
		output.CountRead(call.Paths, origin, e.Args.Text("filePath"), len(e.Output))
	}
	// The output of a stopped command ends in the client's notice of that, and stays as it is.
	if e.Tool != shellTool || e.Exit == nil {
		return nil, nil
	}
	job := output.Job{
		Route: output.RouteOf(*e.Exit), Command: e.Args.Text("command"), ExitCode: *e.Exit, Output: e.Output,
		Window:  filter.Window{Limit: max(outputLimit, len(e.Output)), Preview: len(e.Output)},
		Project: e.Directory, Session: e.Session,
		// The tool has one name for every shell, so on Windows a command cannot be taken for a POSIX line.
		PowerShell: runtime.GOOS == "windows",
		Store:      recovery.Store{Dir: outputDir(e.DataHome, call.Paths.Home)}, SavedAt: e.OutputPath,
	}
	if job.SavedAt != "" {
		// The client cuts by lines too, and its limits are settings: what it shows is the room that there is.
		job.Window.Limit = len(e.Output)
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

// outputDir is where the client saves long outputs. The model may read a file there with no prompt.
func outputDir(dataHome, home string) string {
	return filepath.Join(cmp.Or(dataHome, filepath.Join(home, ".local", "share")), "opencode", "tool-output")
}
