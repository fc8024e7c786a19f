package compact

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"strings"

	"hookctl/pkg/conversation"
)

// span is a range of the archive's lines, counted from 1.
type span struct{ first, count int }

func (s span) through(last span) span { return span{s.first, last.first + last.count - s.first} }

// archiveWriter counts the lines that it has written.
type archiveWriter struct {
	text  bytes.Buffer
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
func (c *compaction) archive() File {
	var w archiveWriter
	w.text.Grow(c.archiveSize())
	for _, s := range c.steps {
		first := w.lines + 1
		if s.kind == call {
			w.call(s)
		} else {
			s.text.saved = w.section(s.text.text, archiveHeadings[s.kind])
		}
		for _, reminder := range s.reminders {
			reminder.saved = w.section(reminder.text, "client")
		}
		s.saved = span{first, w.lines + 1 - first}
	}
	// The name follows from the content, so a rewind or a second agent cannot take it for other text.
	sum := crc32.ChecksumIEEE(w.text.Bytes())
	c.name = fmt.Sprintf("%s%09d", FilePrefix, sum%1e9)
	return File{c.name + ".txt", w.text.Bytes()}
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
	for i := range s.result.Media {
		w.section(mediaName(s.result.Media[i]), s.call.Tool, " image, saved beside this file as")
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

func mediaName(media conversation.Media) string {
	_, extension, _ := strings.Cut(media.Type, "/")
	if strings.ContainsFunc(extension, func(r rune) bool { return r < 'a' || r > 'z' }) || extension == "" {
		extension = "bin"
	}
	return fmt.Sprintf("%s%09d.%s", FilePrefix, crc32.ChecksumIEEE([]byte(media.Base64))%1e9, extension)
}

// mediaFiles are the images and documents that tools returned.
func (c *compaction) mediaFiles() (files []File, err error) {
	for _, s := range c.steps {
		if s.kind != call {
			continue
		}
		for _, media := range s.result.Media {
			content, err := base64.StdEncoding.DecodeString(media.Base64)
			if err != nil {
				return nil, fmt.Errorf("%w: an image that cannot be saved", ErrUnknown)
			}
			files = append(files, File{mediaName(media), content})
		}
	}
	return files, nil
}
