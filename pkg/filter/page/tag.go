package page

import (
	"strings"

	"hookctl/internal/strs"
)

// Untagged returns a line without the tag that a task runner puts before it:
// "[test] ", "[CI/job]   | ", "web:test: " or "web-1  | ".
func Untagged(text string) string {
	const longestTag = 48
	if text == "" || !strs.IsLetter(text[0]) && text[0] != '[' && text[0] != '@' {
		return text
	}
	head := text[:min(len(text), longestTag)]
	if head[0] == '[' {
		if end := strings.Index(head, "] "); end > 0 && strs.IsLetter(head[1]) {
			return strings.TrimPrefix(text[end+2:], "  | ")
		}
		return text
	}
	space := strings.IndexByte(head, ' ')
	switch {
	case space < 3:
	case head[space-1] == ':': // Turborepo
		if name, task, _ := strings.Cut(head[:space-1], ":"); task != "" && strs.IsLetter(task[0]) && !strings.Contains(name, ".") {
			return text[space+1:]
		}
	case strs.IsDigit(head[space-1]) && head[space-2] == '-': // Docker Compose
		if rest, ok := strings.CutPrefix(strings.TrimLeft(text[space:], " "), "| "); ok {
			return rest
		}
	}
	return text
}

// Tag is what Untagged takes off.
func Tag(text string) string { return text[:len(text)-len(Untagged(text))] }
