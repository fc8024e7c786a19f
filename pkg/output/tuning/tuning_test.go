package tuning

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hookctl/internal/seeded"
	"hookctl/pkg/filter"
	"hookctl/pkg/output/ledger"
)

var now = time.Unix(1_800_000_000, 0)

// history spells entries of go as letters: Success, Failure, Read, Page of the
// same file, and X for a failure of another program.
func history(letters string, age time.Duration) (entries []ledger.Entry) {
	for _, letter := range letters {
		entry := ledger.Entry{Time: now.Add(-age), Program: "go", Kind: ledger.Cut}
		switch letter {
		case 'F':
			entry.ExitCode = 1
		case 'R':
			entry.Kind = ledger.Read
		case 'P':
			entry.Kind = ledger.Reread
		case 'X':
			entry.Program, entry.ExitCode = "gofmt", 1
		}
		entries = append(entries, entry)
	}
	slices.Reverse(entries)
	return entries
}

func TestLoosensAndFades(t *testing.T) {
	for _, test := range []struct {
		letters         string
		age             time.Duration
		head, tailError int
	}{
		{"SRPPPP", 0, 30, 120},
		{"SRSR", 0, 60, 240},
		{strings.Repeat("SR", 9), 0, 120, 480},
		{"SRSRSR" + strings.Repeat("S", 18), 0, 60, 240},
		{"SRSRSR" + strings.Repeat("S", 19), 0, 30, 120},
		{"SRSRSR", 4 * 24 * time.Hour, 30, 120},
		{"FFXXX", 0, 30, 120},
		{"FXFRF", 0, 30, 240},
		{strings.Repeat("F", 20), 0, 30, 360},
		{"FFFS", 0, 30, 120},
		{"FFF", time.Hour, 30, 120},
	} {
		got := Of("go", slices.Values(history(test.letters, test.age)), now).Loosen(filter.Defaults())
		if got.Head != test.head || got.TailError != test.tailError {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestNeverTightens(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		letters, age := rapid.StringMatching("[SFRPX]{0,80}").Draw(t, "history"), time.Duration(rapid.IntRange(-60, 6000).Draw(t, "minutes"))*time.Minute
		base := filter.Defaults()
		got := Of("go", slices.Values(history(letters, age)), now).Loosen(base)
		if got.Threshold < base.Threshold || got.Head < base.Head || got.Tail < base.Tail || got.TailError < base.TailError ||
			got.Leniency < 0 || got.Leniency > filter.MaxLeniency {
			t.Fatalf("got %+v", got)
		}
	})
}
