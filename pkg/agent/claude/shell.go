package claude

import (
	"errors"
	"unicode/utf8"

	"hookctl/internal/private"
	"hookctl/pkg/agent/claude/window"
	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/hook"
	"hookctl/pkg/output"
)

const powerShellTool = "PowerShell"

func isShell(tool string) bool { return tool == "Bash" || tool == powerShellTool }

// isFinishedText reports whether a response holds the text of a command that has ended by itself.
func isFinishedText(input, response hook.Object) bool {
	inBackground := input.IsTrue("run_in_background") || response.Text("backgroundTaskId") != ""
	return !inBackground && !response.IsTrue("interrupted") && !response.IsTrue("isImage")
}

func shellJob(tool, command, printed string) output.Job {
	return output.Job{
		Route: output.Hook, Command: command, PowerShell: tool == powerShellTool,
		Output: printed, Window: window.Default(0),
	}
}

// filterShell returns the whole response with a new stdout, since the client ignores a partial
// one, or nil. The command's stderr is merged into stdout. The response's own stderr holds
// only the client's notices, and is carried through with all else.
func (e toolEvent) filterShell(paths config.Paths) ([]byte, error) {
	input, response := e.input(), e.fields.Object("tool_response")
	// Codex sends the same event with a string for a response.
	if response == nil || !isFinishedText(input, response) {
		return nil, nil
	}
	job := e.place(shellJob(e.tool, input.Text("command"), response.Text("stdout")), paths)
	job, err := inWindow(job, response.Text("persistedOutputPath"), paths.Claude)
	if err != nil {
		return nil, err
	}
	result, err := output.Do(paths, job)
	if !result.Changed {
		return nil, err
	}
	// With these two the client would cut the new text to its preview.
	response = response.With("persistedOutputPath", nil).With("persistedOutputSize", nil)
	return response.With("stdout", hook.Quote(result.Text)).JSON(), err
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
