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
	// largestForHabits is the size past which learning the habits of a text would take too long.
	largestForHabits = 16 << 20
)

// What the sieve holds.
const (
	endLines     = 2_000     // lines at each end
	endSize      = 256 << 10 // bytes at each end
	longestLine  = 4 << 10   // bytes of one line
	sieveQuota   = 400       // lines of the middle, for each level
	sameTemplate = 3         // lines of the middle with one template
	sameFailure  = 50        // the same, for failures
	sameSurprise = 40        // lines of the middle that are equally surprising
	linesAfter   = 8         // lines after each failure, and on each side of a record's field
	templateBits = 14
	skipInterval = 1024 // lines between two looks for a stretch to skip
)

func isHuge(output string) bool {
	return len(output) > hugeSize || len(output) > hugeLines && strings.Count(output, "\n") > hugeLines
}

// split makes the page, without escape codes.
func (j job) split() *page.Page {
	output := strings.TrimSuffix(j.Output, "\n")
	if j.huge {
		return j.sift(j.breakRecords(output))
	}
	lines := page.New(strings.Count(output, "\n") + 1)
	for text := range strings.SplitSeq(output, "\n") {
		lines.Add(strs.StripEscapes(text))
	}
	return lines
}

// breakRecords puts each record of a JSON document on a line, if the whole
// output is one line. The sieve could otherwise only clip it.
func (j job) breakRecords(output string) string {
	isOneDocument := strs.HasPrefix(output, "[{", `{"`) && !strings.Contains(output, "\n")
	if !isOneDocument || j.Intent.Has(readsFile) || len(output) > largestForHabits {
		return output
	}
	return strings.ReplaceAll(strings.ReplaceAll(output, `},{"`, "},\n{\""), `}, {"`, "},\n{\"")
}

// sieve keeps both ends of a huge output, and of its middle the first lines of each
// template and the lines that break a habit.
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
	// firsts and repeats count the lines taken at each level. Repeats must not crowd out first lines.
	firsts, repeats [page.Failure + 1]int
	kept            int
	// news counts the lines whose template was not in seen.
	news int
	// reader finds the lines that break a habit of the text, and surprising counts them by degree.
	reader     page.Reader
	surprising [page.MostSurprise + 1]int
}

func (j job) sift(output string) *page.Page {
	s := &sieve{job: j, preview: utf8.UTFMax * j.previewSize(), lines: page.New(3 * endLines)}
	tail := tailStart(output)
	number, owed := 0, 0
	for position := 0; position <= len(output); number++ {
		inMiddle := (number >= endLines || position >= endSize) && position < tail
		if inMiddle && owed == 0 && number%skipInterval == 0 {
			if dull := s.dullLength(output[:tail], position); dull > 0 {
				s.skipped += strings.Count(output[position:position+dull], "\n")
				position += dull
				continue
			}
		}
		text := output[position:]
		if end := strings.IndexByte(text, '\n'); end >= 0 {
			text = text[:end]
		}
		level, wanted := s.judge(text)
		switch surprises := s.surprises(text, inMiddle); {
		case wanted && level == page.Failure:
			owed = linesAfter + 1
			s.holdLast(output[:position], 1)
		case surprises && page.Indent(text) > 0:
			owed = linesAfter + 1
			s.holdLast(output[:position], linesAfter)
		case surprises:
			wanted = true
		}
		position += len(text) + 1
		if !inMiddle || wanted || owed > 0 {
			s.hold(text)
			owed = max(0, owed-1)
		} else {
			s.skipped++
		}
	}
	return s.lines
}

// surprises reports whether a line of the middle is wanted for breaking a habit of the text.
func (s *sieve) surprises(text string, inMiddle bool) bool {
	if len(s.Output) > largestForHabits {
		return false
	}
	surprise := s.reader.Surprise(text)
	if surprise == 0 || !inMiddle {
		return false
	}
	s.surprising[surprise]++
	return s.surprising[surprise] <= sameSurprise
}

// holdLast takes back up to a number of the skipped lines with which a text ends.
func (s *sieve) holdLast(text string, count int) {
	count = min(count, s.skipped)
	start := len(text)
	for range count {
		start = strings.LastIndexByte(text[:start-1], '\n') + 1
	}
	s.skipped -= count
	for line := range strings.Lines(text[start:]) {
		s.hold(strings.TrimSuffix(line, "\n"))
	}
}

// dullLength measures the whole lines from a position on that need no look: those
// that repeat the text just before, and all once there are failures enough.
func (s *sieve) dullLength(output string, position int) int {
	const lookBack, probe, step = 2 << 10, 256, 4 << 10
	rest := output[position:]
	if s.firsts[page.Failure] > sieveQuota && len(s.Options.Keep) == 0 {
		return len(rest)
	}
	if len(rest) < step || position < lookBack {
		return 0
	}
	earlier := strings.Index(output[position-lookBack:position+probe-1], rest[:probe])
	if earlier < 0 {
		return 0
	}
	source, length := output[position-lookBack+earlier:], 0
	for length+step <= len(rest) && source[length:length+step] == rest[length:length+step] {
		length += step
	}
	return strings.LastIndexByte(rest[:length], '\n') + 1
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
	// Where hardly two lines are alike, templates save no work, and only trouble is of interest.
	if s.news > len(s.seen) {
		if level, _ = page.Trouble(text); level < page.Warning || s.firsts[level] > sieveQuota {
			return level, false
		}
	}
	template := page.LevelTemplate(text)
	slot := &s.seen[template%uint64(len(s.seen))]
	if high := uint32(template>>32) | 1; slot.template != high { // The 1 tells it from an empty slot.
		slot.template, slot.level, slot.count = high, page.Classify(text), 0
		if s.news++; slot.level != page.Failure && s.firsts[slot.level] > sieveQuota {
			slot.count = sameTemplate
		}
	}
	if slot.count == sameFailure || slot.count == sameTemplate && slot.level < page.Failure {
		return slot.level, false
	}
	taken := &s.repeats[slot.level]
	if slot.count == 0 {
		taken = &s.firsts[slot.level]
	}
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
