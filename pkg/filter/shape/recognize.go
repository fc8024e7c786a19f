package shape

import (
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
}

type pendingLine struct {
	line *page.Line
	form *form.Form
}

func (s *stream) read(line *page.Line, c *Context) {
	f := line.Form()
	if s.inReport(line) {
		line.MarkReported()
		line.SetForm(nil)
		return
	}
	if f == nil {
		return
	}
	if f.Needs == form.Seen && !c.seen[f.Tool] {
		line.SetForm(nil)
		return
	}
	switch f.Role {
	case form.Fails:
		s.failure = line
	case form.Starts:
		s.closeListing(f)
		s.started = f
	case form.Reports:
		s.closeListing(f)
		s.report = line
	case form.Ends, form.Sums:
		s.closeListing(f)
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
func (s *stream) closeListing(closer *form.Form) {
	wasOpen := s.started != nil && s.started.Tool == closer.Tool
	for _, p := range s.pending {
		if p.form.Tool == closer.Tool && (wasOpen || closer.Role == form.Sums) {
			p.line.SetForm(p.form)
			p.line.SetLevel(page.Plain)
		}
	}
	s.started, s.pending = nil, s.pending[:0]
}
