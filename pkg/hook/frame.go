// Package hook is the frame that every hook runs in. Exit status 2 blocks the
// agent and stray output lands in its context, so whatever goes wrong here
// ends in status 0, silence and a line in the error log.
package hook

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"hookctl/internal/version"
	"hookctl/pkg/hook/errlog"
	_ "hookctl/pkg/hook/stack" // for a quicker start
)

const (
	// Timeout is what an entry in settings allows a hook. We give up before that,
	// since the client reports a hook that it had to kill.
	Timeout = 20 * time.Second

	// inputPatience is for a stdin that nobody closes. A large event gets longer.
	inputPatience = time.Second
	workPatience  = Timeout - 5*time.Second
)

// Call is one run of a hook.
type Call struct {
	Options
	Program string
	Input   []byte
}

// Handler turns a call into the reply for stdout, or into nil for silence. A
// reply beside an error is still sent, and the error is logged.
type Handler func(Call) ([]byte, error)

// Main runs a hook as a process.
func Main(name string, handle Handler) {
	if len(os.Args) == 2 && os.Args[1] == "--version" {
		send([]byte(name + " " + version.String() + "\n"))
		return
	}
	options, badOptions := ParseOptions(os.Args[1:])
	enabled := options.Paths.Config != "" && options.Paths.Enabled()
	report := func(err error) {
		if err != nil && enabled && options.Paths.State != "" {
			errlog.Record(options.Paths.State, name, err)
		}
	}
	watchdog := time.AfterFunc(inputPatience, func() {
		report(errors.New("gave up: the event never ended, or the work took too long"))
		os.Exit(0)
	})
	// Read even when off: the client reports a hook that leaves its pipe unread.
	input, badInput := readEvent(os.Stdin, func() { watchdog.Reset(workPatience) })
	if err := errors.Join(badOptions, badInput); err != nil || !enabled {
		report(err)
		return
	}
	watchdog.Reset(workPatience)
	reply, err := guarded(handle, Call{Options: options, Program: name, Input: input})
	report(err)
	send(reply)
}

func guarded(handle Handler, call Call) (reply []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			reply, err = nil, fmt.Errorf("panic: %v", cause)
		}
	}()
	return handle(call)
}

func send(reply []byte) {
	if len(reply) > 0 {
		signal.Ignore(syscall.SIGPIPE)
		_, _ = os.Stdout.Write(reply)
	}
}
