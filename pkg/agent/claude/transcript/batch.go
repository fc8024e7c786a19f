package transcript

import (
	"io"
	"runtime"
	"slices"
	"sync"
)

const (
	batchSize    = 256 << 10
	batchRecords = 500
	mostBatches  = 6
)

// batch is a run of lines that one core decodes while another reads on.
type batch struct {
	text    []byte
	records []record
	scratch []byte
	done    sync.WaitGroup
	// panicked goes back to the caller's goroutine, where a hook can recover from it.
	panicked any
}

func (b *batch) add(number int, line []byte) {
	b.text = append(b.text, line...)
	b.records = append(b.records, record{number: number, line: b.text[len(b.text)-len(line):]})
}

func (b *batch) parse() {
	defer func() { b.panicked = recover() }()
	for i := range b.records {
		if !b.records[i].parse(&b.scratch) {
			b.records[i].line = nil
		}
	}
}

// drain yields the records once they are parsed, and empties the batch.
func (b *batch) drain(yield func(line int, rec *record) bool) (more bool) {
	if b.done.Wait(); b.panicked != nil {
		panic(b.panicked)
	}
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
	var queue []*batch
	open, more, longest := new(batch), true, min(mostBatches, 2*runtime.GOMAXPROCS(0))
	err := eachLine(r, func(number int, line []byte) bool {
		if !wanted(number) || isRequestCopy(line) {
			return true
		}
		if open.add(number, line); len(open.text) < batchSize && len(open.records) < batchRecords {
			return true
		}
		open.done.Go(open.parse)
		if queue = append(queue, open); len(queue) < longest {
			open = new(batch)
			return true
		}
		open = queue[0]
		queue = slices.Delete(queue, 0, 1)
		more = open.drain(yield)
		return more
	})
	if more {
		open.parse()
	}
	for _, b := range append(queue, open) {
		more = more && b.drain(yield)
	}
	return err
}

func everyLine(int) bool { return true }
