package output

import (
	"os"
	"path/filepath"
	"testing"

	"hookctl/internal/rig"
	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/shell"
)

func loaded(t *testing.T, user, project string) config.Config {
	home := t.TempDir()
	paths := config.Paths{Home: home, Config: home}
	rig.Must(t, os.Mkdir(filepath.Join(home, ".claude"), 0o700))
	rig.Must(t, os.WriteFile(paths.File(), []byte(user), 0o600))
	rig.Must(t, os.WriteFile(filepath.Join(home, ".claude", "hookctl.toml"), []byte(project), 0o600))
	conf, err := paths.LoadFor(filepath.Join(home, "below"))
	rig.Must(t, err)
	return conf
}

func TestModeAndCutFollowTheLayers(t *testing.T) {
	head := config.Overrides{Head: new(uint32(5))}
	for _, c := range []struct {
		user, project string
		flags         config.Overrides
		mode          filter.Mode
		cut           bool
	}{
		{},
		{user: "defaults.threshold = 50", cut: true},
		{user: "command.git.tail = 5", cut: true},
		{user: "defaults.tail_error = 200"},
		{flags: head, cut: true},
		{user: "defaults.mode = 'lossless'", flags: config.Overrides{OnlyErrors: new(true)}},
		{user: "defaults.mode = 'lossless'", flags: head, cut: true},
		{user: "defaults = {mode = 'lossless', head = 5}", mode: filter.Lossless},
		{user: "defaults = {mode = 'careful', head = 5}", cut: true},
		{user: "defaults.head = 5\ncommand.git.mode = 'careful'"},
		{user: "command.'git log'.mode = 'aggressive'\ncommand.git.mode = 'lossless'", mode: filter.Aggressive},
		{user: "defaults = {mode = 'aggressive', head = 5}", project: "command.git.mode = 'careful'"},
		{user: "defaults.head = 5", project: "defaults.mode = 'lossless'", mode: filter.Lossless},
		{user: "defaults.mode = 'lossless'", project: "defaults.mode = 'careful'", mode: filter.Lossless},
		{project: "defaults = {mode = 'aggressive', head = 5}"},
		{project: "command.make.mode = 'lossless'"},
	} {
		got := resolve(loaded(t, c.user, c.project), shell.Parse("git -C x log -3"), c.flags).options
		if got.Mode != c.mode || got.HeadAndTail != c.cut {
			t.Errorf("%+v: got %s, with a cut: %t", c, got.Mode, got.HeadAndTail)
		}
	}
}

func TestAProjectCannotUndoAnExemption(t *testing.T) {
	conf := loaded(t, "command.git.enabled = false", "defaults.enabled = true\ncommand.git.enabled = true")
	if resolve(conf, shell.Parse("git log"), config.Overrides{}).enabled {
		t.Error("git is filtered")
	}
}
