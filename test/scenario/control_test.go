package scenario

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

// passingTests is known noise: the careful mode drops the passes, and the lossless mode cannot.
func passingTests() string {
	var text strings.Builder
	for i := range 80 {
		name := fmt.Sprintf("TestCart%c%c", 'A'+i%26, 'a'+i*7%26) + strings.Repeat("x", i/26)
		fmt.Fprintf(&text, "=== RUN   %s\n--- PASS: %s (0.00s)\n", name, name)
	}
	return text.String() + "PASS\nok  \tshop\t0.012s\n"
}

// onePass names a test in the middle of passingTests.
const onePass = "TestCartOux"

// showsPass reports whether the model gets to read that name. A hook that is silent leaves the output whole.
func showsPass(s *rig.Sandbox, command string) bool {
	s.T.Helper()
	shown := statsBash(s, command, passingTests())
	return shown == "" || strings.Contains(shown, onePass)
}

func projectFile(s *rig.Sandbox) string { return filepath.Join(s.Project, ".claude", "hookctl.toml") }

func TestUserAndProjectControlWhatTheHookDrops(t *testing.T) {
	const goTest = "go test -v ./..."
	for name, c := range map[string]struct {
		user, project, command string
		shown                  bool
	}{
		"by default":           {command: goTest},
		"HOOKCTL=off":          {command: "cd . && HOOKCTL=off " + goTest, shown: true},
		"a subcommand":         {user: "[command.'go test']\nmode = 'lossless'", command: goTest, shown: true},
		"another subcommand":   {user: "[command.'go vet']\nenabled = false", command: goTest},
		"a versioned program":  {user: "[command.go]\nenabled = false", command: "go1.26 test -v ./...", shown: true},
		"the team's pattern":   {project: "[defaults]\nkeep = ['CartOux']", command: goTest, shown: true},
		"the team's exemption": {project: "[command.go]\nenabled = false", command: goTest, shown: true},
		"the team's mode": {
			user: "[command.go]\nmode = 'aggressive'", project: "defaults.mode = 'lossless'",
			command: goTest, shown: true,
		},
		"a team that wants less": {
			user: "defaults.mode = 'lossless'", command: goTest, shown: true,
			project: "[defaults]\nmode = 'aggressive'\ndrop = ['PASS']\nhead = 1\nonly_errors = true",
		},
		"a broken project file": {project: "[defaults]\nkepe = ['x']", command: goTest, shown: true},
	} {
		s := enabled(t)
		s.Write(s.ConfigFile(), c.user)
		s.Write(projectFile(s), c.project)
		if got := showsPass(s, c.command); got != c.shown {
			t.Errorf("%s: the line is shown: %t", name, got)
		}
	}
}

func readBackTwice(s *rig.Sandbox) {
	s.T.Helper()
	for i := range 2 {
		output := passingTests() + fmt.Sprintln("run", i)
		statsRead(s, rig.RecoveryPath(statsBash(s, "go test -v ./...", output)), output)
	}
}

func TestTuningKeepsMoreOfOneProgram(t *testing.T) {
	s := enabled(t)
	readBackTwice(s)
	if !showsPass(s, "go test -v ./...") || showsPass(s, "make test") {
		t.Error("go alone should be tuned")
	}
	rig.Contains(t, s.Hookctl("stats"), "lossless", "2 cuts read back")
	persisted, long := filepath.Join(s.Root, "tool-results", "b1.txt"), strings.Repeat(passingTests(), 70)
	s.Write(persisted, long)
	response := rig.Fields{"stdout": long[:30_000], "persistedOutputPath": persisted}
	// Past the client's limit, keeping more would show the model less.
	rig.Contains(t, statsCall(s, "Bash", rig.Fields{"command": "go test -v ./..."}, response), "b1.txt]")

	before := s.Read(statsLedger(s).Path())
	preview := s.Run(passingTests(), rig.Bin("hookctl"), "filter", "--command", "go test -v ./...")
	rig.Lacks(t, preview.Stdout, onePass)
	s.Hookctl("demo")
	if s.Read(statsLedger(s).Path()) != before {
		t.Error("filter or demo wrote to the ledger")
	}

	s.Hookctl("stats", "--reset")
	if showsPass(s, "go test -v ./...") {
		t.Error("the tuning outlived the reset")
	}
}

func TestTuningYieldsToTheConfig(t *testing.T) {
	for _, text := range []string{"defaults.auto_tune = false", "command.go.head = 7", "command.go.drop = ['^x']"} {
		s := enabled(t)
		s.Write(s.ConfigFile(), text)
		readBackTwice(s)
		if tuned := statsOf(s).Tuned; len(tuned) > 0 || showsPass(s, "go test -v ./...") {
			t.Errorf("%s: got %+v", text, tuned)
		}
	}
}

func TestUnknownTextIsCutOnlyWhenTheUserAsks(t *testing.T) {
	var prose strings.Builder
	for i := range 300 {
		fmt.Fprintf(&prose, "row %c%c weighs %d\n", 'a'+i%26, 'a'+i/26, i*i%97)
	}
	for text, isCut := range map[string]bool{
		"": false, "defaults.tail_error = 5": false,
		"defaults.mode = 'aggressive'": true, "defaults.threshold = 50": true, "command.report.head = 5": true,
	} {
		s := enabled(t)
		s.Write(s.ConfigFile(), text)
		if shown := statsBash(s, "./report", prose.String()); strings.Contains(shown, "omitted") != isCut {
			t.Errorf("%q gave %.300q", text, shown)
		}
	}
}
