package ledger

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

func sample(program string) Entry {
	entry := sampleOfVersionOne
	entry.Program, entry.Origin, entry.Shown = program, Origin{"/src/shop", "s-1"}, "/r/hk-2.shown"
	return entry
}

var sampleOfVersionOne = Entry{
	Time: time.Unix(1_800_000_000, 0), Route: "hook", Kind: Cut, ExitCode: 1, Program: "go",
	Raw: 90_000, Baseline: 2_000, Sent: 800, File: "hk-1.txt",
}

const (
	lineOfVersionOne = "v1\t1800000000\thook\tcut\t1\tgo\t90000\t2000\t800\thk-1.txt\n"
	sampleLine       = "v2\t1800000000\thook\tcut\t1\tgo\t90000\t2000\t800\thk-1.txt\t/src/shop\ts-1\t/r/hk-2.shown\n"
)

var samples = map[string]Entry{lineOfVersionOne: sampleOfVersionOne, sampleLine: sample("go")}

func entries(text string) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for line := range strings.Lines(text) {
			if entry, ok := parse(line); ok && !yield(entry) {
				return
			}
		}
	}
}

func TestEachVersionIsReadAsPeopleSaveIt(t *testing.T) {
	for line, want := range samples {
		text := "v3\ta later format\n" + line + strings.Replace(line, "\n", "\r\n", 1) + "\ufeff" + line
		if got := slices.Collect(entries(text)); !slices.Equal(got, []Entry{want, want, want}) {
			t.Errorf("got %+v", got)
		}
	}
}

// The file in testdata was written by the hooks of the first release.
func TestALedgerOfVersionOneOpensWholeAndGrows(t *testing.T) {
	old, err := os.ReadFile("testdata/v1.tsv")
	book := In(t.TempDir())
	if err = errors.Join(err, os.WriteFile(book.Path(), old, 0o600), book.Append(sample("go"))); err != nil {
		t.Fatal(err)
	}
	all, _ := book.log.Read()
	var got []string
	for entry := range entries(all) {
		got = append(got, fmt.Sprint(entry.Kind, " ", entry.Program, " ", entry.Baseline, " ", entry.Session))
	}
	want := []string{"cut seq 1891 ", "read seq 0 ", "reread seq 0 ", "left cat 291 ", "cut go 2000 s-1"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestATornLineCostsOnlyItself(t *testing.T) {
	for broken := range samples {
		for whole, want := range samples {
			for length := range len(broken) - 1 {
				torn := broken[:length]
				if got := slices.Collect(entries(torn + whole + torn)); !slices.Equal(got, []Entry{want}) {
					t.Errorf("after %q: got %+v", torn, got)
				}
			}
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
	newest := []Entry{sample("make-2"), sample("make-1")}
	if got := slices.Collect(book.Recent("make-")); !slices.Equal(got, newest) {
		t.Errorf("got %+v", got)
	}
	if read := len(slices.Collect(book.Recent(""))) * len(sampleLine); read > recentSize {
		t.Errorf("Recent read %d bytes", read)
	}
	report, err := book.Report(Scope{}, slices.Values([]Compaction{}))
	if kept, want := report.Total.Calls, len(full)/len(sampleLine)+2; err != nil || kept != want {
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
	want := Totals{
		Calls: 3, Shortened: 2, Cut: 2, Recovered: 1, RecoveryRate: 0.5,
		Baseline: 2600, Sent: 1350, ReadBack: 200, Saved: 1050, SavedShare: 1050.0 / 2600,
	}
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
