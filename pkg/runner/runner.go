// Package runner runs a command and prints its filtered output.
package runner

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"

	"mvdan.cc/sh/v3/syntax"

	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/output"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/recovery"
)

// The exit codes that a shell gives for a command that did not start.
const (
	CannotRun = 126
	NotFound  = 127
)

// Request is one command to run.
type Request struct {
	Args  []string
	Paths config.Paths
	Flags config.Overrides
	// Raw hands our own stdout and stderr to the command. Quiet prints nothing
	// for a success.
	Raw, Quiet bool
	// Saver is a command that calls SaveLeftover on its stdout and stdin. Raw needs none.
	Saver []string
}

// Run returns the command's exit code, and beside it whatever went wrong on our
// side. The code is not 0 if output was lost.
func Run(request Request) (exitCode int, err error) {
	p, err := start(request.Args, !request.Raw)
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return NotFound, fmt.Errorf("%s: command not found", request.Args[0])
	case errors.Is(err, fs.ErrNotExist):
		return NotFound, fmt.Errorf("%s: command not found, or the interpreter on its first line", request.Args[0])
	case errors.Is(err, syscall.ENOEXEC):
		const reason = "it is no program for this machine, and has no #! line"
		return CannotRun, fmt.Errorf("%s: cannot run it: %s", request.Args[0], reason)
	case err != nil:
		return CannotRun, fmt.Errorf("%s: cannot run it: %w", request.Args[0], errors.Unwrap(err))
	}
	defer p.shareInterrupt()
	if request.Raw {
		return p.wait(), nil
	}
	signal.Ignore(syscall.SIGPIPE) // Only now, or the command would inherit it.
	held := &capture{limits: defaultLimits(), stdout: os.Stdout, newSpool: request.newSpool}
	badWrite := p.copyOutput(held)
	exitCode, running := p.outcome()
	if !held.streaming {
		badWrite, err = request.print(held, exitCode)
	}
	if running {
		badWrite = errors.Join(badWrite, p.copyOutput(os.Stdout))
	}
	exitCode = p.wait()
	if p.leftOpen {
		err = errors.Join(err, request.saveLater(p.output.File))
	}
	if badWrite != nil && !errors.Is(badWrite, syscall.EPIPE) {
		return max(exitCode, 1), errors.Join(err, badWrite)
	}
	return exitCode, err
}

func (r Request) print(held *capture, exitCode int) (badWrite, unfiltered error) {
	if r.Quiet && exitCode == 0 {
		held.discard()
		return nil, nil
	}
	printed, savedAt, err := held.finish()
	if err != nil {
		return held.release(), fmt.Errorf("output left unfiltered, as it cannot be saved: %w", err)
	}
	job := r.job(printed, exitCode)
	job.SavedAt = savedAt
	result, err := output.Do(r.Paths, job)
	if !result.Changed || held.partial() && !result.Dropped {
		return held.release(), err
	}
	text := strings.TrimSuffix(result.Text, "\n") + "\n"
	if held.partial() {
		const notice = "[hookctl: %d MiB of output; only the first and last MiB were filtered and counted]\n"
		text = fmt.Sprintf(notice, held.size>>20) + text
	}
	if !result.Dropped {
		held.discard()
	}
	_, badWrite = io.WriteString(held.stdout, text)
	return badWrite, err
}

// newSpool holds a large output back only if the filter would act on it.
func (r Request) newSpool(head string) *os.File {
	job := r.job(head, 0)
	conf, _ := output.Config(r.Paths, r.Paths.Work) // A bad one switches the filter off.
	if entry, _ := output.Estimate(conf, job); !r.Quiet && entry.Kind == ledger.Left {
		return nil
	}
	file, _ := job.Store.Create()
	return file
}

func (r Request) job(printed string, exitCode int) output.Job {
	words := make([]string, len(r.Args))
	for i, arg := range r.Args {
		words[i], _ = syntax.Quote(arg, syntax.LangBash) // It fails on NUL, which no argument holds.
	}
	job := output.Job{
		Route: output.Run, Command: strings.Join(words, " "), ExitCode: exitCode, Output: printed,
		Store: recovery.Temp(r.Paths.Temp), Flags: r.Flags, Session: r.Paths.Claude.Session, Project: r.Paths.Work,
	}
	if job.Session != "" && len(printed) >= filter.MinSize {
		transcript := r.transcript()
		job.Window, job.Store, job.ShowPath = r.window(transcript, exitCode), r.store(transcript), r.Paths.Tilde
	}
	return job
}
