package claude

import (
	"errors"
	"unicode/utf8"

	json "github.com/goccy/go-json"

	"hookctl/internal/private"
	"hookctl/pkg/agent/claude/window"
	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/hook"
	"hookctl/pkg/output"
)

const powerShellTool = "PowerShell"

func isShell(tool string) bool { return tool == "Bash" || tool == powerShellTool }

type shellInput struct {
	Command    string `json:"command"`
	Background bool   `json:"run_in_background"`
}

// shellResponse has the command's stderr merged into Stdout. The response's own
// stderr field holds only the client's notices, and is carried through.
type shellResponse struct {
	Stdout           string `json:"stdout"`
	Interrupted      bool   `json:"interrupted"`
	IsImage          bool   `json:"isImage"`
	BackgroundTaskID string `json:"backgroundTaskId"`
	PersistedPath    string `json:"persistedOutputPath"`
}

func (r shellResponse) isFinishedText() bool {
	return !r.Interrupted && !r.IsImage && r.BackgroundTaskID == ""
}

func shellJob(tool, command, printed string) output.Job {
	return output.Job{
		Route: output.Hook, Command: command, PowerShell: tool == powerShellTool,
		Output: printed, Window: window.Default(0),
	}
}

func (e toolEvent) filterShell(paths config.Paths) (change update, err error) {
	var (
		input    shellInput
		response shellResponse
	)
	if err := e.decode(&input, &response); err != nil || input.Background || !response.isFinishedText() {
		return change, err
	}
	job := e.place(shellJob(e.ToolName, input.Command, response.Stdout), paths)
	if job, err = inWindow(job, response.PersistedPath, paths.Claude); err != nil {
		return change, err
	}
	result, err := output.Do(paths, job)
	change.Context = e.hintFor(input.Command, paths)
	if !result.Changed {
		return change, err
	}
	updated, badResponse := withStdout(e.ToolResponse, result.Text)
	change.Response = updated
	return change, errors.Join(err, badResponse)
}

// inWindow gives the job its whole output and the client's limit. The event nearly
// always gives that limit away, even where a flag or a policy has set it.
func inWindow(job output.Job, persistedPath string, client config.Claude) (_ output.Job, err error) {
	switch {
	case persistedPath != "": // The event holds as much as the client takes.
		job.Window.Limit = max(job.Window.Preview, min(job.Window.Limit, utf8.RuneCountInString(job.Output)))
		job.SavedAt = persistedPath
		if job.Output, err = private.Read(persistedPath, filter.MaxSize); errors.Is(err, private.ErrTooLarge) {
			err = nil
		}
	case len(job.Output) <= window.UsualLimit:
	case client.OutputLength > window.UsualLimit: // The event may hold more than the model will get.
		job.Window = window.In(client, job.Project, 0)
	default:
		job.Window.Limit = len(job.Output)
	}
	return job, err
}

// withStdout returns the whole response with a new stdout, because the client
// ignores a partial one, and its fields change from release to release.
func withStdout(response json.RawMessage, stdout string) (json.RawMessage, error) {
	var fields map[string]json.RawMessage
	err := json.Unmarshal(response, &fields)
	if err != nil {
		return nil, err
	}
	if fields["stdout"], err = hook.Encode(stdout); err != nil {
		return nil, err
	}
	// With these the client would cut the new text to its preview.
	delete(fields, "persistedOutputPath")
	delete(fields, "persistedOutputSize")
	return hook.Encode(fields)
}
