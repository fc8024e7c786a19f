//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

// The scripts in test/release and test/platforms also run this test, on each way to install and on arm64.
func TestANewUserInstallsWorksThroughACompactionAndUninstalls(t *testing.T) {
	const chapters, settings = 8, "{\n  \"theme\": \"dark\"\n}\n"
	c := rig.NewClaude(t, rig.Bash("seq 1 500"))
	for chapter := range chapters {
		var text strings.Builder
		for line := range 400 {
			fmt.Fprintf(&text, "Chapter %d says in its line %d that the total is %d.\n", chapter, line, line*line)
		}
		path := filepath.Join(c.Project, fmt.Sprint("chapter", chapter, ".txt"))
		c.Write(path, text.String())
		c.Model.Script(rig.Read(path))
	}
	full := rig.Bash("echo full")
	full.Full = true
	c.Model.Script(full)
	c.Write(c.SettingsFile(), settings)

	c.Hookctl("install", "--enable")
	rig.Contains(t, c.Hookctl("doctor"), "Nothing is broken")
	c.Prompt("Check the totals. Never touch vendor/.")

	rig.Contains(t, c.Model.Results()[0], "lines omitted")
	requests := c.Model.Requests()
	before, after := requests[len(requests)-2].Text(), requests[len(requests)-1].Text()
	rig.Contains(t, after, "Check the totals. Never touch vendor/.", "hk-moved-")
	if c.Model.Summaries() > 0 || len(after) > len(before)/2 {
		t.Errorf("%d summaries, and %d bytes became %d", c.Model.Summaries(), len(before), len(after))
	}
	rig.Lacks(t, c.Hookctl("status"), "hook errors")

	c.Hookctl("uninstall")
	_, err := os.Stat(filepath.Join(c.Home, ".claude", "skills", "hookctl"))
	if left := c.Read(c.SettingsFile()); left != settings || err == nil {
		t.Errorf("the settings are now %q, and a look at the mod gave %v", left, err)
	}
}
