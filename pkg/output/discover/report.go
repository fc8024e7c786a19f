package discover

import (
	"cmp"
	"slices"

	"hookctl/internal/tokens"
	"hookctl/pkg/output/discover/replay"
	"hookctl/pkg/output/ledger"
)

const largestCount = 10

// Report is what we would have done.
type Report struct {
	Transcripts int   `json:"transcripts"`
	Model       Model `json:"replay"`
	// Total, Routes, Programs and Largest count each output that the filter covers once, as it was first read.
	Total    ledger.Totals   `json:"total"`
	Routes   []ledger.Totals `json:"routes"`
	Programs []ledger.Totals `json:"programs"`
	Largest  []Call          `json:"largest_remaining"`
	// Errors name the transcripts that could not be read to their end.
	Errors []string `json:"errors"`
}

// Call is a command whose output stays large.
type Call struct {
	Command string `json:"command"`
	Tokens  int    `json:"estimated_tokens"`
}

// Model is the replay of whole conversations. Each feature's saving is counted
// with those before it on, so the three add up to Without less With.
type Model struct {
	Without         Spending `json:"without"`
	Filter          Saving   `json:"filter"`
	Compaction      Saving   `json:"compaction"`
	EarlyCompaction Saving   `json:"early_compaction"`
	With            Spending `json:"with"`
}

// Spending sums up the requests of all conversations.
type Spending struct {
	Requests int   `json:"requests"`
	Context  int64 `json:"context_tokens"`
	// Cost is the number of uncached input tokens that cost as much.
	Cost int64 `json:"cost"`
	// Summaries are compactions by the client, and Compactions ours.
	Summaries   int `json:"summaries"`
	Compactions int `json:"compactions"`
}

// Saving is what one feature takes off the Spending, after all that it is charged. It may be negative.
type Saving struct {
	Context int64 `json:"context_tokens_saved"`
	Cost    int64 `json:"cost_saved"`
	// Times counts the outputs that it shortened, or its compactions.
	Times int `json:"times"`
	// Reads are the requests for text that it had taken away, and ReadCost is their price.
	Reads    int   `json:"reads_charged"`
	ReadCost int64 `json:"cost_of_reads"`
}

func modelOf(bills replay.Bills, shortened int) Model {
	saving := func(stage replay.Stage, times int) Saving {
		before, after := bills[stage-1], bills[stage]
		return Saving{
			Context: before.Context - after.Context, Cost: before.Cost.Tokens() - after.Cost.Tokens(), Times: times,
			Reads: after.Reads - before.Reads, ReadCost: after.ReadCost.Tokens() - before.ReadCost.Tokens(),
		}
	}
	spending := func(bill replay.Bill) Spending {
		return Spending{bill.Requests, bill.Context, bill.Cost.Tokens(), bill.Summaries, bill.Compactions}
	}
	return Model{
		Without:         spending(bills[replay.Without]),
		Filter:          saving(replay.Filter, shortened),
		Compaction:      saving(replay.Compaction, bills[replay.Compaction].Compactions),
		EarlyCompaction: saving(replay.EarlyCompaction, bills[replay.EarlyCompaction].Early),
		With:            spending(bills[replay.EarlyCompaction]),
	}
}

// count adds a call to the filter's own figures.
func (r *Replay) count(command string, entry ledger.Entry) {
	call := Call{ledger.CommandName(command), tokens.OfBytes(entry.Sent)}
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
