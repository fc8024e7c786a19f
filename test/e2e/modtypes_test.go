//go:build unix

package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

// The mod is checked as install writes it. To the client a type error is only a warning, so --strict is needed.
func TestTheModValidatesAndTypeChecks(t *testing.T) {
	c := rig.NewClaude(t)
	c.Hookctl("install", "--failures")
	mod := filepath.Join(c.Home, ".claude", "skills", "hookctl")
	validate := func() rig.Result { return c.Run("", c.Program, "plugin", "validate", "--strict", mod) }
	if result := validate(); result.ExitCode != 0 {
		t.Fatalf("%+v", result)
	}

	// A check that cannot fail shows nothing, so each file must be able to fail it.
	files, _ := filepath.Glob(filepath.Join(mod, "hooks", "*.ts"))
	for _, file := range files {
		c.Write(file, c.Read(file)+"\nexport const wrong: number = 'text'\n")
	}
	result := validate()
	if len(files) == 0 || result.ExitCode == 0 || strings.Count(result.Stdout, "error TS2322") != len(files) {
		t.Errorf("a type error in each of %d files gave %+v", len(files), result)
	}
}
