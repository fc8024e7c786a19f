package shape

import (
	"strings"

	"hookctl/pkg/filter/form"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// Recognize gives each line the form that it has in its surroundings. A line
// counts as noise only inside its tool's text, and never inside the report of a
// failure, where it may be a value.
func Recognize(p *page.Page, c *Context) {
	c.tests, c.seen[form.Tasks] = c.Intent.Has(intent.Tests), c.Intent.Has(intent.RunsTasks)
	if c.Intent.Has(intent.Quotes) {
		return // These are lines of files, which no tool printed.
	}
	lines := p.Visible()
	for _, line := range lines {
		f := formOf(line)
		if line.SetForm(f); f != nil && f.Needs == form.Alone && f.Role != form.Fails {
			c.seen[f.Tool], c.tests = true, c.tests || f.Tool.RunsTests()
		}
	}
	// Tasks that run at once interleave their lines, so each tag is followed apart.
	untagged, tagged := &stream{}, map[string]*stream{}
	for _, line := range lines {
		s := untagged
		if tag := line.Tag(); tag != "" {
			if s = tagged[tag]; s == nil {
				s = &stream{}
				tagged[tag] = s
			}
		}
		s.read(line, c)
	}
	c.taskTags = make(map[string]bool, len(tagged))
	for tag, s := range tagged {
		c.taskTags[tag] = s.hasToolText
	}
}

func formOf(line *page.Line) *form.Form {
	if line.Protected() && !line.Kept() {
		return nil
	}
	if f := form.Of(line.Text()); f != nil && f.Tool != form.Tasks {
		return f
	}
	if line.Tag() == "" || page.Classify(line.Tag()) >= page.Warning && line.Tag()[0] == '[' {
		return nil // "[ERROR] " is a verdict on the line, whatever follows.
	}
	return form.Of(line.Body())
}

// stream follows the lines of one task.
type stream struct {
	// started is the form that opened the present listing, or nil.
	started *form.Form
	// pending are lines that become noise when their listing is known to have closed.
	pending []pendingLine
	// report is the line that opened the present run of reports, or nil.
	report *page.Line
	// failure is the line whose report is indented below it, or nil.
	failure *page.Line
	// relaying means that the lines up to the next blank one are a test's own output.
	relaying bool
	// hasToolText means that a known form has stood behind the stream's tag.
	hasToolText bool
	// runs tells how far each tool has got.
	runs [form.Tools]runState
}

type runState uint8

const (
	notBegun runState = iota
	running
	// over means that the tool has printed its last line, so that what follows is another program's.
	over
)

// hasEvidence reports whether the surroundings show a form to be its tool's.
func (s *stream) hasEvidence(f *form.Form, c *Context) bool {
	switch f.Needs {
	case form.Seen:
		return c.seen[f.Tool] && s.runs[f.Tool] != over
	case form.Expected:
		return (c.seen[f.Tool] || c.Intent.Has(intent.Tests)) && s.runs[f.Tool] != over
	default:
		return true
	}
}

// follow notes how far the line's tool has got. An end that is indented, or a mere remark, ends only a part.
func (s *stream) follow(line *page.Line, f *form.Form) {
	closes := f.Role == form.Ends || f.Role == form.Sums
	ends := closes && page.Indent(line.Body()) == 0 && f.Noise != form.Remark
	switch state := &s.runs[f.Tool]; {
	case ends && *state == running:
		*state = over
	case f.Noise != 0:
		*state = running
	case f.Needs == form.Alone && !ends:
		*state = notBegun
	}
}

type pendingLine struct {
	line *page.Line
	form *form.Form
}

// couldOpenListing tells a pass from the tick of a script that ran earlier, where the
// runner prints nothing to start its listing. A pass stands under a suite or has a duration.
func (p pendingLine) couldOpenListing(c *Context) bool {
	const underSuite = 4
	body := p.line.Body()
	return c.Intent.Has(intent.OnlyTests) || page.Indent(body) >= underSuite || strings.HasSuffix(body, "ms)")
}

func (s *stream) read(line *page.Line, c *Context) {
	f := line.Form()
	if s.relaying = s.relaying && !page.IsBlank(line.Body()); s.relaying {
		line.SetForm(nil)
		return
	}
	if s.inReport(line) {
		line.MarkReported()
		line.SetForm(nil)
		return
	}
	if f == nil {
		return
	}
	if !s.hasEvidence(f, c) {
		line.SetForm(nil)
		return
	}
	s.follow(line, f)
	s.hasToolText = s.hasToolText || f.Pattern[0] != '['
	switch f.Role {
	case form.Relays:
		s.relaying = true
	case form.Fails:
		s.failure = line
	case form.Starts:
		s.closeListing(f, c)
		s.started = f
	case form.Reports:
		s.closeListing(f, c)
		s.report = line
	case form.Ends, form.Sums:
		s.closeListing(f, c)
	}
	switch {
	case f.Needs == form.Listed:
		s.pending = append(s.pending, pendingLine{line, f})
		line.SetForm(nil)
	case f.Noise != 0:
		line.SetLevel(page.Plain) // A test or a package may well be named "error".
	}
}

func (s *stream) inReport(line *page.Line) bool {
	body := line.Body()
	if s.failure != nil {
		if page.IsBlank(body) || page.Indent(body) > page.Indent(s.failure.Body()) {
			return true
		}
		s.failure = nil
	}
	if s.report != nil && closesReport(line, s.report) {
		s.report = nil
	}
	return s.report != nil
}

// closesReport allows for runners that indent their totals by one space.
func closesReport(line, report *page.Line) bool {
	if !isFrom(line, report.Form().Tool) || page.Indent(line.Body()) > page.Indent(report.Body())+1 {
		return false
	}
	role := line.Form().Role
	return role == form.Starts || role == form.Ends
}

// closeListing gives the pending lines of the closer's tool their forms back.
func (s *stream) closeListing(closer *form.Form, c *Context) {
	wasOpen := s.started != nil && s.started.Tool == closer.Tool
	for _, p := range s.pending {
		isListed := wasOpen || closer.Role == form.Sums && p.couldOpenListing(c)
		if p.form.Tool == closer.Tool && isListed {
			p.line.SetForm(p.form)
			p.line.SetLevel(page.Plain)
		}
	}
	s.started, s.pending = nil, s.pending[:0]
}
