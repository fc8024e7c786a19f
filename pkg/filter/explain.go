package filter

import (
	"strings"

	"hookctl/pkg/filter/page"
)

// stepLog measures a page after each rule.
type stepLog struct {
	lines   *page.Page
	enabled bool
	steps   []Step
	// height and size are those of the text after the last rule.
	height, size int
}

// start accounts for what went while the output was split into lines.
func (s *stepLog) start(output string) {
	if !s.enabled {
		return
	}
	s.height, s.size = strings.Count(strings.TrimSuffix(output, "\n"), "\n"), len(strings.TrimSuffix(output, "\n"))
	if isHuge(output) {
		s.record("huge output")
	} else {
		s.record("escape codes")
	}
}

func (s *stepLog) record(rule string) {
	if !s.enabled {
		return
	}
	text, _ := s.lines.Render()
	height := strings.Count(text, "\n")
	if len(text) != s.size {
		s.steps = append(s.steps, Step{Rule: rule, Lines: s.height - height, Bytes: s.size - len(text)})
	}
	s.height, s.size = height, len(text)
}
