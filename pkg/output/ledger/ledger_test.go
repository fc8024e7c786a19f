package ledger

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

func sample(program string) Entry {
	return Entry{Time: time.Unix(1_800_000_000, 0), Route: "hook", Kind: Cut, ExitCode: 1, Program: program, Raw: 90_000, Baseline: 2_000, Sent: 800, File: "hk-1.txt"}
}

const sampleLine = "v1\t1800000000\thook\tcut\t1\tgo\t90000\t2000\t800\thk-1.txt\n"

func TestVersionOneStaysReadable(t *testing.T) {
	text := "v2\ta later format\n" + sampleLine + strings.Replace(sampleLine, "\n", "\r\n", 1) + "\ufeff" + sampleLine
	if got, want := slices.Collect(entries(text)), slices.Repeat([]Entry{sample("go")}, 3); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestATornLineCostsOnlyItself(t *testing.T) {
	for length := range len(sampleLine) - 1 {
		torn := sampleLine[:length]
		if got := slices.Collect(entries(torn + sampleLine + torn)); !slices.Equal(got, []Entry{sample("go")}) {
			t.Errorf("torn at %d: got %+v", length, got)
		}
	}
}

func TestTheLedgerIsBoundedAndRecentSpansARotation(t *testing.T) {
	book := In(t.TempDir())
	full := []byte(strings.Repeat(sampleLine, HalfSize/len(sampleLine)+1))
	for _, path := range []string{book.log.Older(), book.Path()} {
		if err := os.WriteFile(path, full, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, program := range []string{"make-1", "make-2"} {
		if err := book.Append(sample(program)); err != nil {
			t.Fatal(err)
		}
	}
	if got := slices.Collect(book.Recent("make-")); !slices.Equal(got, []Entry{sample("make-2"), sample("make-1")}) {
		t.Errorf("got %+v", got)
	}
	if read := len(slices.Collect(book.Recent(""))) * len(sampleLine); read > recentSize {
		t.Errorf("Recent read %d bytes", read)
	}
	all, err := book.All()
	if kept, want := len(slices.Collect(all)), len(full)/len(sampleLine)+2; err != nil || kept != want {
		t.Errorf("kept %d lines, want %d: %v", kept, want, err)
	}
}

func TestSavingsAreNet(t *testing.T) {
	var tally Tally
	for _, entry := range []Entry{
		{Program: "go", Kind: Cut, Raw: 9000, Baseline: 8000, Sent: 1000},
		{Program: "go", Kind: Left, Raw: 400, Baseline: 400, Sent: 400},
		{Program: "seq", Kind: Cut, Raw: 90_000, Baseline: 2000, Sent: 4000},
		{Program: "seq", Kind: Read, Sent: 600},
		{Program: "seq", Kind: Reread, Sent: 200},
	} {
		tally.Add(entry)
	}
	summary := tally.Summary()
	want := Totals{Calls: 3, Shortened: 2, Cut: 2, Recovered: 1, RecoveryRate: 0.5, Baseline: 2600, Sent: 1350, ReadBack: 200, Saved: 1050, SavedShare: 1050.0 / 2600}
	if summary.Total != want || summary.Programs[0].Saved != 1750 || summary.Programs[1].Saved != -700 {
		t.Errorf("got %+v", summary)
	}
}

func FuzzEntry(f *testing.F) {
	f.Add(sampleLine)
	f.Add("a\tb\n\x1b[2J" + strings.Repeat("é", 50))
	f.Fuzz(func(t *testing.T, text string) {
		for entry := range entries(text) {
			if again, ok := parse(entry.line() + "\n"); !ok || again != entry {
				t.Errorf("%+v came back as %+v", entry, again)
			}
		}
		if got := slices.Collect(entries(sample(text).line() + "\n")); !slices.Equal(got, []Entry{sample(Name(text))}) {
			t.Errorf("the name %q gave %+v", text, got)
		}
	})
}
