package filter

import (
	"strings"
	"unicode/utf8"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

// Output past these sizes is sifted in one pass before the shapes see it, which
// bounds their time and memory.
const (
	hugeSize  = 2 << 20
	hugeLines = 20_000
)

// What the sieve holds.
const (
	endLines     = 2_000     // lines at each end
	endSize      = 256 << 10 // bytes at each end
	longestLine  = 4 << 10   // bytes of one line
	sieveQuota   = 400       // lines of the middle, for each level
	sameTemplate = 3         // lines of the middle with one template
	sameFailure  = 50        // the same, for failures
	linesAfter   = 8         // lines after each failure
	templateBits = 16
)

func isHuge(output string) bool {
	return len(output) > hugeSize || len(output) > hugeLines && strings.Count(output, "\n") > hugeLines
}

// split makes the page, without escape codes.
func (j job) split() *page.Page {
	output := strings.TrimSuffix(j.Output, "\n")
	if j.huge {
		return j.sift(output)
	}
	lines := page.New(strings.Count(output, "\n") + 1)
	for text := range strings.SplitSeq(output, "\n") {
		lines.Add(strs.StripEscapes(text))
	}
	return lines
}

// sieve keeps both ends of a huge output, and of its middle the first lines of each template.
type sieve struct {
	job
	lines   *page.Page
	skipped int
	// preview is the number of bytes that are still to be held unclipped.
	preview int
	// seen counts templates. One that shares a slot with another is counted anew.
	seen [1 << templateBits]struct {
		template uint32
		level    page.Level
		count    uint8
	}
	// taken counts first lines apart from repeats, which must not crowd them out.
	taken [page.Failure + 1][2]int
	kept  int
}

func (j job) sift(output string) *page.Page {
	s := &sieve{job: j, preview: utf8.UTFMax * j.previewSize(), lines: page.New(3 * endLines)}
	tail, position, number, owed, previous := tailStart(output), 0, 0, 0, ""
	for text := range strings.SplitSeq(output, "\n") {
		atEnd := number < endLines && position < endSize || position >= tail
		position += len(text) + 1
		number++
		level, wanted := s.judge(text)
		if wanted && level == page.Failure {
			owed = linesAfter + 1
			if s.skipped > 0 {
				s.skipped--
				s.hold(previous)
			}
		}
		if atEnd || wanted || owed > 0 {
			s.hold(text)
			owed = max(0, owed-1)
		} else {
			s.skipped++
		}
		previous = text
	}
	return s.lines
}

// tailStart is the offset of the first line of the end that is held whole.
func tailStart(output string) int {
	start := len(output)
	for lines := 0; start > 0 && lines < endLines && len(output)-start < endSize; lines++ {
		start = strings.LastIndexByte(output[:start], '\n')
	}
	return start + 1
}

// judge reads the words of a line only while its template is new.
func (s *sieve) judge(text string) (level page.Level, wanted bool) {
	if len(s.Options.Keep) > 0 && s.kept < sieveQuota && matchesAny(s.Options.Keep, text) {
		s.kept++
		return page.Plain, true
	}
	if len(text) > endSize {
		return page.Plain, true // Clipping will look for its trouble.
	}
	template := page.LevelTemplate(text)
	slot := &s.seen[template%uint64(len(s.seen))]
	if high := uint32(template>>32) | 1; slot.template != high {
		slot.template, slot.level, slot.count = high, page.Classify(text), 0
	}
	if slot.count == sameFailure || slot.count == sameTemplate && slot.level < page.Failure {
		return slot.level, false
	}
	taken := &s.taken[slot.level][min(slot.count, 1)]
	slot.count++
	*taken++
	return slot.level, *taken <= sieveQuota
}

func (s *sieve) hold(text string) {
	if s.skipped > 0 {
		s.lines.AddGap(s.skipped)
		s.skipped = 0
	}
	// What the client would show of the start stays whole.
	whole := page.RuneStart(text, s.preview)
	s.preview = max(0, s.preview-len(text)-1)
	clipped := text[:whole] + page.Clip(text[whole:], longestLine, s.needles)
	line := s.lines.Add(strs.StripEscapes(clipped))
	if len(clipped) < len(text) {
		line.Abridge(line.Text())
	}
}
