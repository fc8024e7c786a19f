// Package discover replays past conversations through the filter. It only reads.
package discover

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"hookctl/internal/private"
	"hookctl/internal/tokens"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/agent/claude/window"
	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/output"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/recovery"
)

const largestCount = 10

// Report is what the filter would have done.
type Report struct {
	Transcripts int             `json:"transcripts"`
	Total       ledger.Totals   `json:"total"`
	Routes      []ledger.Totals `json:"routes"`
	Programs    []ledger.Totals `json:"programs"`
	Largest     []Call          `json:"largest_remaining"`
	// Errors name the transcripts that could not be read to their end.
	Errors []string `json:"errors"`
}

// Call is a command whose output stays large.
type Call struct {
	Command string `json:"command"`
	Tokens  int    `json:"estimated_tokens"`
}

// Replay is one run over some transcripts.
type Replay struct {
	Paths  config.Paths
	Config config.Config
	// BytesRead tells the progress.
	BytesRead atomic.Int64

	// persisted admits one of the client's saved outputs at a time, as they are large.
	persisted sync.Mutex

	mu     sync.Mutex
	seed   maphash.Seed
	seen   map[uint64]bool
	tally  ledger.Tally
	report Report
}

// Run replays the transcripts. Reading and filtering are separate stages, so
// that one large transcript does not keep to one core.
func (r *Replay) Run(transcripts []Transcript) Report {
	r.report = Report{Transcripts: len(transcripts), Largest: []Call{}, Errors: []string{}}
	r.seed, r.seen = maphash.MakeSeed(), map[uint64]bool{}
	cores := runtime.GOMAXPROCS(0)
	queue, calls := make(chan Transcript), make(chan transcript.BashCall, 16*cores)
	var readers, filters sync.WaitGroup
	for range cores {
		readers.Go(func() {
			for next := range queue {
				r.read(next.Path, calls)
			}
		})
		filters.Go(func() {
			for call := range calls {
				r.count(call.Command, r.estimate(call))
			}
		})
	}
	for _, next := range slices.SortedFunc(slices.Values(transcripts), func(a, b Transcript) int { return cmp.Compare(b.Size, a.Size) }) {
		queue <- next
	}
	close(queue)
	readers.Wait()
	close(calls)
	filters.Wait()
	summary := r.tally.Summary()
	r.report.Total, r.report.Routes, r.report.Programs = summary.Total, summary.Routes, summary.Programs
	slices.Sort(r.report.Errors)
	return r.report
}

func (r *Replay) read(path string, calls chan<- transcript.BashCall) {
	file, _, err := private.Open(path)
	if err == nil {
		defer file.Close()
		err = transcript.BashCalls(countingReader{file, &r.BytesRead}, func(call transcript.BashCall) {
			if r.isNew(call) {
				calls <- call
			}
		})
	}
	if err != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.report.Errors = append(r.report.Errors, fmt.Sprintf("skipped %s: %v", path, err))
	}
}

// isNew is false for a call that another transcript had too, as a fork has its parent's.
func (r *Replay) isNew(call transcript.BashCall) bool {
	key := maphash.Comparable(r.seed, call)
	r.mu.Lock()
	defer r.mu.Unlock()
	known := r.seen[key]
	r.seen[key] = true
	return !known || call.Record == ""
}

func (r *Replay) estimate(call transcript.BashCall) ledger.Entry {
	job := output.Job{
		Route: output.Hook, Command: call.Command, ExitCode: call.ExitCode, Output: call.Output,
		Window: window.Default(call.ExitCode), Store: r.typicalStore(), ShowPath: r.Paths.Tilde,
	}
	if call.ExitCode != 0 {
		job.Route = output.Failure
	}
	if call.PersistedPath == "" {
		job.Window.Limit = max(job.Window.Limit, len(call.Output)) // The model read all of it.
		return output.Estimate(r.Config, job)
	}
	r.persisted.Lock()
	defer r.persisted.Unlock()
	// If the file is gone the output is empty, and the preview stands.
	job.Output, _ = private.Read(call.PersistedPath, filter.MaxSize)
	job.Window.Limit = min(job.Window.Limit, max(job.Window.Preview, len(job.Output)-1))
	entry := output.Estimate(r.Config, job)
	entry.Baseline = len(call.Output)
	if entry.Kind == ledger.Left {
		entry.Sent = entry.Baseline
	}
	return entry
}

// typicalStore gives footers the length that they have in a conversation.
func (r *Replay) typicalStore() recovery.Store {
	return recovery.ForConversation(r.Paths.Claude.Dir + "/projects/-home-someone-src-some-project/00000000-0000-0000-0000-000000000000.jsonl")
}

func (r *Replay) count(command string, entry ledger.Entry) {
	call := Call{ledger.Name(strings.Join(strings.Fields(command[:min(len(command), 400)]), " ")), tokens.OfBytes(entry.Sent)}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tally.Add(entry)
	at, known := slices.BinarySearchFunc(r.report.Largest, call, func(a, b Call) int {
		return cmp.Or(cmp.Compare(b.Tokens, a.Tokens), cmp.Compare(a.Command, b.Command))
	})
	if !known && at < largestCount {
		largest := slices.Insert(r.report.Largest, at, call)
		r.report.Largest = largest[:min(len(largest), largestCount)]
	}
}

type countingReader struct {
	io.Reader
	count *atomic.Int64
}

func (c countingReader) Read(buffer []byte) (int, error) {
	size, err := c.Reader.Read(buffer)
	c.count.Add(int64(size))
	return size, err
}
