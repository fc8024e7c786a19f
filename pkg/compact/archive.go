package compact

import (
	"encoding/base64"
	"fmt"
	"strings"
)

// span is a range of the archive's lines, counted from 1.
type span struct{ first, count int }

func (s span) through(last span) span { return span{s.first, last.first + last.count - s.first} }

// archiveWriter counts the lines that it has written.
type archiveWriter struct {
	text  strings.Builder
	lines int
}

// section writes a heading, and under it the text exactly, followed by one line break.
func (w *archiveWriter) section(text string, heading ...string) span {
	w.text.WriteString("=== ")
	for _, part := range heading {
		w.text.WriteString(strings.ReplaceAll(part, "\n", " "))
	}
	w.text.WriteString(" ===\n")
	w.text.WriteString(text)
	w.text.WriteByte('\n')
	at := span{w.lines + 2, strings.Count(text, "\n") + 1}
	w.lines += 1 + at.count
	return at
}

var archiveHeadings = [...]string{prompt: "user", generated: "client", prose: "assistant", unseen: "not shown again"}

// archive spells the whole conversation, also what will stay. So the markers do not
// depend on each other, and the agent can read or search it like a transcript.
func (c *compaction) archive() ([]File, error) {
	files := make([]File, 1)
	var w archiveWriter
	w.text.Grow(c.archiveSize())
	for _, s := range c.steps {
		first := w.lines + 1
		if s.kind == call {
			media, err := c.saveMedia(s)
			if err != nil {
				return nil, err
			}
			files = append(files, media...)
			w.call(s)
		} else {
			s.text.saved = w.section(s.text.text, archiveHeadings[s.kind])
		}
		for _, reminder := range s.reminders {
			reminder.saved = w.section(reminder.text, "client")
		}
		s.saved = span{first, w.lines + 1 - first}
	}
	files[0] = File{c.Name(w.text.String(), ".txt"), w.text.String()}
	return files, nil
}

func (w *archiveWriter) call(s *step) {
	inputs := s.inputs
	for i := range s.act.Fields {
		field := &s.act.Fields[i]
		at := w.section(field.Text, s.call.Tool, " ", field.Name)
		if len(inputs) > 0 && inputs[0].field == field {
			inputs[0].saved, inputs = at, inputs[1:]
		}
	}
	outcome := " result"
	if s.result.Failed {
		outcome = " error"
	}
	s.text.saved = w.section(s.text.text, s.call.Tool, outcome)
	if s.words != "" {
		w.section(s.words, "user")
	}
	for _, name := range s.mediaFiles {
		w.section(name, s.call.Tool, " image, saved beside this file as")
	}
}

// archiveSize is a little more than the archive's length.
func (c *compaction) archiveSize() (length int) {
	const headings = 400
	for _, s := range c.steps {
		length += headings + len(s.words)
		for p := range s.passages {
			length += len(p.text)
		}
	}
	return length
}

// saveMedia gives a file to each image or document that a tool returned.
func (c *compaction) saveMedia(s *step) (files []File, err error) {
	for _, media := range s.result.Media {
		content, err := base64.StdEncoding.DecodeString(media.Base64)
		if err != nil {
			return nil, fmt.Errorf("%w: an image that cannot be saved", ErrUnknown)
		}
		_, extension, _ := strings.Cut(media.Type, "/")
		if strings.Trim(extension, "abcdefghijklmnopqrstuvwxyz") != "" || extension == "" {
			extension = "bin"
		}
		file := File{Content: string(content)}
		file.Name = c.Name(file.Content, "."+extension)
		files, s.mediaFiles = append(files, file), append(s.mediaFiles, file.Name)
	}
	return files, nil
}
