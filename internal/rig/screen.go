package rig

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	screenPatience = 90 * time.Second
	pollInterval   = 100 * time.Millisecond

	// promptMark starts the line on which the person types, and busyMark shows while a turn runs.
	promptMark = "❯"
	busyMark   = "esc to interrupt"
)

// Screen is the interactive client in tmux, 120 columns by 50 rows.
type Screen struct {
	client *Claude
	tmux   []string
	pid    int
}

// Screen starts the interactive client and waits for its prompt. It is closed with the test.
// The permission mode is "default" unless the flags name one.
func (c *Claude) Screen(flags ...string) *Screen {
	c.T.Helper()
	program := Program(c.T, "tmux")
	c.skipOnboarding()
	if !slices.Contains(flags, "--permission-mode") {
		flags = append([]string{"--permission-mode", "default"}, flags...)
	}
	socket := filepath.Join(c.Root, newID("tmux"))
	s := &Screen{client: c, tmux: []string{program, "-u", "-f", os.DevNull, "-S", socket}}
	start := []string{"new-session", "-d", "-P", "-F", "#{pane_pid}", "-x", "120", "-y", "50", c.Program}
	var err error
	s.pid, err = strconv.Atoi(strings.TrimSpace(s.run(append(start, flags...)...)))
	Must(c.T, err)
	c.T.Cleanup(s.Close)
	s.Wait(promptMark)
	return s
}

// skipOnboarding answers the questions that the client asks at its first start.
func (c *Claude) skipOnboarding() {
	path, state := filepath.Join(c.Home, ".claude.json"), Fields{}
	if old, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) {
		Must(c.T, json.Unmarshal(old, &state))
	}
	state["hasCompletedOnboarding"], state["theme"] = true, "dark"
	state["customApiKeyResponses"] = Fields{"approved": []string{"dummy"}}
	state["projects"] = Fields{c.Project: Fields{"hasTrustDialogAccepted": true}}
	text, err := json.Marshal(state)
	Must(c.T, err)
	c.Write(path, string(text))
}

func (s *Screen) try(args ...string) Result {
	return s.client.Run("", s.tmux[0], slices.Concat(s.tmux[1:], args)...)
}

func (s *Screen) run(args ...string) string {
	s.client.T.Helper()
	result := s.try(args...)
	if result.ExitCode != 0 {
		s.client.T.Fatalf("tmux %s failed; the client may have ended: %+v", args[0], result)
	}
	return result.Stdout
}

// Capture returns what the screen shows now.
func (s *Screen) Capture() string {
	s.client.T.Helper()
	return s.run("capture-pane", "-p")
}

// Keys presses keys by their names in tmux, such as "Enter", "Escape", "Down" or "C-u".
func (s *Screen) Keys(keys ...string) {
	s.client.T.Helper()
	s.run(append([]string{"send-keys"}, keys...)...)
}

// Type types a line without Enter, and waits until the prompt shows it.
func (s *Screen) Type(text string) {
	s.client.T.Helper()
	s.run("send-keys", "-l", "--", text)
	s.Until("the typed text", func(screen string) bool { return shows(promptOf(screen), text) })
}

// Paste pastes a text. The client takes the path of an image for the image.
func (s *Screen) Paste(text string) {
	s.client.T.Helper()
	s.run("set-buffer", "--", text)
	s.run("paste-buffer", "-p")
}

// Say types a line, presses Enter, and waits until the screen shows each wanted text.
// With no wanted text it waits only until the client has taken the line.
func (s *Screen) Say(text string, wanted ...string) string {
	s.client.T.Helper()
	s.Type(text)
	s.Keys("Enter")
	s.Until("the line to be taken", func(screen string) bool { return !shows(promptOf(screen), text) })
	return s.Wait(wanted...)
}

// Wait returns the screen once it shows each text. Spaces and line breaks do not count.
func (s *Screen) Wait(texts ...string) string {
	s.client.T.Helper()
	return s.Until(strings.Join(texts, " and "), func(screen string) bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return !shows(screen, text) })
	})
}

// WaitIdle returns the screen once no turn is running. Wait for the turn's last text first.
func (s *Screen) WaitIdle() string {
	s.client.T.Helper()
	return s.Until("the turn to end", func(screen string) bool { return !shows(screen, busyMark) })
}

// Until returns the first screen that meets a condition. If none does, the test fails and shows the last.
func (s *Screen) Until(what string, met func(screen string) bool) (screen string) {
	s.client.T.Helper()
	if !poll(func() bool { screen = s.Capture(); return met(screen) }) {
		s.client.T.Fatalf("waited in vain for %s; the screen shows:\n%s", what, screen)
	}
	return screen
}

// Close ends the client as a user would, and waits until it has saved its transcript and gone.
func (s *Screen) Close() {
	gone := func() bool { return s.try("has-session").ExitCode != 0 }
	client, err := os.FindProcess(s.pid)
	if err != nil || gone() {
		return
	}
	_ = client.Signal(syscall.SIGTERM)
	if !poll(gone) {
		_ = client.Kill()
	}
}

// promptOf is the lowest prompt of a screen, down to the rule under it.
func promptOf(screen string) string {
	prompt, _, _ := strings.Cut(screen[max(0, strings.LastIndex(screen, "\n"+promptMark)):], "\n─")
	return prompt
}

func shows(screen, text string) bool {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	return strings.Contains(squeeze(screen), squeeze(text))
}

// Eventually waits until a condition holds, and fails the test if it never does.
func Eventually(t testing.TB, what string, met func() bool) {
	t.Helper()
	if !poll(met) {
		t.Fatalf("waited in vain for %s", what)
	}
}

func poll(met func() bool) bool {
	for deadline := time.Now().Add(screenPatience); time.Now().Before(deadline); time.Sleep(pollInterval) {
		if met() {
			return true
		}
	}
	return false
}
