package transcript

import (
	"io"

	"hookctl/internal/parallel"
)

const (
	batchSize    = 256 << 10
	batchRecords = 500
)

// batch is a run of lines that one core decodes while another reads on.
type batch struct {
	text    []byte
	records []record
	scratch []byte
}

func (b *batch) add(number int, line []byte) {
	b.text = append(b.text, line...)
	b.records = append(b.records, record{number: number, line: b.text[len(b.text)-len(line):]})
}

func (b *batch) parse() {
	for i := range b.records {
		if !b.records[i].parse(&b.scratch) {
			b.records[i].line = nil
		}
	}
}

// drain yields the parsed records, and empties the batch.
func (b *batch) drain(yield func(line int, rec *record) bool) (more bool) {
	for i := range b.records {
		if rec := &b.records[i]; rec.line != nil && !yield(rec.number, rec) {
			return false
		}
	}
	b.text, b.records = b.text[:0], b.records[:0]
	return true
}

// eachRecord yields the records on the wanted lines in order, until yield
// returns false. A record is valid during its call only.
func eachRecord(r io.Reader, wanted func(line int) bool, yield func(line int, rec *record) bool) error {
	var queue parallel.Queue
	open, more := new(batch), true
	err := eachLine(r, func(number int, line []byte) bool {
		if !wanted(number) || isRequestCopy(line) {
			return true
		}
		if open.add(number, line); len(open.text) < batchSize && len(open.records) < batchRecords {
			return true
		}
		full := open
		open = new(batch)
		// A batch that has been drained is filled again.
		queue.Add(full.parse, func() { more, open = more && full.drain(yield), full })
		return more
	})
	last := open
	if more {
		last.parse()
	}
	if queue.Flush(); more {
		last.drain(yield)
	}
	return err
}

func everyLine(int) bool { return true }
