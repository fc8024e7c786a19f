package page

import (
	"slices"
	"strconv"
	"strings"

	"hookctl/internal/strs"
)

// Ellipsis stands for a lead at the start of lines. A line above them says so: "[… = src/cart/]".
const Ellipsis = "…"

// IsSpacer matches what grep puts between groups of hits, and a tag with no text. A lead holds across these.
func (l *Line) IsSpacer() bool {
	return l.text == "--" || l.tag > 0 && l.heading == "" && IsBlank(l.Body())
}

// Render prints the page with a marker for each run of omitted lines, and
// reports whether anything is missing from it.
func (p *Page) Render() (text string, dropped bool) {
	size := 0
	for i := range p.lines {
		if p.lines[i].Visible() {
			size += p.lines[i].Size()
		}
	}
	var r renderer
	r.out.Grow(size + size/8 + 100)
	for rest := p.lines; len(rest) > 0; {
		if rest[0].Visible() {
			r.write(&rest[0])
			rest = rest[1:]
			continue
		}
		length := hiddenLength(rest)
		r.writeHidden(rest[:length])
		rest = rest[length:]
	}
	return strings.TrimSuffix(r.out.String(), "\n"), r.dropped
}

// hiddenLength measures the run of hidden lines at the start. It takes in the
// blank lines between two omitted ones, which would otherwise cost a second marker.
func hiddenLength(lines []Line) (length int) {
	omits := false
	for i := range lines {
		switch line := &lines[i]; {
		case line.omitted != "":
			length, omits = i+1, true
		case line.is(merged):
			if length == i {
				length++
			}
		case !omits || line.is(verbatim) || !IsBlank(line.Body()):
			return length
		}
	}
	return length
}

type renderer struct {
	out     strings.Builder
	dropped bool
	// These are the last lead, heading and reasons that were printed.
	lead, heading, reasons string
}

// announce prints the line's lead and heading, unless they are in force already.
func (r *renderer) announce(line *Line) {
	if lead := line.Start()[:line.lead]; lead != "" && lead != r.lead {
		r.out.WriteString("[" + Ellipsis + " = " + lead + "]\n")
		r.lead, r.heading = lead, ""
	}
	if line.lead == 0 && !line.IsSpacer() {
		r.lead = "" // A lead holds only for the lines directly below it.
	}
	if line.heading != "" && line.heading != r.heading {
		r.writeStart(line)
		r.out.WriteByte('\n')
	}
	r.heading = line.heading
}

func (r *renderer) writeStart(line *Line) {
	if line.lead > 0 {
		r.out.WriteString(Ellipsis)
	}
	r.out.WriteString(line.Start()[line.lead:])
}

func (r *renderer) write(line *Line) {
	if r.announce(line); line.heading != "" {
		r.out.WriteString(line.text)
	} else {
		r.writeStart(line)
	}
	r.out.WriteString(line.note)
	if line.is(endsInCR) {
		r.out.WriteByte('\r')
	}
	r.out.WriteByte('\n')
	r.dropped = r.dropped || line.is(abridged)
}

// writeHidden prints a marker, or the lines themselves if they cost hardly more than it would.
func (r *renderer) writeHidden(run []Line) {
	const slack = 16
	var reasons []string
	count, size, forced := 0, 0, false
	for i := range run {
		line := &run[i]
		if line.is(merged) {
			continue
		}
		count += int(line.span)
		size += line.Size()
		forced = forced || line.is(gap) || line.omitted == Unwanted
		if line.omitted != "" && !slices.Contains(reasons, string(line.omitted)) {
			reasons = append(reasons, string(line.omitted))
		}
	}
	marker, why := "["+strs.Count(count, "line")+" omitted", strings.Join(reasons, ", ")
	switch {
	case slices.Contains(reasons, string(Cut)):
		marker = "... [" + strconv.Itoa(count) + " lines omitted for LLM] ...\n"
	case why == r.reasons: // The last marker gave them.
		marker += "]\n"
	default:
		marker += ": " + why + "]\n"
	}
	if forced || size > len(marker)+slack {
		if first := &run[0]; first.heading != "" && first.omitted != Cut && first.lead == 0 {
			r.announce(first)
		}
		r.out.WriteString(marker)
		r.reasons, r.dropped = why, true
		return
	}
	for i := range run {
		if !run[i].is(merged) {
			r.write(&run[i])
		}
	}
}
