package runner

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

const (
	// grace is how long we wait for a command to end after a signal, and for the
	// processes that it leaves behind to let go of its output. Claude Code
	// follows SIGTERM with SIGKILL after 1.5 s.
	grace = time.Second
	// maxPipeSize is the most that a pipe holds on Linux, and more than elsewhere.
	maxPipeSize = 1 << 20
)

// process is a running command.
type process struct {
	cmd *exec.Cmd
	// output carries stdout and stderr in their order. It is nil if they are ours.
	output *pipe
	// leftOpen is set if another process still had the pipe when we stopped reading it.
	leftOpen    bool
	exited      chan struct{}
	interrupted chan syscall.Signal
}

// start runs a command with our stdin, and passes signals on to it.
func start(args []string, capture bool) (*process, error) {
	cmd := exec.Command(args[0], args[1:]...)
	if errors.Is(cmd.Err, exec.ErrDot) {
		cmd.Err = nil // A shell also runs a program from "." if PATH says so.
	}
	p := &process{cmd: cmd, exited: make(chan struct{}), interrupted: make(chan syscall.Signal, 1)}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	if capture {
		output, input, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		defer input.Close()
		p.output = &pipe{File: output}
		cmd.Stdout, cmd.Stderr = input, input
	}
	signals := make(chan os.Signal, len(forwarded))
	for _, sig := range forwarded {
		if !signal.Ignored(sig) { // Under nohup the command must inherit that.
			signal.Notify(signals, sig)
		}
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go p.forward(signals)
	go func() {
		_ = cmd.Wait()
		signal.Stop(signals)
		close(p.exited)
		time.AfterFunc(grace, p.stopReading)
	}()
	return p, nil
}

func (p *process) forward(signals <-chan os.Signal) {
	first := true
	for sig := range signals {
		if !sentByTerminal(sig) {
			_ = p.cmd.Process.Signal(sig)
		}
		if first && asksToEnd(sig) {
			first = false
			time.AfterFunc(grace, func() {
				p.interrupted <- sig.(syscall.Signal)
				p.stopReading()
			})
		}
	}
}

func (p *process) stopReading() {
	if p.output != nil {
		_ = p.output.SetReadDeadline(time.Now())
	}
}

// copyOutput copies until the output ends, or until a grace period does.
func (p *process) copyOutput(w io.Writer) error {
	_, err := io.Copy(struct{ io.Writer }{w}, struct{ io.Reader }{p.output})
	p.leftOpen = false
	if errors.Is(err, os.ErrDeadlineExceeded) {
		// If our own reader was slow, the end of the command's output is still in the pipe.
		_ = p.output.SetReadDeadline(time.Now().Add(grace / 20))
		rest, unfinished := io.ReadAll(io.LimitReader(p.output, maxPipeSize+1))
		_ = p.output.SetReadDeadline(time.Time{})
		_, err = w.Write(rest)
		p.leftOpen = err == nil && (unfinished != nil || len(rest) > maxPipeSize)
	}
	if err != nil {
		_ = p.output.Close() // The command meets a broken pipe, as it would without us.
	}
	return err
}

// outcome waits for the exit code. For a command that runs on after a signal it
// is the code that the signal would have given.
func (p *process) outcome() (exitCode int, running bool) {
	select {
	case <-p.exited:
		return p.wait(), false
	case sig := <-p.interrupted:
		return signalCode(sig), true
	}
}

func (p *process) wait() (exitCode int) {
	<-p.exited
	if status := p.cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return signalCode(status.Signal())
	}
	return p.cmd.ProcessState.ExitCode()
}

func signalCode(sig syscall.Signal) int { return 128 + int(sig) }
