package tuning

import (
	"slices"
	"strings"
	"testing"
	"time"

	"hookctl/pkg/output/ledger"
)

var now = time.Unix(1_800_000_000, 0)

// history spells entries of go as letters, oldest first: a Cut, a cut that was too Long for the client,
// a Read of the last one, a further Page of it, and X for a cut of another program. Equal outputs share a file.
func history(letters string, age time.Duration) (entries []ledger.Entry) {
	for _, letter := range letters {
		entry := ledger.Entry{Time: now.Add(-age), Program: "go", Kind: ledger.Cut, File: "hk-1.txt"}
		switch letter {
		case 'L':
			entry.Raw, entry.Baseline = 50_000, 2000
		case 'R':
			entry.Kind = ledger.Read
		case 'P':
			entry.Kind = ledger.Reread
		case 'X':
			entry.Program = "gofmt"
		}
		entries = append(entries, entry)
	}
	slices.Reverse(entries)
	return entries
}

func TestRecoveriesCountAndFade(t *testing.T) {
	for _, test := range []struct {
		letters string
		age     time.Duration
		want    int
	}{
		{"CCCRPPPP", 0, 1},
		{"CRCR", 0, 2},
		{"LRLRCR", 0, 1},
		{"CRCR" + strings.Repeat("X", 30), 0, 2},
		{"CRCR" + strings.Repeat("C", 18), 0, 2},
		{"CRCR" + strings.Repeat("C", 19), 0, 1},
		{"CRCR", 71 * time.Hour, 2},
		{"CRCR", 73 * time.Hour, 0},
	} {
		if got := Recoveries("go", slices.Values(history(test.letters, test.age)), now); got != test.want {
			t.Errorf("%+v: got %d", test, got)
		}
	}
}
