package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"hookctl/internal/tokens"
)

// Totals sum up some entries. Tokens are estimated, and a saving is negative
// where the model read more than it would have without us.
type Totals struct {
	Name      string `json:"name,omitempty"`
	Calls     int    `json:"calls"`
	Shortened int    `json:"shortened"`
	Cut       int    `json:"cut"`
	// Recovered counts the cut calls whose full output was read, however often.
	Recovered    int     `json:"recovered"`
	RecoveryRate float64 `json:"recovery_rate"`
	Baseline     int64   `json:"estimated_tokens_without"`
	Sent         int64   `json:"estimated_tokens_sent"`
	ReadBack     int64   `json:"estimated_tokens_read_back"`
	Saved        int64   `json:"estimated_tokens_saved"`
	SavedShare   float64 `json:"saved_share"`
}

// add counts in bytes, until finish.
func (t *Totals) add(entry Entry) {
	if entry.Kind.IsRead() {
		t.ReadBack += int64(entry.Sent)
	} else {
		t.Calls++
		t.Baseline += int64(entry.Baseline)
		t.Sent += int64(entry.Sent)
	}
	switch entry.Kind {
	case Read:
		t.Recovered++
	case Cut:
		t.Cut++
		t.Shortened++
	case Tidied:
		t.Shortened++
	}
}

func (t Totals) finish() Totals {
	t.Baseline, t.Sent, t.ReadBack = tokens.OfBytes(t.Baseline), tokens.OfBytes(t.Sent), tokens.OfBytes(t.ReadBack)
	t.Saved = t.Baseline - t.Sent - t.ReadBack
	if t.Baseline > 0 {
		t.SavedShare = float64(t.Saved) / float64(t.Baseline)
	}
	if t.Cut > 0 {
		t.RecoveryRate = float64(t.Recovered) / float64(t.Cut)
	}
	return t
}

// Tally sums entries up as they come. Its zero value is ready.
type Tally struct {
	total                  Totals
	days, programs, routes groups
}

// Add counts a call, or a read of its full output. Days are those of the local time zone.
func (t *Tally) Add(entry Entry) {
	t.total.add(entry)
	var day [len(time.DateOnly)]byte
	t.days.add(string(entry.Time.Local().AppendFormat(day[:0], time.DateOnly)), entry)
	t.programs.add(cmp.Or(Name(entry.Program), "(unknown)"), entry)
	t.routes.add(Name(entry.Route), entry)
}

// Summary lists days and routes by name, and programs by their saving.
type Summary struct {
	Total    Totals   `json:"total"`
	Routes   []Totals `json:"routes"`
	Days     []Totals `json:"days"`
	Programs []Totals `json:"programs"`
}

// Summary is what has been counted so far.
func (t *Tally) Summary() Summary {
	programs := t.programs.byName()
	slices.SortStableFunc(programs, func(a, b Totals) int { return cmp.Compare(b.Saved, a.Saved) })
	return Summary{t.total.finish(), t.routes.byName(), t.days.byName(), programs}
}

type groups map[string]*Totals

func (g *groups) add(name string, entry Entry) {
	if *g == nil {
		*g = groups{}
	}
	totals := (*g)[name]
	if totals == nil {
		totals = &Totals{Name: strings.Clone(name)} // The name may be a slice of a large text.
		(*g)[totals.Name] = totals
	}
	totals.add(entry)
}

func (g groups) byName() []Totals {
	list := make([]Totals, 0, len(g))
	for _, name := range slices.Sorted(maps.Keys(g)) {
		list = append(list, g[name].finish())
	}
	return list
}
