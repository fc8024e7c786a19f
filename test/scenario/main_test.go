// Package scenario tests the built binaries on real files.
package scenario

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"hookctl/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// TestScripts runs testdata/*.txtar, each in a project of its own with
// $WORK/home for a home.
func TestScripts(t *testing.T) {
	rig.WatchSources(t)
	fixtures, err := filepath.Abs("../../fixtures")
	rig.Must(t, err)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "home")
			env.Setenv("HOME", home)
			env.Setenv("USERPROFILE", home)
			env.Setenv("PATH", rig.BinDir+string(os.PathListSeparator)+"/usr/bin:/bin")
			env.Setenv("BIN", rig.BinDir)
			env.Setenv("FIXTURES", fixtures)
			return os.MkdirAll(home, 0o700)
		},
	})
}

func counting(last int) string {
	var text strings.Builder
	for i := 1; i <= last; i++ {
		text.WriteString(strconv.Itoa(i) + "\n")
	}
	return strings.TrimSpace(text.String())
}

func listTree(t testing.TB, root string) (paths []string) {
	rig.Must(t, filepath.WalkDir(root, func(path string, _ os.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	}))
	return paths
}

func enabled(t *testing.T) *rig.Sandbox {
	s := rig.New(t)
	s.Hookctl("enable")
	return s
}
