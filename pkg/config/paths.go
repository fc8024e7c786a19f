// Package config finds the suite's folders and reads the toggle and config.toml.
package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/adrg/xdg"

	"hookctl/internal/private"
)

// ErrNoHome reports that no folder can be derived from the environment.
var ErrNoHome = errors.New("cannot find your home folder: set HOME")

// Paths is what a process learns from its environment: the user's folders, and where it was started.
// A program calls Locate once and passes the value on, so that no other code reads the environment.
type Paths struct {
	Home   string
	Config string // the toggle and config.toml
	State  string // the ledger, backups and hook errors
	Temp   string // the system's folder for temporary files
	Work   string // the working folder; empty if it has been deleted
	Claude Claude
	// Inherited is for naming a command to the agent.
	Inherited Inherited
}

// Claude is what the environment says about Claude Code. All but Dir are empty outside a conversation.
type Claude struct {
	Dir         string // its own folder, which holds settings and transcripts
	Project     string // the folder in which the conversation was started; only hooks are told
	Session     string // the conversation's id
	PID         string // the client's process id; only hooks are told
	ShellPrefix string // the program through which it runs shell commands
	// OutputLength is how many characters it takes of a command's output, or 0 for its default.
	OutputLength int
}

// DefaultPaths are the folders of a process whose environment names none. They
// are the same on macOS, where command-line tools use ~/.config too.
func DefaultPaths(home string) Paths {
	return Paths{
		Home:   home,
		Config: filepath.Join(home, ".config", "hookctl"),
		State:  filepath.Join(home, ".local", "state", "hookctl"),
		Claude: Claude{Dir: filepath.Join(home, ".claude")},
	}
}

// Locate reads the environment. Beside ErrNoHome it returns all that does not depend on a home folder.
func Locate() (Paths, error) {
	paths, err := userFolders()
	paths.Temp = os.TempDir()
	paths.Work, _ = os.Getwd()
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		paths.Claude.Dir, _ = filepath.Abs(dir)
	}
	paths.Claude.Project = os.Getenv("CLAUDE_PROJECT_DIR")
	paths.Claude.Session = os.Getenv("CLAUDE_CODE_SESSION_ID")
	paths.Claude.PID = os.Getenv("CLAUDE_PID")
	paths.Inherited = Inherited{os.Getenv("PATH"), os.Args[0], paths.Config, paths.State}
	if length, err := strconv.Atoi(os.Getenv("BASH_MAX_OUTPUT_LENGTH")); err == nil {
		paths.Claude.OutputLength = max(0, length)
	}
	paths.Claude.ShellPrefix = os.Getenv("CLAUDE_CODE_SHELL_PREFIX")
	return paths, err
}

func userFolders() (Paths, error) {
	// Not xdg.Home, which falls back to "/".
	home, err := os.UserHomeDir()
	if err != nil || !filepath.IsAbs(home) {
		return Paths{}, ErrNoHome
	}
	paths := DefaultPaths(home)
	paths.Config, paths.State = filepath.Join(xdg.ConfigHome, "hookctl"), filepath.Join(xdg.StateHome, "hookctl")
	return paths, nil
}

// Tilde shortens a path below the home folder to start with "~/".
func (p Paths) Tilde(path string) string {
	if rest, err := filepath.Rel(p.Home, path); err == nil && filepath.IsLocal(rest) {
		return "~/" + filepath.ToSlash(rest)
	}
	return path
}

// File is the path of config.toml.
func (p Paths) File() string { return filepath.Join(p.Config, "config.toml") }

// Toggle is the path of the file whose presence turns the hooks on.
func (p Paths) Toggle() string { return filepath.Join(p.Config, "hook.enabled") }

// Enabled reports whether the hooks are on.
func (p Paths) Enabled() bool {
	_, err := os.Lstat(p.Toggle())
	return err == nil
}

// Enable turns the hooks on.
func (p Paths) Enable() error {
	if p.Enabled() {
		return nil
	}
	// Not private.Dir: like settings, this folder may link into a dotfiles repository.
	if err := os.MkdirAll(p.Config, 0o700); err != nil {
		return err
	}
	return private.Mark(p.Toggle(), 0)
}

// Disable turns the hooks off.
func (p Paths) Disable() error {
	if err := os.Remove(p.Toggle()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
