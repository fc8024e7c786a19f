package ledger

import (
	"iter"
	"path/filepath"
	"strings"
	"time"

	json "github.com/goccy/go-json"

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
	compactionOpening   = `{"version":1,`
	maxReason           = 200
)

// AppendCompaction adds a record. Many processes may do so at once.
func (l Ledger) AppendCompaction(record Compaction) error {
	record.Time = record.Time.UTC().Truncate(time.Second)
	object, err := json.Marshal(record.cleaned())
	if err != nil {
		return err
	}
	if err := private.Dir(filepath.Dir(l.compactions.Path)); err != nil {
		return err
	}
	return l.compactions.Append(append([]byte(compactionOpening), object[1:]...))
}

// Compactions yields every record, oldest first.
func (l Ledger) Compactions() (iter.Seq[Compaction], error) {
	text, err := l.compactions.Read()
	return compactions(text), err
}

// compactions skips lines that are torn or of another version. It reads each
// from its last opening, because a full disk can leave half a line in front.
func compactions(text string) iter.Seq[Compaction] {
	return func(yield func(Compaction) bool) {
		for line := range strings.Lines(text) {
			var record Compaction
			start := strings.LastIndex(line, compactionOpening)
			if start >= 0 && json.Unmarshal([]byte(line[start:]), &record) == nil && !yield(record.cleaned()) {
				return
			}
		}
	}
}

func (c Compaction) cleaned() Compaction {
	c.Project, c.Session = PathName(c.Project), Name(c.Session)
	c.Trigger, c.Fallback = Name(c.Trigger), printable(c.Fallback, maxReason)
	return c
}
