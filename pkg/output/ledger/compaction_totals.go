package ledger

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"hookctl/internal/tokens"
)

// CompactionTotals sum up some compactions. Sizes and times are of those that we made.
type CompactionTotals struct {
	Count  int   `json:"count"`
	Early  int   `json:"early"`
	Before int64 `json:"estimated_tokens_before"`
	After  int64 `json:"estimated_tokens_after"`
	// Reads and ReadBack are how often and how much the agent read of the text that was moved.
	Reads     int     `json:"reads"`
	ReadBack  int64   `json:"estimated_tokens_read_back"`
	MedianMS  float64 `json:"median_ms"`
	LongestMS float64 `json:"longest_ms"`
	// Fallbacks are the compactions that we left to the client, the commonest reason first.
	Fallbacks []Fallback `json:"fallbacks"`
}

// Fallback counts the compactions that were left to the client for one reason.
type Fallback struct {
	Reason string `json:"reason"`
	Count  int    `json:"count"`
}

type compactionTally struct {
	sums      CompactionTotals
	readBytes int64
	times     []time.Duration
	reasons   map[string]int
}

func (t *compactionTally) add(record Compaction) {
	if record.Fallback != "" {
		if t.reasons == nil {
			t.reasons = map[string]int{}
		}
		t.reasons[record.Fallback]++
		return
	}
	t.sums.Count++
	if record.Early {
		t.sums.Early++
	}
	t.sums.Before += int64(record.Before)
	t.sums.After += int64(record.After)
	t.times = append(t.times, record.Took)
}

func (t *compactionTally) addRead(entry Entry) {
	t.sums.Reads++
	t.readBytes += int64(entry.Sent)
}

func (t *compactionTally) totals() CompactionTotals {
	totals := t.sums
	totals.ReadBack, totals.Fallbacks = tokens.OfBytes(t.readBytes), []Fallback{}
	if slices.Sort(t.times); len(t.times) > 0 {
		totals.MedianMS, totals.LongestMS = milliseconds(t.times[len(t.times)/2]), milliseconds(slices.Max(t.times))
	}
	for _, reason := range slices.Sorted(maps.Keys(t.reasons)) {
		totals.Fallbacks = append(totals.Fallbacks, Fallback{reason, t.reasons[reason]})
	}
	slices.SortStableFunc(totals.Fallbacks, func(a, b Fallback) int { return cmp.Compare(b.Count, a.Count) })
	return totals
}

func milliseconds(took time.Duration) float64 { return float64(took.Microseconds()) / 1000 }
