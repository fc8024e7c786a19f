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
	"hookctl/pkg/agent/claude/memoryhook"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/hook"
	"hookctl/pkg/hook/errlog"
	"hookctl/pkg/hook/structs"
	"hookctl/pkg/install"
)

// Run is one hook's answer to a sample event.
type Run struct {
	install.Target
	setup.Hook
	OK           bool    `json:"ok"`
	Result       string  `json:"result"`
	Milliseconds float64 `json:"milliseconds"`
}

func probe(r Registration) Run {
	run := Run{Target: r.Target, Hook: r.Hook}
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
	if r.Program == "userprompt" { // It has nothing to say before a compaction.
		if _, err := stage.Call(memoryhook.PreCompact, "PreCompact"); err != nil {
			return err
		}
	}
	expected := r.Setup.Probe(r.Hook, stage.Sample())
	event, err := structs.Encode(expected.Event)
	if err != nil {
		return err
	}
	argv := r.Argv
	if r.Shell != "" && r.Scope == setup.User {
		argv = []string{"/bin/sh", "-c", r.Shell}
	}
	ctx, cancel := context.WithTimeout(context.Background(), programPatience)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdin, cmd.WaitDelay = stage.Project, bytes.NewReader(event), time.Second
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
	run.Result = expected.Success
	return judge(r, expected, stage, reply)
}

// judge checks that the hook did its job.
func judge(r Registration, expected setup.Probe, stage sample.Stage, reply []byte) error {
	switch {
	case expected.Replies && len(reply) == 0:
		return errors.New("it gave no reply")
	case len(reply) > 0 && (!expected.Replies || !json.Valid(reply)):
		return fmt.Errorf("it printed %.200q", reply)
	case r.Program == "precompact":
		_, err := os.Stat(stage.MemoryFile())
		return err
	}
	return nil
}
