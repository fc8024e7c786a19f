package config

import (
	"path/filepath"
	"testing"
)

func TestTheNearestProjectFileIsRead(t *testing.T) {
	paths, project := userWith(t, "")
	write(t, filepath.Join(paths.Home, "work", ".claude", "hookctl.toml"), "command.far.enabled = false")
	write(t, filepath.Join(project, "..", ".claude", "hookctl.toml"), "filter.enabled = false\nmcp.db.enabled = false")
	write(t, filepath.Join(project, ".claude"), "a file, not a folder")
	conf, err := paths.LoadFor(project)
	must(t, err)
	if _, filtered := conf.ForServer("db"); filtered || !conf.Project.Defaults.Exempt || len(conf.Project.Command) > 0 {
		t.Errorf("got %+v", conf.Project)
	}
}

func TestAProjectFileSwitchesOffNothingButTheFilter(t *testing.T) {
	const othersOff = "memory.enabled = false\ncompact.enabled = false"
	for text, isBad := range map[string]bool{"[defaults": true, othersOff: false} {
		paths, project := userWith(t, "")
		write(t, filepath.Join(project, ".claude", "hookctl.toml"), text)
		conf, err := paths.LoadFor(project)
		if (err != nil) != isBad || conf.Filter.On(project) == isBad {
			t.Errorf("%q: the filter is on: %t, %v", text, conf.Filter.On(project), err)
		}
		if !conf.Memory.On(project) || !conf.Compact.On(project) {
			t.Errorf("%q switched another feature off", text)
		}
	}
}
