//go:build unix

package runner

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

var forwarded = [...]os.Signal{
	syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2,
}

func asksToEnd(sig os.Signal) bool { return sig != syscall.SIGUSR1 && sig != syscall.SIGUSR2 }

// sentByTerminal reports a key that the command has received too. Many programs
// take a second Ctrl-C for an order to skip their clean-up.
func sentByTerminal(sig os.Signal) bool {
	if sig != syscall.SIGINT && sig != syscall.SIGQUIT {
		return false
	}
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer terminal.Close()
	foreground, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	return err == nil && foreground == syscall.Getpgrp()
}

// shareInterrupt ends us by the Ctrl-C that ended the command. A shell goes on
// with its script after a program that merely exits with 130.
func (p *process) shareInterrupt() {
	status := p.cmd.ProcessState.Sys().(syscall.WaitStatus)
	if status.Signal() == syscall.SIGINT && sentByTerminal(syscall.SIGINT) {
		_ = syscall.Kill(os.Getpid(), syscall.SIGINT)
		time.Sleep(grace) // Another thread may take the signal.
	}
}

// detached keeps a process clear of the signals that a terminal or an agent sends to our group.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// pipe is the end of a pipe that we read.
type pipe struct{ *os.File }
