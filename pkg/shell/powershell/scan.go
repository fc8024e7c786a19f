package powershell

import "strings"

// A pipeline is a list of commands, and a command is a list of words without their quotes.
type (
	pipeline []command
	command  []word
	word     struct {
		text   string
		quoted bool
	}
)

// scanner splits a script into pipelines. Brackets and braces only separate, so
// the commands inside a condition, a loop or a subexpression are found too.
type scanner struct {
	rest      string
	pipelines []pipeline
	pipeline  pipeline
	command   command
	// unsure means that the script may run commands that the pipelines do not show.
	unsure bool
}

const (
	blanks     = " \t\r,"
	separators = ";\n(){}"
	wordEnds   = blanks + separators + "|"
	escape     = '`'
)

func scan(script string) (pipelines []pipeline, sure bool) {
	s := scanner{rest: script}
	for s.rest != "" {
		s.step()
	}
	s.endPipeline()
	return s.pipelines, !s.unsure
}

func (s *scanner) step() {
	switch next := s.rest[0]; {
	case s.skip("`\n"), s.skip("`\r\n"): // The line goes on.
	case s.skip("&&"), s.skip("||"), s.skip("$("), s.skip("@("), s.skip("@{"):
		s.endPipeline()
	case s.skip("|"):
		s.endCommand()
		s.rest = strings.TrimLeft(s.rest, blanks+"\n")
	case s.skip("<#"):
		s.until("#>")
	case next == '#':
		_, s.rest, _ = strings.Cut(s.rest, "\n")
		s.endPipeline()
	case strings.IndexByte(separators, next) >= 0:
		s.rest = s.rest[1:]
		s.endPipeline()
	case strings.IndexByte(blanks, next) >= 0:
		s.rest = s.rest[1:]
	default:
		s.command = append(s.command, s.word())
	}
}

func (s *scanner) word() (w word) {
	var text strings.Builder
	w.quoted = strings.IndexByte(`'"@`, s.rest[0]) >= 0
	for s.rest != "" && strings.IndexByte(wordEnds, s.rest[0]) < 0 {
		switch {
		case s.skip("@'"):
			text.WriteString(s.until("\n'@"))
		case s.skip(`@"`):
			text.WriteString(s.expanded(s.until("\n\"@")))
		case s.skip("'"):
			text.WriteString(s.until("'"))
		case s.skip(`"`):
			text.WriteString(s.expanded(s.doubleQuoted()))
		default:
			text.WriteByte(s.character())
		}
	}
	w.text = text.String()
	return w
}

func (s *scanner) doubleQuoted() string {
	var text strings.Builder
	for s.rest != "" {
		if s.skip(`"`) {
			return text.String()
		}
		text.WriteByte(s.character())
	}
	s.unsure = true
	return text.String()
}

// character takes one byte, and the escape before it if there is one.
func (s *scanner) character() byte {
	if s.rest[0] == escape && len(s.rest) > 1 {
		s.rest = s.rest[1:]
	}
	next := s.rest[0]
	s.rest = s.rest[1:]
	return next
}

// expanded notes a string that can run commands of its own.
func (s *scanner) expanded(text string) string {
	s.unsure = s.unsure || strings.Contains(text, "$(")
	return text
}

// until takes the text before a closing mark, and the mark.
func (s *scanner) until(mark string) string {
	text, rest, closed := strings.Cut(s.rest, mark)
	s.rest, s.unsure = rest, s.unsure || !closed
	return text
}

func (s *scanner) skip(mark string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, mark)
	return found
}

func (s *scanner) endCommand() {
	if len(s.command) > 0 {
		s.pipeline, s.command = append(s.pipeline, s.command), nil
	}
}

func (s *scanner) endPipeline() {
	if s.endCommand(); len(s.pipeline) > 0 {
		s.pipelines, s.pipeline = append(s.pipelines, s.pipeline), nil
	}
}
