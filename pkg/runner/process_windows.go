package runner

import (
	"errors"
	"io"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

var forwarded = [...]os.Signal{os.Interrupt}

func asksToEnd(os.Signal) bool { return true }

// sentByTerminal is always true: Ctrl-C reaches every process of a console.
func sentByTerminal(os.Signal) bool { return true }

func (*process) shareInterrupt() {}

// detached keeps a process clear of our console's Ctrl-C.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS}
}

// pipe is the end of a pipe that we read. Windows has no deadlines for those, so this type adds them.
type pipe struct {
	*os.File
	deadline atomic.Pointer[time.Time]
}

// SetReadDeadline takes the zero time for none.
func (p *pipe) SetReadDeadline(deadline time.Time) error {
	p.deadline.Store(&deadline)
	return nil
}

func (p *pipe) isLate() bool {
	deadline := p.deadline.Load()
	return deadline != nil && !deadline.IsZero() && !time.Now().Before(*deadline)
}

func (p *pipe) Read(buffer []byte) (int, error) {
	if p.isLate() {
		return 0, os.ErrDeadlineExceeded
	}
	handle, done := windows.Handle(p.Fd()), make(chan struct{})
	defer close(done)
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(grace / 100):
				if p.isLate() {
					_ = windows.CancelIoEx(handle, nil)
				}
			}
		}
	}()
	size, err := p.File.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) && p.isLate() {
		err = os.ErrDeadlineExceeded
	}
	return size, err
}
