package rig

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const commandPatience = 3 * time.Minute

// Sandbox is a scratch home and project.
type Sandbox struct {
	T                   testing.TB
	Root, Home, Project string
	// Env is the whole environment of every command; a later entry wins.
	Env []string
	// Attributes can make commands run as another user.
	Attributes *syscall.SysProcAttr
}

// Result is a finished command.
type Result struct {
	Stdout, Stderr string
	ExitCode       int
}

// New makes a sandbox that is removed with the test.
func New(t testing.TB) *Sandbox {
	t.Helper()
	WatchSources(t)
	// Not t.TempDir: its names are too long for the sockets that clients make.
	root, err := os.MkdirTemp("", "rig")
	Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	root, err = filepath.EvalSymlinks(root)
	Must(t, err)
	s := &Sandbox{T: t, Root: root, Home: filepath.Join(root, "home"), Project: filepath.Join(root, "project")}
	temp := filepath.Join(root, "tmp")
	for _, dir := range []string{s.Home, s.Project, temp} {
		Must(t, os.Mkdir(dir, 0o700))
	}
	s.Env = []string{
		"PATH=" + BinDir + string(os.PathListSeparator) + "/usr/bin:/bin", "SHELL=/bin/bash", "LANG=C.UTF-8",
		"HOME=" + s.Home, "USERPROFILE=" + s.Home, "TMPDIR=" + temp, "TMP=" + temp,
	}
	return s
}

// Must stops the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Command prepares a program to run in the project.
func (s *Sandbox) Command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), commandPatience)
	s.T.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr, cmd.WaitDelay = s.Project, s.Env, s.Attributes, 5*time.Second
	return cmd
}

// Run runs a program to its end. It is safe to call from any goroutine.
func (s *Sandbox) Run(stdin, program string, args ...string) Result {
	s.T.Helper()
	var stdout, stderr strings.Builder
	cmd := s.Command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		s.T.Errorf("%s: %v", program, err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Hookctl runs a verb that must succeed, and returns what it printed.
func (s *Sandbox) Hookctl(args ...string) string {
	s.T.Helper()
	result := s.Run("", Bin("hookctl"), args...)
	if result.ExitCode != 0 {
		s.T.Fatalf("hookctl %q: %+v", args, result)
	}
	return result.Stdout
}

// Hook runs a hook, checks that it kept its manners, and returns its reply.
func (s *Sandbox) Hook(name, event string, args ...string) string {
	s.T.Helper()
	result := s.Run(event, Bin(name), args...)
	if result.ExitCode != 0 || result.Stderr != "" {
		s.T.Errorf("%s must exit 0 with nothing on stderr: %+v", name, result)
	}
	return result.Stdout
}

// Write creates a file and its folders.
func (s *Sandbox) Write(path, content string) {
	s.T.Helper()
	Must(s.T, os.MkdirAll(filepath.Dir(path), 0o700))
	Must(s.T, os.WriteFile(path, []byte(content), 0o600))
}

// Read returns the text of a file.
func (s *Sandbox) Read(path string) string {
	s.T.Helper()
	content, err := os.ReadFile(path)
	Must(s.T, err)
	return string(content)
}

// SettingsFile is Claude Code's settings file of user scope.
func (s *Sandbox) SettingsFile() string { return filepath.Join(s.Home, ".claude", "settings.json") }

// ConfigFile is our config.toml.
func (s *Sandbox) ConfigFile() string {
	return filepath.Join(s.Home, ".config", "hookctl", "config.toml")
}

// Contains fails the test for each part that the text lacks.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%.6000s", part, text)
		}
	}
}

// Lacks fails the test for each part that the text holds.
func Lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("unexpected %q in:\n%.6000s", part, text)
		}
	}
}
