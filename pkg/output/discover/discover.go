// Package discover replays past conversations under the user's config. It only reads.
package discover

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"hookctl/internal/private"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/config"
	"hookctl/pkg/output/discover/replay"
	"hookctl/pkg/output/ledger"
)

const (
	// mostWorkers bounds memory, since each holds a conversation.
	mostWorkers = 6
	// A batch of steps goes from the reading of a transcript to its replay at this many steps or bytes.
	batchSteps = 128
	batchBytes = 1 << 20
)

// Replay is one run over some transcripts.
type Replay struct {
	Paths config.Paths
	// BytesRead tells the progress.
	BytesRead atomic.Int64

	// persisted admits one of the client's saved outputs at a time, as they are large.
	persisted sync.Mutex

	mu      sync.Mutex
	seed    maphash.Seed
	claimed map[uint64]struct{}
	tally   ledger.Tally
	bills   replay.Bills
	report  Report
}

// Run replays the transcripts, several at a time and the largest first.
func (r *Replay) Run(transcripts []Transcript) Report {
	r.report = Report{Transcripts: len(transcripts), Largest: []Call{}, Errors: []string{}}
	r.seed, r.claimed = maphash.MakeSeed(), map[uint64]struct{}{}
	queue := make(chan Transcript)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), mostWorkers) {
		workers.Go(func() {
			for next := range queue {
				r.replayFile(next.Path)
			}
		})
	}
	largestFirst := func(a, b Transcript) int { return cmp.Compare(b.Size, a.Size) }
	for _, next := range slices.SortedFunc(slices.Values(transcripts), largestFirst) {
		queue <- next
	}
	close(queue)
	workers.Wait()
	summary := r.tally.Summary()
	r.report.Total, r.report.Routes, r.report.Programs = summary.Total, summary.Routes, summary.Programs
	r.report.Model = modelOf(r.bills, summary.Total.Shortened)
	slices.Sort(r.report.Errors)
	return r.report
}

// replayFile reads and replays in two goroutines, so that one large transcript does not keep to one core.
func (r *Replay) replayFile(path string) {
	var err error
	batches := make(chan []transcript.Step, 2)
	go func() {
		defer close(batches)
		err = r.read(path, batches)
	}()
	// Older clients write a subagent's conversation into the file of the main one.
	players := map[bool]*player{}
	var bills replay.Bills
	for batch := range batches {
		for _, step := range batch {
			if players[step.Subagent] == nil {
				players[step.Subagent] = r.newPlayer(step.Project)
			}
			bills.Add(players[step.Subagent].play(step))
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.bills.Add(bills)
	if err != nil {
		r.report.Errors = append(r.report.Errors, fmt.Sprintf("skipped %s: %v", path, err))
	}
}

func (r *Replay) read(path string, batches chan<- []transcript.Step) error {
	file, _, err := private.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var (
		batch  []transcript.Step
		sent   int64
		reader = &countingReader{Reader: file, shared: &r.BytesRead}
	)
	err = transcript.Steps(reader, func(step transcript.Step) {
		if batch = append(batch, step); len(batch) == batchSteps || reader.own-sent > batchBytes {
			batches <- batch
			batch, sent = make([]transcript.Step, 0, batchSteps), reader.own
		}
	})
	batches <- batch
	return err
}

// claim is false for a step that another transcript had too, as a fork has its parent's.
func (r *Replay) claim(step transcript.Step) bool {
	if step.ID == "" {
		return true
	}
	type identity struct {
		id, text string
		time     int64
	}
	record := identity{id: step.ID, time: step.Time.UnixMilli()}
	if len(step.Blocks) > 0 { // Transcripts that a program has made may all use the same ids.
		record.text = step.Blocks[0].Text
	}
	key := maphash.Comparable(r.seed, record)
	r.mu.Lock()
	defer r.mu.Unlock()
	_, known := r.claimed[key]
	r.claimed[key] = struct{}{}
	return !known
}

type countingReader struct {
	io.Reader
	own    int64
	shared *atomic.Int64
}

func (c *countingReader) Read(buffer []byte) (int, error) {
	size, err := c.Reader.Read(buffer)
	c.own += int64(size)
	c.shared.Add(int64(size))
	return size, err
}
