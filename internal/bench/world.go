package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	json "github.com/goccy/go-json"

	"hookctl/internal/rig"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/config"
	"hookctl/pkg/output/ledger"
)

const session = "5b1f0c9e-7a43-4d2e-9c61-0e8d3a7f2b54"

// world is a scratch home with the hooks installed and on. Each row gets a new one.
type world struct {
	options
	corpus                         *corpus
	bin, home, project, transcript string
	paths                          config.Paths
	// err is the first thing that went wrong while a row was prepared.
	err error
}

func newWorld(root, bin string, corpus *corpus, o options) *world {
	home := filepath.Join(root, "home")
	w := &world{options: o, corpus: corpus, bin: bin, home: home, project: filepath.Join(home, "project")}
	w.paths = config.DefaultPaths(home)
	w.transcript = filepath.Join(transcript.Folder(w.paths.Claude.Dir, w.project), session+".jsonl")
	w.write(filepath.Join(w.project, ".git", "HEAD"), "")
	w.write(w.transcript, "")
	w.write(w.stdout(), "")
	w.do(w.hookctl("install --enable --failures"))
	return w
}

func (w *world) note(err error) { w.err = cmp.Or(w.err, err) }

func (w *world) program(name string) string { return filepath.Join(w.bin, name) }

func (w *world) hookctl(words string, more ...string) process {
	return process{argv: append(append([]string{w.program("hookctl")}, strings.Fields(words)...), more...)}
}

func (w *world) write(path, text string) string {
	w.note(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
	return path
}

func (w *world) do(p process) {
	_, _, err := w.run(p)
	w.note(err)
}

// spell writes JSON as the client does, with no escapes for HTML.
func (w *world) spell(value any) []byte {
	text, err := json.MarshalWithOption(value, json.DisableHTMLEscape())
	w.note(err)
	return text
}

// hook is a run of a program on Claude Code's event with these fields.
func (w *world) hook(name, event string, fields rig.Fields, args ...string) process {
	fields["hook_event_name"], fields["session_id"], fields["cwd"] = event, session, w.project
	if fields["transcript_path"] == nil {
		fields["transcript_path"] = w.transcript
	}
	stdin := w.write(filepath.Join(w.home, event+".json"), string(w.spell(fields)))
	return process{argv: append([]string{w.program(name)}, args...), stdin: stdin}
}

func (w *world) command(argv []string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = w.project
	cmd.Env = []string{
		"HOME=" + w.home, "TMPDIR=" + w.home, "PATH=" + w.bin, "SHELL=/bin/bash",
		"CLAUDE_PROJECT_DIR=" + w.project, "CLAUDE_CODE_SESSION_ID=" + session, fmt.Sprint("CLAUDE_PID=", os.Getpid()),
	}
	return cmd
}

func (w *world) run(p process) (elapsed time.Duration, output string, err error) {
	if p.before != nil {
		p.before()
	}
	stdin, err := os.Open(cmp.Or(p.stdin, os.DevNull))
	if err != nil {
		return 0, "", err
	}
	defer stdin.Close()
	// A file and not a pipe, which is also what the client gives a command.
	stdout, err := os.OpenFile(w.stdout(), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
	if err != nil {
		return 0, "", err
	}
	defer stdout.Close()
	cmd := w.command(p.argv)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stdout
	start := time.Now()
	err = cmd.Run()
	elapsed = time.Since(start)
	text, _ := os.ReadFile(stdout.Name())
	if cmd.ProcessState.ExitCode() != p.exitCode || !strings.Contains(string(text), p.prints) {
		return 0, "", errors.Join(fmt.Errorf("it printed %.300q, not %q", text, p.prints), err)
	}
	if w.cpu {
		elapsed = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	return elapsed, string(text), nil
}

func (w *world) stdout() string { return filepath.Join(w.home, "tasks", "b1.output") }

func (w *world) results() string {
	return filepath.Join(strings.TrimSuffix(w.transcript, ".jsonl"), "tool-results")
}

func (w *world) memory(id string) string {
	return filepath.Join(filepath.Dir(w.transcript), "compact-memory", id+".md")
}

// otherSession is the id of another conversation.
func otherSession(number int) string { return fmt.Sprintf("%08d%s", number, session[8:]) }

// age makes the installation an old one: a full ledger, thousands of recovery
// and memory files, and a config with 200 commands.
func (w *world) age() *world {
	w.remember(100e3)
	note, err := os.ReadFile(w.memory(session))
	w.note(err)
	var conf strings.Builder
	for i := range 3000 {
		w.write(filepath.Join(w.results(), fmt.Sprintf("hk-%09d.txt", i)), "output")
		w.write(w.memory(otherSession(i)), string(note))
		if i < 200 {
			fmt.Fprintf(&conf, "[command.tool%d]\nhead = 10\ndrop = ['^step \\d+ of %[1]d$']\n", i)
		}
	}
	w.write(w.paths.File(), conf.String())
	const entries = 100_000
	for i := range entries {
		w.note(ledger.In(w.paths.State).Append(ledger.Entry{
			Time: time.Now().Add(time.Duration(i-entries) * time.Minute), Route: "hook", Kind: ledger.Cut,
			Program: []string{"go", "git", "npm"}[i%3], Raw: 9000, Baseline: 9000, Sent: 1000,
			File:   fmt.Sprintf("hk-%09d.txt", i),
			Origin: ledger.Origin{Project: w.project, Session: otherSession(i / 100)},
		}))
	}
	return w
}
