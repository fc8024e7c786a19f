package filter

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"hookctl/internal/strs"

	"hookctl/pkg/shell"
)

const (
	savedAt = "/tmp/hookctl-1000/hk-123456789.txt"
	footer  = "[full output: " + savedAt + "]"
)

// clientWindow is the window of a typical client.
func clientWindow(exitCode int) Window {
	if exitCode != 0 {
		return Window{Limit: 10_000, Preview: 10_000}
	}
	return Window{Limit: 30_000, Preview: 2_000}
}

func input(line string, exitCode int, output string) Input {
	return Input{
		Intent: shell.Parse(line).Intent, ExitCode: exitCode, Output: output,
		Options: Defaults(), Window: clientWindow(exitCode), RecoveryPath: savedAt,
	}
}

// shown is what the agent reads, short of the client's own cut.
func shown(in Input) string {
	if result := Apply(in); result.Changed {
		return result.Text
	}
	return in.Output
}

// numbered is the format once for each number from first to last, a line each.
func numbered(format string, first, last int) string {
	var text strings.Builder
	for i := first; i <= last; i++ {
		fmt.Fprintf(&text, format+"\n", i)
	}
	return text.String()
}

func mustHave(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.3000s", part, text)
		}
	}
}

func mustLack(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q in:\n%.3000s", part, text)
		}
	}
}

func TestHeadAndTail(t *testing.T) {
	for name, c := range map[string]struct {
		exitCode   int
		change     func(*Options)
		head, tail int
	}{
		"a quiet success gets half the tail": {0, func(*Options) {}, 30, 15},
		"without squelch":                    {0, func(o *Options) { o.Squelch = false }, 30, 30},
		"a failure":                          {1, func(*Options) {}, 30, 120},
		"other sizes":                        {1, func(o *Options) { o.Head, o.TailError = 2, 3 }, 2, 3},
	} {
		in := input("seq 1 500", c.exitCode, numbered("%d", 1, 500))
		c.change(&in.Options)
		want := numbered("%d", 1, c.head) + fmt.Sprintf("... [%d lines omitted for LLM] ...\n", 500-c.head-c.tail) +
			numbered("%d", 501-c.tail, 500) + footer + "\n"
		if got := shown(in); got != want {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestTroubleInTheMiddleStaysWithItsContext(t *testing.T) {
	trace := "Error: no rate\n" + numbered("    in step %d of the conversion", 1, 20)
	output := numbered("row-%d", 1, 200) + trace + numbered("row-%d", 201, 400) + "warning: slow\n"
	in := input("./sync", 0, output+numbered("row-%d", 401, 600))
	in.Options.HeadAndTail = true
	text := shown(in)
	mustHave(t, text, "row-200\n"+trace+"row-201\n", "row-400\nwarning: slow\nrow-401\n", "row-571\n")
	mustLack(t, text, "row-100\n", "row-300\n")

	in.Options.OnlyErrors = true
	text = shown(in)
	mustHave(t, text, trace, "warning: slow")
	mustLack(t, text, "row-1\n", "row-600\n")
}

func TestRareLineStaysWhateverItsLanguage(t *testing.T) {
	const rare = "tili 4711 on lukittu\n"
	for _, count := range []int{300, 300_000} {
		usual := numbered("rivi-%d valmis", 1, count)
		in := input("./sync", 0, usual+rare+usual)
		in.Options.Mode = Aggressive
		mustHave(t, shown(in), rare, "lines omitted")
	}
}

func TestLeftAlone(t *testing.T) {
	long := numbered("\x1b[32mline\x1b[0m %d", 1, 500)
	var shares strings.Builder
	for share := 99; share > 0; share-- {
		fmt.Fprintf(&shares, "share %d%%\r", share)
	}
	hunk := "--- a/f\n+++ b/f\n@@ -0,0 +1,400 @@\n" + strings.Repeat("+same line\r\n", 400)
	for name, in := range map[string]Input{
		"short":                 input("make", 0, strings.Repeat("a\n", 90)),
		"under the threshold":   input("make", 0, numbered("line %d", 1, 100)),
		"binary":                input("make", 0, "\x00"+long),
		"a footer":              input("make", 0, long+footer+"\r\n"),
		"hookctl run":           input("hookctl run make", 0, long),
		"a read":                input("make && sed -n 1,500p main.c", 0, long),
		"a huge recovery file":  input("cat "+savedAt, 0, strings.Repeat(long, 20)),
		"bounded":               input("make | tail -500", 0, numbered("line %d", 1, 500)),
		"hits":                  input("make | grep ok", 0, numbered("test case_%d ... ok", 1, 500)),
		"named tests":           input("pytest -v -k rate", 0, numbered("a.py::test_rate_%d PASSED", 1, 50)),
		"ticks outside of test": input("./deploy", 0, numbered("✓ created bucket %d", 1, 50)),
		"a diff":                input("git diff", 0, hunk),
		"a named file":          input("pytest -v a.py", 0, numbered("a.py::test_rate_%d PASSED [ 50%%]", 1, 300)),
		"the end of a log":      input("tail -n 30 build.log", 0, numbered("   Compiling crate%d v1.0.0", 1, 30)),
		"a dry run of make":     input("make -n", 0, numbered("cc -O2 -c part%[1]d.c -o part%[1]d.o", 1, 30)),
		"a query's rows":        input("psql -c 'select id from t'", 0, numbered("%d", 1, 500)),
		"a script's own trace":  input("./purge", 0, numbered("[dry-run] $ rm -r tenant-%d", 1, 50)),
		"resources":             input("kubectl get deploy -o name", 0, numbered("deployment.apps/shop-%d", 1, 50)),
		"falling shares":        input("./report", 0, shares.String()),
		"numbered names":        input("./purge", 0, numbered("would delete tenant-%d", 1, 500)),
		"a step of two":         input("./purge", 0, numbered("would delete tenant %d0", 1, 500)),
		"durations":             input("./report", 0, numbered("the job took 00:00:%02d in all", 1, 50)),
	} {
		if result := Apply(in); result.Changed || result.Why == "" {
			t.Errorf("%s: got %+v", name, result)
		}
	}
}

func TestChangeThatDropsNothingHasNoFooter(t *testing.T) {
	coloured := numbered("\x1b[1;32mbuilt\x1b[0m \x1b]8;;file:///a\x1b\\part\x1b]8;;\a %d\r", 1, 20)
	result := Apply(input("make", 0, coloured+strings.Repeat("waiting\n", 40)))
	want := numbered("built part %d\r", 1, 20) + "waiting [repeated 40 times]\n"
	if result.Text != want || result.Dropped {
		t.Errorf("got %+v", result)
	}
}

func TestKeepAndDrop(t *testing.T) {
	debug := numbered("debug: cache entry %d", 1, 20) + "debug: write failed\n"
	in := input("./sync", 0, numbered("row-%d", 1, 300)+debug)
	in.Options.HeadAndTail = true
	in.Options.Keep = []*regexp.Regexp{regexp.MustCompile(`^row-150$`), regexp.MustCompile(`entry 7$`)}
	in.Options.Drop = []*regexp.Regexp{regexp.MustCompile(`^debug:`)}
	text := shown(in)
	mustHave(t, text, "\nrow-150\n", "[6 lines omitted: drop pattern]\ndebug: cache entry 7\n",
		"[13 lines omitted]\ndebug: write failed\n")
	mustLack(t, text, "row-151\n")
}

func TestFailureFitsTheWindowWithItsFactsFirst(t *testing.T) {
	var output strings.Builder
	for i := range 40 {
		output.WriteString(numbered("🌏🌏🌏 noise "+letters(i)+" %d", 1, 60))
		output.WriteString("FAILED case_" + letters(i) + ": wanted 1\n")
	}
	text := shown(input("make check", 2, output.String()+"40 failed, 7 passed\n"))
	if size := strs.Units("Exit code 2\n" + text); size > 10_000 {
		t.Errorf("%d characters", size)
	}
	for i := range 40 {
		mustHave(t, text, "FAILED case_"+letters(i)+": wanted 1\n")
	}
	mustHave(t, text, "40 failed, 7 passed\n"+footer)
}

func TestZeroWindowCutsNoRead(t *testing.T) {
	for _, line := range []string{"cat data.csv", "grep x data.csv"} {
		in := input(line, 0, numbered("x,%d", 1, 100_000))
		in.Window = Window{}
		if result := Apply(in); result.Changed {
			t.Errorf("%s: got %.200s", line, result.Text)
		}
	}
}

func TestHugeOutputKeepsItsFailuresAndItsEnd(t *testing.T) {
	served := func(status string) string { return "\x1b[2m03:04:05\x1b[0m INFO served /orders/%d status=" + status }
	planted := numbered(served("500"), 7, 7) + numbered("\x1b[31mFAIL\x1b[0m case %d", 1, 20)
	usual := numbered(served("200"), 1, 50_000)
	text := shown(input("./serve", 0, usual+planted+usual+"the end"))
	mustHave(t, text, "/orders/7 status=500", numbered("FAIL case %d", 1, 20), "the end\n"+footer)
}

func TestHugeLineKeepsWhatWasSought(t *testing.T) {
	filler := strings.Repeat("é=é+1;", 500_000)
	text := shown(input(`grep -r 'API_BASE\b' dist`, 0, "dist/app.js:"+filler+`API_BASE="/v7";`+filler))
	mustHave(t, text, "dist/app.js:", `API_BASE="/v7"`, "characters omitted")
}

func TestHostileInputGivesABoundedResult(t *testing.T) {
	for _, load := range loads() {
		for _, size := range []int{100_000, 2_200_000} {
			result := Apply(input("make", 1, generate(size, load.line)))
			if length := strs.Units(result.Text); !result.Changed || length > 10_000 {
				t.Errorf("%s, %d bytes: changed %t, to %d characters", load.name, size, result.Changed, length)
			}
		}
	}
}

func TestStepsAddUpToTheSaving(t *testing.T) {
	in := input("cargo test", 0, numbered("\x1b[32mtest\x1b[0m case_%d ... ok", 1, 50)+numbered("%d", 1, 300))
	in.Explain = true
	result := Apply(in)
	var rules []string
	left := len(in.Output)
	for _, step := range result.Steps {
		rules, left = append(rules, step.Rule), left-step.Bytes
	}
	got := strings.Join(rules, ", ")
	if got != "escape codes, passing tests, counters" || left != len(result.Text)-len(footer)-1 {
		t.Errorf("steps %s leave %d bytes of %d", got, left, len(result.Text))
	}
}
