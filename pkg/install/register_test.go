package install

import (
	"os"
	"slices"
	"strings"
	"testing"

	"hookctl/pkg/config"
	"hookctl/pkg/install/edit"
)

// Whatever settings hold, registering leaves one entry for each hook, keeps all others' entries, and is done after
// one pass.
func FuzzRegister(f *testing.F) {
	const old = `{"type": "command", "command": "/old/posttool", "args": [], "timeout": 20}`
	f.Add(`{"hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": [` + old + `, {"command": "notify"}]}]}}`)
	f.Add(`{"hooks": {"PostToolUse": [{"hooks": [` + old + `, ` + old + `]}, ` + old + `], "Stop": [` + old + `]}}`)
	f.Add(`{"hooks": {"PreCompact": [{"matcher": "auto",
		"hooks": [{"command": "precompact --scope project; exit 0"}]}]}}`)
	f.Add(`{"hooks": {"postToolUse": [{"bash": "/old/posttool --agent copilot", "matcher": "bash"}]}}`)
	paths := config.DefaultPaths(f.TempDir())
	paths.Work = f.TempDir()
	in, err := New(paths, func(string) string { return "" })
	if err != nil {
		f.Fatal(err)
	}
	// This test's own binary is a build of ours, as the installed programs are.
	binDir := f.TempDir()
	self, _ := os.Executable()
	for _, name := range Hooks {
		if err := os.Symlink(self, Executable(binDir, name)); err != nil {
			f.Skip(err)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, target := range in.Targets {
			doc, err := target.parse(edit.FileWith(text))
			if err != nil || !target.HasSettings() {
				continue
			}
			others := othersIn(target, doc)
			if _, err := in.register(doc, target, binDir); err != nil {
				continue
			}
			once := doc.String()
			changes, err := in.register(doc, target, binDir)
			if err != nil || doc.String() != once || len(changes.Added) > 0 {
				t.Fatalf("a second pass over %s gave %s, %v", once, doc, err)
			}
			ours := target.ourEntriesIn(doc)
			for _, h := range target.Setup.Hooks {
				if !slices.ContainsFunc(ours, func(e Entry) bool { return e.Serves(h) }) {
					t.Errorf("%s is missing from %s", h.Label(), once)
				}
			}
			if len(ours) != len(target.Setup.Hooks) || !slices.Equal(others, othersIn(target, doc)) {
				t.Errorf("%s: the entries are wrong in %s", target.Agent, once)
			}
		}
	})
}

func othersIn(target Target, doc *edit.Document) (others []string) {
	for _, entry := range target.entriesIn(doc) {
		if !entry.isOurs() {
			others = append(others, entry.Label()+entry.Shell+strings.Join(entry.Argv, " "))
		}
	}
	return others
}
