package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

const (
	// A longer line is read with the middle of its long strings left out.
	wholeLine = 256 << 10
	// A line that is longer than this even then is passed over.
	maxLine = 4 << 20
	// stringEnd is how much of each end of a long string stays.
	stringEnd = 32 << 10
)

// eachLine yields the lines that may hold an object, until yield returns false.
// A line is valid during its call only.
func eachLine(r io.Reader, yield func(number int, line []byte) bool) error {
	reader := bufio.NewReaderSize(r, wholeLine)
	var long squeezer
	for number := 1; ; number++ {
		line, err := reader.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			long = squeezer{line: long.line[:0]}
			for ; errors.Is(err, bufio.ErrBufferFull); line, err = reader.ReadSlice('\n') {
				long.write(line)
			}
			long.write(line)
			line = long.line
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		mayBeObject := len(line) > 0 && len(line) <= maxLine && line[0] == '{'
		if mayBeObject && !yield(number, line) {
			return nil
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
	}
}

// squeezer gathers a line of JSON in bounded memory, so that a prompt survives
// the screenshots beside it, and a huge paste keeps its start and end.
type squeezer struct {
	line     []byte
	inString bool
	start    int // of the open string's text
}

func (s *squeezer) write(chunk []byte) {
	for len(chunk) > 0 && len(s.line) <= maxLine {
		text, rest, quoted := bytes.Cut(chunk, []byte{'"'})
		s.line, chunk = append(s.line, text...), rest
		if s.inString && len(s.line)-s.start > 3*stringEnd {
			head, tail := s.boundary(s.start+stringEnd), s.boundary(len(s.line)-stringEnd)
			s.line = append(append(s.line[:head], gap[:min(len(gap), tail-head)]...), s.line[tail:]...)
		}
		if !quoted {
			return
		}
		backslashes := len(s.line) - len(bytes.TrimRight(s.line, `\`))
		s.line = append(s.line, '"')
		if backslashes%2 == 0 {
			s.inString, s.start = !s.inString, len(s.line)
		}
	}
}

const gap = " [...] "

// boundary moves an offset in the open string back, out of any escape or character.
func (s *squeezer) boundary(at int) int {
	const longestEscape = len(`\u0000`)
	if i := bytes.LastIndexByte(s.line[at-longestEscape:at], '\\'); i >= 0 {
		at += i - longestEscape
		return at - (at-len(bytes.TrimRight(s.line[:at], `\`)))%2
	}
	for back := range 4 {
		if s.line[at-back]&0xC0 != 0x80 {
			return at - back
		}
	}
	return at
}

// isRequestCopy reports a copy of a whole request. Those are most of a new transcript, and hold nothing new.
func isRequestCopy(line []byte) bool { return bytes.HasPrefix(line, []byte(`{"type":"api-request`)) }
