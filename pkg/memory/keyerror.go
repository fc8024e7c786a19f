package memory

import (
	"slices"
	"strings"
	"unicode"

	"hookctl/internal/prose"
	"hookctl/internal/strs"
)

// keyError picks the lines of a failed command's output that most likely say why.
func keyError(output string) string {
	const lineSize = 160
	output, _, _ = strings.Cut(output, "\n‹system-reminder>")
	lines := slices.DeleteFunc(strings.Split(output, "\n"), func(line string) bool { return !strings.ContainsFunc(line, unicode.IsLetter) })
	best, bestScore := len(lines)-1, 0
	for i, line := range lines {
		if score := troubleScore(strings.ToLower(strings.TrimSpace(line))); score > bestScore {
			best, bestScore = i, score
		}
	}
	chosen := lines[max(0, best):min(len(lines), best+2)]
	// A verbose test run gives the place and the message before the verdict.
	if best > 0 && isLocated(lines[best-1]) && !slices.ContainsFunc(chosen, isLocated) {
		chosen = lines[best-1 : best+1]
	}
	var key []string
	for _, line := range chosen {
		key = append(key, prose.Start(prose.Line(line), lineSize))
	}
	return strings.Join(key, " ⏎ ")
}

func isLocated(line string) bool {
	place, _, found := strings.Cut(strings.TrimSpace(line), ": ")
	return found && !strings.Contains(place, " ") && strings.Contains(place, ".") && strings.Contains(place, ":")
}

func troubleScore(line string) int {
	switch {
	case strs.HasPrefix(line, "ok ", "--- pass", "=== ", "pass", "✓", "warning", "raise ", "traceback"):
		return 0
	case strs.HasPrefix(line, "--- fail", "panic:", "fatal", "error", "e ", "failed ", "● ") || strs.Contains(line, "error:", "exception:", ": error"):
		return 3
	case isLocated(line):
		return 2
	case strs.Contains(line, "error", "fail", "not found", "no such", "denied", "cannot", "undefined", "timed out"):
		return 1
	}
	return 0
}
