// Package config finds the suite's folders and reads the toggle and config.toml.
package config

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"hookctl/internal/private"
)

// ErrNoHome reports that no folder can be derived from the environment.
var ErrNoHome = errors.New("cannot find your home folder: set HOME")

// Paths are the folders of one user.
type Paths struct {
	Home   string
	Config string // the toggle and config.toml
	State  string // the ledger, backups and hook errors
}

// DefaultPaths are the folders of a process that has no XDG variables. They
// are the same on macOS, where command-line tools use ~/.config too.
func DefaultPaths(home string) Paths {
	return Paths{
		Home:   home,
		Config: filepath.Join(home, ".config", "hookctl"),
		State:  filepath.Join(home, ".local", "state", "hookctl"),
	}
}

// Locate reads the folders from the environment.
func Locate() (Paths, error) {
	home, err := os.UserHomeDir()
	if err != nil || !filepath.IsAbs(home) {
		return Paths{}, ErrNoHome
	}
	paths := DefaultPaths(home)
	if filepath.IsAbs(os.Getenv("XDG_CONFIG_HOME")) {
		paths.Config = filepath.Join(xdg.ConfigHome, "hookctl")
	}
	if filepath.IsAbs(os.Getenv("XDG_STATE_HOME")) {
		paths.State = filepath.Join(xdg.StateHome, "hookctl")
	}
	return paths, nil
}

// ClaudeDir is Claude Code's own folder, which holds settings and transcripts.
func (p Paths) ClaudeDir() string {
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		if abs, err := filepath.Abs(dir); err == nil {
			return abs
		}
	}
	return filepath.Join(p.Home, ".claude")
}

// CopilotDir is Copilot CLI's own folder.
func (p Paths) CopilotDir() string {
	return cmp.Or(os.Getenv("COPILOT_HOME"), filepath.Join(p.Home, ".copilot"))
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
	file, _, err := private.Create(p.Toggle(), 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// Disable turns the hooks off.
func (p Paths) Disable() error {
	if err := os.Remove(p.Toggle()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
