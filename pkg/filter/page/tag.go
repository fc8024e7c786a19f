package page

import (
	"strings"

	"hookctl/internal/strs"
)

// tagLength measures the tags that task runners put before a line: "[test] ",
// "[CI/job]   | ", "web:test: " or "web-1  | ". One runner may run another.
func tagLength(text string) int {
	outer := oneTagLength(text)
	if outer == 0 {
		return 0
	}
	return outer + oneTagLength(text[outer:])
}

func oneTagLength(text string) int {
	const longestTag = 48
	head := text[:min(len(text), longestTag)]
	if len(head) < 4 {
		return 0
	}
	if head[0] == '[' {
		end := strings.IndexByte(head, ']')
		if end < 0 || !strs.IsLetter(head[1]) || !strings.HasPrefix(head[end:], "] ") {
			return 0
		}
		return len(text) - len(strings.TrimPrefix(text[end+len("] "):], "  | "))
	}
	if !strs.IsLetter(head[0]) && head[0] != '@' {
		return 0
	}
	space := strings.IndexByte(head, ' ')
	switch {
	case space < 3:
	case head[space-1] == ':': // Turborepo
		name, task, _ := strings.Cut(head[:space-1], ":")
		if task != "" && strs.IsLetter(task[0]) && !strings.Contains(name, ".") {
			return space + 1
		}
	case strs.IsDigit(head[space-1]) && head[space-2] == '-': // Docker Compose
		if rest, ok := strings.CutPrefix(strings.TrimLeft(head[space:], " "), "| "); ok {
			return len(head) - len(rest)
		}
	}
	return 0
}
