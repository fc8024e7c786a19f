package filter

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hookctl/internal/seeded"
)

// fitted is what the agent reads of an output that the client has no room for.
func fitted(t *testing.T, command string, exitCode int, output string) string {
	t.Helper()
	in := input(command, exitCode, output)
	result := Apply(in)
	if in.Window.fits(output) || !result.Dropped || !in.Window.fits(result.Text) {
		t.Fatalf("%d bytes became %d", len(output), len(result.Text))
	}
	return result.Text
}

func TestErrorsComeWholeBeforeAnyWarning(t *testing.T) {
	diagnostic := func(level string, i int) string {
		return fmt.Sprintf("%s: unexpected %s in the cart\n --> src/lib.rs:%d:7\n  |\n%[3]d | let x = %[2]s;\n"+
			"  |         ^^^ found %[2]s\n", level, letters(i), i)
	}
	var output strings.Builder
	for i := range 300 {
		output.WriteString(diagnostic("warning", i) + "\n")
		if i%10 == 5 {
			output.WriteString(diagnostic("error", 1000+i) + "\n")
		}
	}
	text := fitted(t, "cargo check", 101, output.String())
	for i := range 300 {
		if i%10 == 5 {
			mustHave(t, text, diagnostic("error", 1000+i))
		}
		if i > 0 && strings.Contains(text, "warning: unexpected "+letters(i)+" ") {
			mustHave(t, text, diagnostic("warning", i))
		}
	}
}

func TestEachKindOfLineIsShown(t *testing.T) {
	names := func(format string, first, last int) string {
		var text strings.Builder
		for i := first; i <= last; i++ {
			fmt.Fprintf(&text, format+"\n", letters(i))
		}
		return text.String()
	}
	deletions, rare := names("would delete %s", 9000, 9020), "write: Disk quota exceeded\n"
	keeps := names("would keep %s", 1, 2000)
	mustHave(t, fitted(t, "./purge", 0, keeps+deletions+names("would keep %s", 2001, 3000)+rare+keeps), deletions, rare)

	shards := numbered("shard-%d imported, bad rows 0", 1, 900)
	mustHave(t, fitted(t, "./import", 0, shards+"shard-7 imported, bad rows 250\n"+shards), "bad rows 250")

	items := strings.ReplaceAll(numbered(`{"id":%d,"message":"job done"},`, 1, 900), "\n", "")
	odd := `{"id":0,"message":"quota used up"}`
	mustHave(t, fitted(t, "curl localhost", 0, "["+items+odd+","+items+"{}]"), odd)
}

func TestNoLineStandsUnderAnotherRecordsHeading(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		headings := []string{"===== #%d\n", "\nticket T-%d\n", "--- ticket %d ---\n"}
		heading := rapid.SampledFrom(headings).Draw(t, "heading")
		records := rapid.IntRange(3, 60).Draw(t, "records")
		var output strings.Builder
		for record := range records {
			fmt.Fprintf(&output, heading, record)
			for i := range 1500 / records {
				fmt.Fprintf(&output, "of-%d the step %s needs another look\n", record, letters(i*record))
			}
		}
		current := -1
		for line := range strings.Lines(shown(input("./tracker", 0, output.String()))) {
			var record int
			if _, err := fmt.Sscanf(line, strings.TrimPrefix(heading, "\n"), &record); err == nil {
				current = record
			} else if _, err := fmt.Sscanf(line, "of-%d", &record); err == nil && record != current {
				t.Fatalf("%q stands under record %d", line, current)
			}
		}
	})
}

func TestAFileGivesAtLeastWhatTheClientWouldShow(t *testing.T) {
	for name, c := range map[string]struct{ command, output string }{
		"lines":     {"cat rows.csv", numbered("%d,é", 1, 9000)},
		"one line":  {"cat app.min.js", strings.ReplaceAll(numbered("é%d;", 1, 9000), "\n", "")},
		"a log":     {"cat build.log", numbered("   Compiling part%d v1.0.0", 1, 9000)},
		"huge":      {"cat rows.csv", numbered("%d,é", 1, 400_000)},
		"huge line": {"cat app.min.js", strings.ReplaceAll(numbered("é%d;", 1, 400_000), "\n", "")},
	} {
		preview := string([]rune(c.output)[:2000])
		if text := fitted(t, c.command, 0, c.output); !strings.HasPrefix(text, preview) {
			t.Errorf("%s: got %.2500s", name, text)
		}
	}
	// Of a failure, the client shows as much of both ends as it has room for.
	if result := Apply(input("cat rows.csv missing", 1, numbered("%d,x", 1, 3000))); result.Changed {
		t.Errorf("got %.200s", result.Text)
	}
}

func TestOutputThatFitsWithoutItsNoiseArrivesWhole(t *testing.T) {
	unknown := numbered("migrated table-%d", 1, 1000)
	mustHave(t, fitted(t, "make", 0, numbered("   Compiling part%d v1.0.0", 1, 1000)+unknown), unknown)
}

func TestEveryFileOfALargeDiffIsNamed(t *testing.T) {
	var diff strings.Builder
	for i := range 30 {
		fmt.Fprintf(&diff, "diff --git a/f%d b/f%[1]d\n@@ -0,0 +1,200 @@\n%s", i, numbered("+error %d", 1, 200))
	}
	text := fitted(t, "git diff", 0, diff.String())
	for i := range 30 {
		mustHave(t, text, fmt.Sprintf("diff --git a/f%d ", i))
	}
	mustHave(t, text, numbered("+error %d", 1, 200))
}

func TestHitsPastTheLimitFillTheirBudgetUnderTheirFiles(t *testing.T) {
	var hits strings.Builder
	for file := range 20 {
		hits.WriteString(numbered("services/"+letters(file)+"/internal/checkout/receipt.go:%[1]d:total(%[1]d)", 1, 300))
	}
	text := fitted(t, "grep -rn total .", 0, hits.String())
	if files := strings.Count(text, "receipt.go:\n"); files != 20 || len(text) < 15_000 {
		t.Errorf("%d files in %d bytes", files, len(text))
	}
}
