package memory

import (
	"slices"
	"strings"
	"unicode"

	"hookctl/internal/prose"
	"hookctl/pkg/filter/page"
)

// keyError picks the lines of a failed command's output that most likely say why. Compilers and test
// runners say it first, and a traceback says it last. Where no line names a failure, the last one stands.
func keyError(output string) string {
	const lineSize = 160
	output, _, _ = strings.Cut(output, "\n‹system-reminder>")
	hasNoWords := func(line string) bool { return !strings.ContainsFunc(line, unicode.IsLetter) }
	lines := slices.DeleteFunc(strings.Split(output, "\n"), hasNoWords)
	if len(lines) == 0 {
		return ""
	}
	var failing []int
	for i, line := range lines {
		// A bare "FAIL" adds nothing to the exit code.
		if page.Classify(line) == page.Failure && len(strings.Fields(line)) > 1 {
			failing = append(failing, i)
		}
	}
	chosen := []int{len(lines) - 1}
	if len(failing) > 0 {
		chosen = []int{failing[0], failing[len(failing)-1]}
		// A test's place and message stand next to its verdict.
		for _, near := range []int{failing[0] - 1, failing[0] + 1} {
			if near >= 0 && near < len(lines) && startsWithPlace(lines[near]) {
				chosen = append(chosen, near)
			}
		}
	}
	slices.Sort(chosen)
	var key []string
	for _, i := range slices.Compact(chosen) {
		key = append(key, prose.Start(prose.Line(lines[i]), lineSize))
	}
	return strings.Join(key, " ⏎ ")
}

// startsWithPlace matches "cart.go:12: message".
func startsWithPlace(line string) bool {
	place, _, found := strings.Cut(strings.TrimSpace(line), ": ")
	isFileAndLine := strings.Contains(place, ".") && strings.Contains(place, ":")
	return found && isFileAndLine && !strings.Contains(place, " ")
}
