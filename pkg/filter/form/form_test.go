package form

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// example fills in a pattern's placeholders.
func example(pattern string) string {
	values := map[string]string{
		"n": "12", "num": "1.5", "hex": "1a2b3c4d", "time": "0.2s", "size": "3 kB", "_": " ", "dots": "...",
		"word": "x", "text": "y z",
	}
	return regexp.MustCompile(`\{[^}]*\}`).ReplaceAllStringFunc(pattern, func(placeholder string) string {
		name := placeholder[1 : len(placeholder)-1]
		if first, _, isChoice := strings.Cut(name, "|"); isChoice {
			return first
		}
		return values[name]
	})
}

func TestEveryFormCanBeFound(t *testing.T) {
	for _, f := range slices.Concat(runners[:], builders[:]) {
		if line := example(f.Pattern); Of(line) == nil || *Of(line) != f {
			t.Errorf("%q has the form %+v, not %q", line, Of(line), f.Pattern)
		}
	}
}

func TestLinesThatOnlyStartLikeNoiseAreNot(t *testing.T) {
	for _, line := range []string{
		"PASSED 10, FAILED 3", "PASS check number 1", "   Compiling cart v1.0.0 failed", "test cart ... ok, but slow",
		"Downloading https://example.com/a.tar.gz -> 503", "ok 3 - cart # SKIP no network", "> Task :test NO-SOURCE",
		"checking for zlib... no", "ok  \tshop\t0.1s\tcoverage: 12.0% of statements", "✓ deployed",
		" ✓ a.test.js (3 tests | 1 skipped) 4ms", "a.py ..s.  [ 10%]",
	} {
		if f := Of(line); f != nil && f.Noise != 0 {
			t.Errorf("%q has the form %q", line, f.Pattern)
		}
	}
}

func FuzzOf(f *testing.F) {
	for _, form := range slices.Concat(runners[:], builders[:]) {
		f.Add(example(form.Pattern))
	}
	f.Fuzz(func(t *testing.T, line string) {
		form := Of(line)
		if form != nil && !Matches(strings.TrimPrefix(form.Pattern, " "), strings.Trim(line, " \t")) {
			t.Errorf("%q does not have the form %q", line, form.Pattern)
		}
	})
}
