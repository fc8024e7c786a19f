// Package output applies the filter to one call. Each caller (a hook, a failed
// command, hookctl run, hookctl filter) describes its output as a Job, and this
// package applies the config and the tuning, saves the full text and keeps the ledger.
package output

import (
	"errors"
	"fmt"

	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/recovery"
	"hookctl/pkg/shell"
)

// Route names the way by which an output reached us.
type Route string

// The routes. Preview stands for those that leave the ledger alone.
const (
	Preview Route = ""
	Hook    Route = "hook"
	Failure Route = "failure"
	Run     Route = "run"
	MCP     Route = "mcp"
)

// RouteOf is for the agents whose hook sees failed commands too.
func RouteOf(exitCode int) Route {
	if exitCode != 0 {
		return Failure
	}
	return Hook
}

// Job is one output to shorten.
type Job struct {
	Route Route
	// Command is a line of a POSIX shell, or of PowerShell, or the name of a tool of the MCP Server.
	Command    string
	PowerShell bool
	Server     string
	// Exact marks an MCP tool's result that may be the text of a file.
	Exact    bool
	ExitCode int
	Output   string
	Window   filter.Window
	Project  string
	Session  string
	// Store receives the full output, unless the client has it at SavedAt already.
	Store   recovery.Store
	SavedAt string
	// ShowPath spells the recovery file for the footer; nil leaves it absolute.
	ShowPath func(string) string
	// Deliver, if set, hands the new text over before it is counted. If that
	// fails, or it returns ErrDeclined, the output stays as it was.
	Deliver func(text string) error
	// Flags win over the config.
	Flags   config.Overrides
	Explain bool
}

// Do filters the job's output. A result that drops text is returned only once
// the full output is on disk. Callers use the result even beside an error.
func Do(paths config.Paths, job Job) (filter.Result, error) {
	recorded := job.Route != Preview && paths.State != ""
	if !job.filterable() && (!recorded || !recovery.Mentioned(job.Command)) {
		return filter.Result{}, nil
	}
	conf, err := Config(paths, job.Project)
	if err != nil || !conf.Filter.On(job.Project) {
		return filter.Result{}, err
	}
	line := job.line()
	// What `hookctl run` printed has its line in the ledger already.
	recorded = recorded && !line.Intent.Has(intent.Filtered)
	settings, path := job.settings(conf, line), job.recoveryPath()
	var result filter.Result
	if recorded {
		result = job.applyTuned(ledger.In(paths.State), line, settings, path)
	} else {
		result = job.apply(line, settings, path)
	}
	if err = job.deliver(result, path); err != nil {
		result = filter.Result{}
	}
	if recorded {
		job.record(ledger.In(paths.State), line, result, path)
	}
	if errors.Is(err, ErrDeclined) {
		err = nil
	}
	return result, err
}

// ErrDeclined is how Job.Deliver turns down a text that its client cannot show.
var ErrDeclined = errors.New("the client cannot show the filtered text")

func (j Job) deliver(result filter.Result, recoveryPath string) error {
	if result.Dropped && j.SavedAt == "" {
		if err := j.Store.Save(recoveryPath, j.Output); err != nil {
			return fmt.Errorf("output left unfiltered, as it cannot be saved: %w", err)
		}
	}
	if result.Changed && j.Deliver != nil {
		return j.Deliver(result.Text)
	}
	return nil
}

// Config loads the user's config and the project's. A user with no home folder has none.
func Config(paths config.Paths, project string) (config.Config, error) {
	if paths.Config == "" {
		return config.Config{}, nil
	}
	return paths.LoadFor(project)
}

// Estimate is the entry that the job would get with no tuning, and its new text if any. It touches no file.
func Estimate(conf config.Config, job Job) (ledger.Entry, string) {
	line, path := job.line(), job.recoveryPath()
	var result filter.Result
	if conf.Filter.On(job.Project) {
		result = job.apply(line, job.settings(conf, line), path)
	}
	return job.entry(line, result, path), result.Text
}

func (j Job) filterable() bool {
	return len(j.Output) >= filter.MinSize && len(j.Output) <= filter.MaxSize
}

func (j Job) recoveryPath() string {
	if j.SavedAt != "" {
		return j.SavedAt
	}
	return j.Store.Path(j.Output)
}

func (j Job) apply(line shell.Line, settings settings, recoveryPath string) filter.Result {
	if !settings.enabled || !j.filterable() {
		return filter.Result{}
	}
	if j.ShowPath != nil {
		recoveryPath = j.ShowPath(recoveryPath)
	}
	return filter.Apply(filter.Input{
		Intent: line.Intent, ExitCode: j.ExitCode, Output: j.Output,
		Options: settings.options, Window: j.Window, RecoveryPath: recoveryPath, Explain: j.Explain,
	})
}
