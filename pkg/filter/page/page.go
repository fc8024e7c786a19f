package page

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"hookctl/internal/strs"
)

// Page is a whole output.
type Page []Line

// Visible returns the lines that will be printed.
func (p Page) Visible() []*Line {
	lines := make([]*Line, 0, len(p))
	for i := range p {
		if p[i].Visible() {
			lines = append(lines, &p[i])
		}
	}
	return lines
}

// Runs yields each longest run of neighbours that all match.
func Runs(lines []*Line, match func(*Line) bool) iter.Seq[[]*Line] {
	return func(yield func([]*Line) bool) {
		for start := 0; start < len(lines); start++ {
			end := start
			for end < len(lines) && match(lines[end]) {
				end++
			}
			if end > start && !yield(lines[start:end:end]) {
				return
			}
			start = end
		}
	}
}

// Render prints the page with a marker for each run of omitted lines, and
// reports whether anything is missing from it.
func (p Page) Render() (text string, dropped bool) {
	var out strings.Builder
	size := 0
	for i := range p {
		if p[i].Visible() {
			size += len(p[i].Text) + len(p[i].Note) + 1
		}
	}
	out.Grow(size + size/8 + 100)
	root, heading, lastReasons := "", "", ""
	announce := func(current *string, next string) {
		if next != *current && next != "" {
			out.WriteString(next)
			out.WriteByte('\n')
		}
		*current = next
	}
	write := func(line *Line) {
		if line.Root != "" || line.Heading != "" { // A root holds across separators.
			announce(&root, line.Root)
		}
		announce(&heading, line.Heading)
		out.WriteString(line.Text)
		out.WriteString(line.Note)
		out.WriteByte('\n')
		dropped = dropped || line.abridged
	}
	for i := 0; i < len(p); {
		end := i + 1
		for !p[i].Visible() && end < len(p) && !p[end].Visible() {
			end++
		}
		run := p[i:end]
		if marker := run.marker(&lastReasons); marker != "" {
			out.WriteString(marker)
			dropped = true
		} else {
			for j := range run {
				if !run[j].merged {
					write(&run[j])
				}
			}
		}
		i = end
	}
	return strings.TrimSuffix(out.String(), "\n"), dropped
}

// marker stands for a run of lines. It is empty if they cost hardly more than
// it would. Reasons that the last marker gave are not given again.
func (p Page) marker(lastReasons *string) string {
	const slack = 16
	if p[0].Visible() {
		return ""
	}
	var reasons []string
	lines, size, forced := 0, 0, false
	for i := range p {
		if line := &p[i]; !line.merged {
			lines += line.Span
			size += len(line.Text) + len(line.Note) + 1
			forced = forced || line.gap || line.omitted == Unwanted
			if !slices.Contains(reasons, string(line.omitted)) {
				reasons = append(reasons, string(line.omitted))
			}
		}
	}
	marker, why := "["+strs.Count(lines, "line")+" omitted", strings.Join(reasons, ", ")
	switch {
	case slices.Contains(reasons, string(Cut)):
		marker = "... [" + strconv.Itoa(lines) + " lines omitted for LLM] ...\n"
	case why == *lastReasons:
		marker += "]\n"
	default:
		marker += ": " + why + "]\n"
	}
	if size <= len(marker)+slack && !forced {
		return ""
	}
	*lastReasons = why
	return marker
}
