package filter

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hookctl/internal/seeded"
)

// words draws text that has no tool's form, though it uses their words.
func words(least, most int) *rapid.Generator[string] {
	word := rapid.OneOf(
		rapid.StringMatching(`[a-z]{2,9}`),
		rapid.StringMatching(`[0-9]{1,4}`),
		rapid.SampledFrom(strings.Fields("PASS PASSED ok passed Compiling Downloading INFO at test done 50% 完成 …")),
	)
	return rapid.Map(rapid.SliceOfN(word, least, most), func(all []string) string { return strings.Join(all, " ") })
}

func TestAnyLinePlantedInKnownNoiseSurvives(t *testing.T) {
	var noisy []Input
	all := recordings(t)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if in := all[name].input; in.Options.Mode == Careful && Apply(in).Dropped && len(in.Output) < 9_000 {
			noisy = append(noisy, in)
		}
	}
	seeded.Check(t, func(t *rapid.T) {
		for range 10 {
			in := noisy[rapid.IntRange(0, len(noisy)-1).Draw(t, "tool")]
			start := rapid.SampledFrom([]string{"", "PASS ", "PASSED ", "ok ", "Downloading ", "at "}).Draw(t, "start")
			planted := start + "zq " + words(1, 8).Draw(t, "words") + " qz"
			indent := rapid.SampledFrom([]string{"", "  ", "    ", "\t"}).Draw(t, "indent")
			lines := slices.Collect(strings.Lines(in.Output))
			place := rapid.IntRange(0, len(lines)).Draw(t, "place")
			in.Output = strings.Join(slices.Insert(lines, place, indent+planted+"\n"), "")
			if text := shown(in); !strings.Contains(text, planted) {
				t.Fatalf("%q is lost from:\n%s", planted, text)
			}
		}
	})
}

func TestUnknownTextArrivesWhole(t *testing.T) {
	cell := rapid.OneOf(words(0, 2), rapid.Just("a    b"))
	row := func(format string) *rapid.Generator[string] {
		return rapid.Custom(func(t *rapid.T) string {
			return fmt.Sprintf(format, cell.Draw(t, "a"), cell.Draw(t, "b"), cell.Draw(t, "c"))
		})
	}
	kinds := []*rapid.Generator[string]{
		words(1, 12), row("%-20s %20s  %s"), row("| %-20s | %20s | %s |"), row("%s,%s,%s"), row("%s\t%s\t%s"),
		row("    app.kubernetes.io/name: %s%s%s"), row("- name: %s\n  spec:\n    image: %s\n    tag: %s"),
		row("2026-01-02 03:04:05 INFO %s %s %s"), row("  ✓ %s %s %s"),
	}
	seeded.Check(t, func(t *rapid.T) {
		kind := kinds[rapid.IntRange(0, len(kinds)-1).Draw(t, "kind")]
		lines := rapid.SliceOfN(kind, 5, 120).Draw(t, "lines")
		for i := range lines { // An exact repeat would be counted.
			lines[i] += " " + letters(i)
		}
		command := rapid.SampledFrom([]string{"./report", "make test", "kubectl get x", ""}).Draw(t, "command")
		if result := Apply(input(command, 0, strings.Join(lines, "\n"))); result.Changed {
			t.Fatalf("changed to:\n%s", result.Text)
		}
	})
}

func TestJSONKeepsEveryValueAsItIsSpelled(t *testing.T) {
	type record struct {
		ID     int               `json:"id"`
		URL    string            `json:"url"`
		NodeID string            `json:"node_id"`
		Text   string            `json:"text"`
		Sizes  []float64         `json:"sizes"`
		Labels map[string]string `json:"labels"`
	}
	records := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) record {
		return record{
			ID: rapid.Int().Draw(t, "id"), URL: "https://api.shop.example/1", NodeID: "eu-3",
			Text:   "<a>    " + rapid.StringN(0, 10, 20).Draw(t, "text"),
			Sizes:  rapid.SliceOfN(rapid.Float64Range(-9, 9), 0, 2).Draw(t, "sizes"),
			Labels: rapid.MapOfN(words(1, 1), words(0, 2), 0, 2).Draw(t, "labels"),
		}
	}), 3, 50)
	seeded.Check(t, func(t *rapid.T) {
		pretty, _ := json.MarshalIndent(records.Draw(t, "records"), "", "  ")
		var want bytes.Buffer
		if err := json.Compact(&want, pretty); err != nil {
			t.Fatal(err)
		}
		if result := Apply(input("curl -s localhost", 0, string(pretty))); result.Text != want.String() {
			t.Fatalf("got %+v", result)
		}
	})
}

func TestNoiseInTheReportOfAFailureIsAValue(t *testing.T) {
	for runner, c := range map[string]struct{ before, value, after string }{
		"go": {"    log_test.go:9: got:\n", "        --- PASS: TestInner%d (0.00s)", "--- FAIL: TestLog (0.00s)"},
		"pytest": {
			"=== test session starts ===\n===== FAILURES =====\n", "inner.py::test_%d PASSED   [ 50%%]",
			"=== 1 failed in 0.1s ===",
		},
		"cargo": {"running 1 test\n---- log stdout ----\n", "   Compiling inner%d v1.0.0", "test result: FAILED. 0"},
		"mocha": {"  0 passing (4ms)\n  1) log\n", "      ✔ inner step %d of the log", "  0 passing (4ms)"},
		"jest":  {"    Received: \"Log\n", "    ✓ inner step %d of the log", "Tests: 1 failed, 1 total"},
		"tap":   {"1..1\nnot ok 1 - log\n", "    ok %d - inner step of the log", "# fail 1"},
	} {
		t.Run(runner, func(t *testing.T) {
			value := numbered(c.value, 1, 40)
			mustHave(t, shown(input("make test", 1, c.before+value+c.after)), value)
		})
	}
}

func TestKnownNoiseGoes(t *testing.T) {
	screen := "Refreshing run status every 3 seconds. Press Ctrl+C to quit.\n\nJOBS\n* build (ID 71)\n"
	suite := func(name string, tests int) string {
		return fmt.Sprintf("     Running tests/%[1]s.rs (target/debug/deps/%[1]s-1a)\n\nrunning %[2]d tests\n%[3]s\n"+
			"test result: ok. %[2]d passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.01s\n\n",
			name, tests, numbered("test "+name+"_%d ... ok", 1, tests))
	}
	file := func(name string) string {
		return "diff --git a/" + name + " b/" + name + "\n@@ -0,0 +1,40 @@\n" + numbered("+"+name+" entry %d", 1, 40)
	}
	for name, c := range map[string]struct {
		command, output string
		has, lacks      []string
	}{
		"earlier screens": {
			"gh run watch", screen + numbered("  * old step %d", 1, 60) + screen + numbered("  ✓ new step %d", 1, 9),
			[]string{screen + "  ✓ new step 1\n"}, []string{"old step"},
		},
		"empty suites": {
			"cargo test", suite("cart", 30) + suite("empty", 0) + suite("tax", 31) + suite("fee", 32),
			[]string{"ok. 30 passed, 31 passed, 32 passed; 0 failed [3 suites"}, []string{"ok. 0 passed", "Running"},
		},
		"no suite ran a test": {
			"cargo test typo", suite("a", 0) + suite("b", 0) + suite("c", 0) + suite("d", 0),
			[]string{"ok. 0 passed"}, []string{"tests/a.rs"},
		},
		"a published crate": {
			"cargo publish",
			numbered("   Packaging c%[1]d v1.0.0 (/src/c)\n    Packaged 9 files, 1KiB (1KiB compressed)\n"+
				"   Uploading c%[1]d v1.0.0 (/src/c)", 1, 9) + "error: crate exists\n",
			[]string{"Uploading c9 v1.0.0 (/src/c)\nerror: crate exists"}, []string{"Packaged"},
		},
		"a clock": {
			"./wait", numbered("2026-01-02 03:04:%02d still waiting for the database", 10, 50),
			[]string{"03:04:10", "[39 lines omitted: the same but for the time]", "03:04:50"}, nil,
		},
		"a lock file among changes": {
			"git diff", file("a.go") + file("go.sum"), []string{file("a.go"), "b/go.sum"}, []string{"+go.sum"},
		},
		"a lock file by name": {"git diff a.go go.sum", file("a.go") + file("go.sum"), []string{file("go.sum")}, nil},
		"a lock file alone":   {"git diff", file("go.sum"), []string{file("go.sum")}, nil},
		"a test that never ended": {
			"go test -v", "=== RUN   TestHangs\n" + numbered("=== RUN   Test%[1]d\n--- PASS: Test%[1]d (0.00s)", 1, 30),
			[]string{"=== RUN   TestHangs"}, []string{"Test7"},
		},
		"the step before a message": {
			"apt-get install x", numbered("Setting up lib%d (1.0) ...", 1, 30) + "no runlevel\n",
			[]string{"Setting up lib30 (1.0) ...\nno runlevel"}, []string{"lib29"},
		},
		"ticks before a run": {
			"./deploy && jest", numbered("  ✓ made bucket %d", 1, 9) + "PASS a.test.js\n" +
				numbered("  ✓ adds case %d", 1, 40) + "Tests: 40 passed, 40 total\n",
			[]string{numbered("  ✓ made bucket %d", 1, 9)}, []string{"adds case"},
		},
		"candidates": {
			"g++ a.cc", "a.cc:3:9: error: no match\n" +
				numbered("/usr/include/ostream:%d:7: note: candidate: f", 1, 30) + "a.cc:1:6: note: candidate: mine\n",
			[]string{"ostream:2:7", "candidate: mine"}, []string{"ostream:3:7"},
		},
		"several named files": {
			"pytest -v a.py b.py", numbered("a.py::test_%d PASSED [ 50%%]", 1, 101), nil, []string{"test_7 "},
		},
	} {
		t.Run(name, func(t *testing.T) {
			text := shown(input(c.command, 0, c.output))
			mustHave(t, text, c.has...)
			mustLack(t, text, c.lacks...)
		})
	}
}

func TestFindingsStayUnderTheirOwnRun(t *testing.T) {
	run := numbered("/src/shop/cart.c:%d:3: warning: comparison of different signedness", 1, 9)
	text := shown(input("./compare", 0, "== before\n"+run+"== after\n"+run))
	if _, after, _ := strings.Cut(text, "== after\n"); !strings.Contains(after, "9:3") {
		t.Errorf("got:\n%s", text)
	}
}

func TestModes(t *testing.T) {
	output := "running 50 tests\n" + numbered("\x1b[32mtest\x1b[0m case_%d ... ok", 1, 50) + numbered("row-%d", 1, 300)
	for mode, c := range map[Mode]struct{ has, lacks []string }{
		Lossless:   {[]string{"test case_7 ... ok", "row-150\n"}, []string{"\x1b", footer}},
		Careful:    {[]string{"row-150\n", footer}, []string{"case_7 "}},
		Aggressive: {[]string{"row-300\n", footer}, []string{"case_7 ", "row-150\n"}},
	} {
		t.Run(mode.String(), func(t *testing.T) {
			in := input("./check", 0, output)
			in.Options.Mode = mode
			mustHave(t, shown(in), c.has...)
			mustLack(t, shown(in), c.lacks...)
		})
	}
}

func TestAPlainDiffOfALockFileIsKnownByItsHeader(t *testing.T) {
	file := func(name string) string {
		return "--- " + name + "\n+++ " + name + "\n@@ -0,0 +1,60 @@\n" + numbered("+"+name+" entry %d", 1, 60)
	}
	text := shown(input("svn diff", 0, file("a.go")+file("go.sum")))
	mustHave(t, text, file("a.go"), "+++ go.sum\n[61 lines omitted: lock file]")
}

func TestAFewLinesThatDifferInTimeAllStay(t *testing.T) {
	beats := numbered("2026-01-02 03:04:0%d the nightly backup of the orders database is complete", 1, 7)
	mustHave(t, shown(input("make", 0, numbered("   Compiling part%d v1.0.0", 1, 60)+beats)), beats)
}

func TestHitsKeepTheirFileWhereItIsNeeded(t *testing.T) {
	const file = "internal/checkout/receipt.go"
	same := numbered(file+":%d:\treturn nil", 1, 30)
	mustHave(t, shown(input("grep -rn nil .", 0, same+"README.md:4:nil\n")), file+":\n1,2,3,", "README.md:4:nil")
	// A line that starts with a number would seem to be one more hit of the file above.
	mustHave(t, shown(input("grep -rn nil .; grep -n nil a.go", 0, same+"7:var x = nil\n")), "receipt.go:30:")
}

func TestAClientWithNoLimitStillLosesTheNoise(t *testing.T) {
	unknown := numbered("migrated table-%d", 1, 3000)
	in := input("make", 0, numbered("   Compiling part%d v1.0.0", 1, 1000)+unknown)
	in.Window = Window{}
	mustHave(t, shown(in), unknown, "lines omitted: progress")
}
