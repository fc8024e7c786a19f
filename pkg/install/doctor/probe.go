package doctor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	json "github.com/goccy/go-json"

	"hookctl/internal/sample"
	"hookctl/pkg/hook"
	"hookctl/pkg/hook/errlog"
	"hookctl/pkg/install"
	"hookctl/pkg/memory"
)

// Run is one hook's answer to a sample event.
type Run struct {
	install.Target
	install.Spec
	OK           bool    `json:"ok"`
	Result       string  `json:"result"`
	Milliseconds float64 `json:"milliseconds"`
}

func probe(r Registration) Run {
	run := Run{Target: r.Target, Spec: r.Spec}
	stage, err := sample.New()
	if err == nil {
		defer stage.Close()
		err = run.perform(r, stage)
	}
	if run.OK = err == nil; !run.OK {
		run.Result = strings.Join(strings.Fields(err.Error()), " ")
	}
	return run
}

func (run *Run) perform(r Registration, stage sample.Stage) error {
	if r.Hook == "userprompt" { // It has nothing to say before a compaction.
		if _, err := stage.Call(memory.PreCompact, "PreCompact"); err != nil {
			return err
		}
	}
	argv := r.Argv
	if r.Shell != "" && r.Scope == install.User {
		argv = []string{"/bin/sh", "-c", r.Shell}
	}
	ctx, cancel := context.WithTimeout(context.Background(), programPatience)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdin, cmd.WaitDelay = stage.Project, bytes.NewReader(stage.Event(r.Event, r.Matcher)), time.Second
	scratch := stage.Paths.Home
	cmd.Env = []string{
		hook.ProbeVariable + "=" + scratch, "CLAUDE_PROJECT_DIR=" + stage.Project,
		"HOME=" + scratch, "USERPROFILE=" + scratch, "TMPDIR=" + scratch,
	}
	start := time.Now()
	reply, err := cmd.CombinedOutput()
	run.Milliseconds = float64(time.Since(start).Microseconds()) / 1000
	if err != nil {
		return fmt.Errorf("%w %.200s", err, reply)
	}
	if logged, _ := errlog.Since(stage.Paths.State, time.Time{}); len(logged) > 0 {
		return errors.New(logged[0].Message)
	}
	run.Result, err = judge(r, stage, reply)
	return err
}

// judge checks that the hook did its job, and says what that was.
func judge(r Registration, stage sample.Stage, reply []byte) (string, error) {
	silent := r.Hook == "precompact" || r.Matcher == "Read"
	switch {
	case silent && len(reply) > 0, !silent && len(reply) > 0 && !json.Valid(reply):
		return "", fmt.Errorf("it printed %.200q", reply)
	case !silent && len(reply) == 0:
		return "", errors.New("it gave no reply")
	case r.Matcher == "Read":
		return "passed over an ordinary read", nil
	case r.Hook == "posttool":
		return "shortened a test run", nil
	case r.Hook == "userprompt":
		return "pointed at the memory file", nil
	case r.Hook == "sessionstart":
		return "gave the brief", nil
	}
	_, err := os.Stat(stage.MemoryFile())
	return "wrote the memory file", err
}
