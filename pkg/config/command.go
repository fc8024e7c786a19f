package config

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Inherited is what a shell would find that has this process's environment, as the agent's shell has a hook's.
type Inherited struct {
	Search string // PATH
	// Program is the name by which this program was started. Unlike its real path, that outlasts an upgrade.
	Program string
	// Config and State are the folders of a hookctl started there. A hook's own may come from its arguments.
	Config, State string
}

// Hookctl spells the command that runs hookctl in the agent's shell, or returns "" if there is none. It is
// the plain name wherever that works, because the permission rules that people write name it so.
func (p Paths) Hookctl() string {
	name := "hookctl"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	holdsHookctl := func(dir string) bool {
		info, err := os.Stat(filepath.Join(dir, name))
		return filepath.IsAbs(dir) && err == nil && info.Mode().IsRegular()
	}
	command := "hookctl"
	if !slices.ContainsFunc(filepath.SplitList(p.Inherited.Search), holdsHookctl) {
		beside := filepath.Dir(p.Inherited.Program)
		if !holdsHookctl(beside) {
			return ""
		}
		command = shellWord(filepath.Join(beside, name))
	}
	if p.State != p.Inherited.State {
		command = "XDG_STATE_HOME=" + shellWord(filepath.Dir(p.State)) + " " + command
	}
	if p.Config != p.Inherited.Config {
		command = "XDG_CONFIG_HOME=" + shellWord(filepath.Dir(p.Config)) + " " + command
	}
	return command
}

func shellWord(path string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+@:"
	if path = filepath.ToSlash(path); strings.Trim(path, plain) == "" {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
