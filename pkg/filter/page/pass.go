package page

import (
	"strings"

	"hookctl/internal/strs"
)

// IsPass reports whether a line is a test runner's report of one passing test
// or file. It goes by the runner's own mark, never by the test's name.
func IsPass(text string) bool {
	text = strings.TrimSpace(Untagged(text))
	switch {
	case strs.HasPrefix(text, "--- PASS: ", "✓ ", "✔ ", "√ ", "[       OK ] ", "PASS ", "PASSED ", "(pass) "): // Go, Jest, Mocha, GoogleTest, nextest, Bun
		return true
	case strings.HasPrefix(text, "ok "): // TAP
		return StartsWithDigit(text[3:]) && !strings.Contains(text, " # SKIP") && !strings.Contains(text, " # skip") && !strings.Contains(text, " # TODO")
	case strings.HasPrefix(text, "Passed "): // dotnet
		return strings.HasSuffix(text, "s]")
	case strings.HasSuffix(text, ". ok"): // cargo, unittest, prove
		return strings.HasSuffix(text, ".. ok")
	case strings.HasSuffix(text, " sec"): // ctest
		return strings.Contains(text, " Test ") && strings.Contains(text, "   Passed ")
	case strings.HasPrefix(text, "Tests run: "): // Maven, for one class
		return strings.Contains(text, "Failures: 0, Errors: 0, Skipped: 0, Time elapsed")
	case strings.HasSuffix(text, " s = ."), strings.HasPrefix(text, "* test ") && strings.Contains(text, "ms) [L#"): // Minitest, ExUnit
		return true
	}
	if strs.HasPrefix(text, "│", "├─", "└─") { // JUnit's tree
		return strings.HasSuffix(text, " ✔")
	}
	if _, took, ok := strings.Cut(text, " OK  "); ok && StartsWithDigit(text) { // Meson
		return StartsWithDigit(strings.TrimSpace(took))
	}
	if i := strings.LastIndexByte(text, '['); i > 0 && strings.HasSuffix(text, "%]") { // pytest's progress
		text = strings.TrimRight(text[:i], " ")
		if _, dots, _ := strings.Cut(text, ".py "); text != "" && (strings.Trim(text, ".") == "" || dots != "" && strings.Trim(dots, ".") == "") {
			return true
		}
	}
	if strings.HasSuffix(text, " PASSED") { // pytest, Gradle
		return strings.Contains(text, "::") || strings.Contains(text, " > ")
	}
	return strings.HasPrefix(text, "[") && strings.Contains(text, "%] PASSED ") // pytest-xdist
}

// IsTestStart matches the line with which Go, TAP, GoogleTest or ctest name the test that they start.
func IsTestStart(text string) bool {
	text = Untagged(text)
	text = text[Indent(text):]
	number, isCTest := strings.CutPrefix(text, "Start ")
	return strs.HasPrefix(text, "=== RUN ", "=== PAUSE ", "=== CONT ", "=== NAME ", "# Subtest: ", "[ RUN      ] ") ||
		isCTest && StartsWithDigit(strings.TrimLeft(number, " "))
}
