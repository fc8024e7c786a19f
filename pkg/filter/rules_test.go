package filter

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hookctl/internal/tokens"

	"pgregory.net/rapid"

	"hookctl/internal/seeded"
	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

var (
	wordPattern   = regexp.MustCompile(`[A-Za-z0-9_]+`)
	markerPattern = regexp.MustCompile(`([\d,]+) (line|character|redraw|field|picture)s? omitted|times omitted`)
)

func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	for line := range strings.Lines(text) {
		for _, word := range wordPattern.FindAllString(strs.StripEscapes(line), -1) {
			words[word] = true
		}
	}
	return words
}

// mixtures draws outputs in which passages of several tools follow each other.
func mixtures(t *testing.T) *rapid.Generator[Input] {
	all := recordings(t)
	names := slices.Sorted(maps.Keys(all))
	passage := rapid.Custom(func(t *rapid.T) string {
		lines := slices.Collect(strings.Lines(all[rapid.SampledFrom(names).Draw(t, "tool")].input.Output))
		from := rapid.IntRange(0, len(lines)-1).Draw(t, "from")
		return strings.Join(lines[from:min(len(lines), from+rapid.IntRange(5, 300).Draw(t, "length"))], "")
	})
	commands := []string{
		"make", "go test ./...", "make test | tail -n 900", "go test -run X", "make | grep x", "grep -rn x", "ls",
		"cat app.log", "gh api x --jq .a",
	}
	return rapid.Custom(func(t *rapid.T) Input {
		output := strings.Join(rapid.SliceOfN(passage, 1, 6).Draw(t, "passages"), "")
		command, exitCode := rapid.SampledFrom(commands).Draw(t, "command"), rapid.IntRange(0, 1).Draw(t, "exit code")
		in := input(command, exitCode, output)
		in.Options.Mode = rapid.SampledFrom([]Mode{Careful, Careful, Lossless, Aggressive}).Draw(t, "mode")
		return in
	})
}

func TestEveryOmissionIsMarkedAndRecoverable(t *testing.T) {
	// These are the labels that a layout implies.
	implied := wordsOf("RUN Author Date 0 ignored measured filtered out dev null")
	draw := mixtures(t)
	seeded.Check(t, func(t *rapid.T) {
		in := draw.Draw(t, "input")
		switch result := Apply(in); {
		case result.Dropped && in.Options.Mode == Lossless:
			t.Fatalf("lossless mode dropped text:\n%s", result.Text)
		case result.Dropped:
			if !strings.HasSuffix(result.Text, "\n"+footer+"\n") || !markerPattern.MatchString(result.Text) {
				t.Fatalf("no marker or no footer:\n%s", result.Text)
			}
		case result.Changed:
			kept := wordsOf(result.Text)
			for word := range wordsOf(in.Output) {
				if !kept[word] && !implied[word] {
					t.Fatalf("%q went with no footer:\n%s", word, result.Text)
				}
			}
		}
	})
}

func TestMarkersCountTheLinesThatWent(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		total := rapid.IntRange(200, 40_000).Draw(t, "lines")
		formats := []string{"row %d", "test case_%d ... ok", "03:04:05 INFO served %d", "  Compiling part%d v1.0"}
		format := rapid.SampledFrom(formats).Draw(t, "format")
		text := shown(input("make test", rapid.IntRange(0, 1).Draw(t, "exit code"), numbered(format, 1, total)))
		counted := -1 // The footer is no line of the output.
		for line := range strings.Lines(text) {
			counted++
			if marker := markerPattern.FindStringSubmatch(line); marker != nil {
				omitted, _ := strconv.Atoi(strings.ReplaceAll(marker[1], ",", ""))
				counted += omitted - 1
			}
		}
		if counted != total {
			t.Fatalf("%d lines are shown or counted:\n%s", counted, text)
		}
	})
}

func checkNeverWorse(t rapid.TB, in Input) {
	result := Apply(in)
	switch {
	case !result.Changed:
	case !in.Window.fits(result.Text):
		t.Fatalf("the client would cut these %d bytes", len(result.Text))
	case !in.Window.fits(in.Output):
	case (len(result.Text) >= len(in.Output) || tokens.Count(result.Text) >= tokens.Count(in.Output)):
		t.Fatalf("%d bytes became %d", len(in.Output), len(result.Text))
	}
}

func TestNeverWorse(t *testing.T) {
	draw := mixtures(t)
	seeded.Check(t, func(t *rapid.T) { checkNeverWorse(t, draw.Draw(t, "input")) })
}

func TestTheSameInputGivesTheSameTextInItsOwnWords(t *testing.T) {
	ours := wordsOf(footer + ` line lines character characters redraw redraws field fields picture omitted for LLM like
		this repeated times these also at as above from earlier ones passed ok or no tests progress library frames
		excerpts unchanged hints deeper levels later merged into the results RUN rows unless one says otherwise lock
		file empty suites same but time project by screens candidates in system headers suite logged`)
	draw := mixtures(t)
	seeded.Check(t, func(t *rapid.T) {
		in := draw.Draw(t, "input")
		text := shown(in)
		if again := shown(in); again != text {
			t.Fatalf("first:\n%s\nthen:\n%s", text, again)
		}
		plain := strs.StripEscapes(in.Output)
		for word := range wordsOf(text) {
			if !ours[word] && page.Digits(word) < len(word) && !strings.Contains(plain, word) {
				t.Fatalf("%q is not in the output:\n%s", word, text)
			}
		}
	})
}

func TestAFailurePlantedInPassingOutputSurvives(t *testing.T) {
	failures := []string{
		"--- FAIL: TestPlanted (0.01s)", "FAILED tests/test_planted.py::test_rate - assert 19 == 20",
		"not ok 7 - planted", "  ✕ planted (3 ms)", "planted.c:9:2: error: expected ';'", "panic: planted is nil",
		"ModuleNotFoundError: No module named 'planted'", "Fehler: planted fehlt", "错误: planted", "Ошибка: planted",
		"2026-01-02 03:04:05 ERROR planted 77", "Segmentation fault in planted", "test planted ... FAILED",
	}
	var passing []Input
	all := recordings(t)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if strings.HasSuffix(name, "-pass") || strs.HasPrefix(name, "go-test", "log-") {
			passing = append(passing, all[name].input)
		}
	}
	seeded.Check(t, func(t *rapid.T) {
		in := passing[rapid.IntRange(0, len(passing)-1).Draw(t, "tool")]
		copies := rapid.SampledFrom([]int{1, 1, 1, 20, 400}).Draw(t, "copies")
		lines := slices.Collect(strings.Lines(strings.Repeat(in.Output, copies)))
		failure := rapid.SampledFrom(failures).Draw(t, "failure")
		place := rapid.IntRange(0, len(lines)).Draw(t, "place")
		in.Output = strings.Join(slices.Insert(lines, place, failure+"\n"), "")
		if text := shown(in); !strings.Contains(text, failure) || !in.Window.fits(text) {
			t.Fatalf("lost from:\n%.4000s", text)
		}
	})
}

func FuzzApply(f *testing.F) {
	for _, r := range recordings(f) {
		f.Add(r.input.Output[:min(len(r.input.Output), 1500)], uint32(r.input.Intent.Set), uint16(0))
	}
	f.Fuzz(func(t *testing.T, output string, asks uint32, limit uint16) {
		in := input("make", int(limit%2), output+strings.Repeat("\n.", 100))
		in.Intent.Set, in.Intent.Patterns = intent.Set(asks), []string{"e|r.*"}
		in.Options.Mode = Mode(limit % 3)
		if limit > 0 {
			in.Window = Window{Limit: int(limit), Preview: int(limit) / 2}
		}
		checkNeverWorse(t, in)
	})
}
