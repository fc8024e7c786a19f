package ledger

import (
	"time"

	"hookctl/internal/private"
)

// Compaction is the record of one compaction, ours or one that we left to the client.
type Compaction struct {
	Time time.Time `json:"time"`
	Origin
	// Trigger is the client's word for what started it, such as auto or manual.
	Trigger string `json:"trigger"`
	// Early marks one that we started ourselves, before the client needed it.
	Early bool `json:"early"`
	// Before and After are estimated tokens. A fallback has no After.
	Before int `json:"tokens_before"`
	After  int `json:"tokens_after"`
	// Took is the time that our program needed.
	Took time.Duration `json:"nanoseconds"`
	// Fallback says why we changed nothing. Equal reasons are counted together,
	// so it should hold no number and no path.
	Fallback string `json:"fallback"`
}

const (
	// compactionsHalfSize bounds each of the two files of compactions: some 4,000 lines.
	compactionsHalfSize = 1 << 20
	maxReason           = 200
)

// CompactionLog holds the records, which package compactions writes and reads.
func (l Ledger) CompactionLog() private.Log { return l.compactions }

// Cleaned is the record with texts that are short and safe to print.
func (c Compaction) Cleaned() Compaction {
	c.Project, c.Session = PathName(c.Project), Name(c.Session)
	c.Trigger, c.Fallback = Name(c.Trigger), printable(c.Fallback, maxReason)
	return c
}
