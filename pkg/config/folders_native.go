//go:build darwin || windows

package config

import (
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// Here the library defaults to the folders of desktop applications, such as ~/Library/Application Support.
// People look for a command-line tool's files in ~/.config on every system.
func init() {
	// Not xdg.Home, which on Windows ignores USERPROFILE. Locate reports a missing home.
	home, _ := os.UserHomeDir()
	if !filepath.IsAbs(os.Getenv("XDG_CONFIG_HOME")) {
		xdg.ConfigHome = filepath.Join(home, ".config")
	}
	if !filepath.IsAbs(os.Getenv("XDG_STATE_HOME")) {
		xdg.StateHome = filepath.Join(home, ".local", "state")
	}
}
