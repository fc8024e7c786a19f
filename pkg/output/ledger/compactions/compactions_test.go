package compactions

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"hookctl/pkg/output/ledger"
)

func TestCompactionsComeBackBesideTornLines(t *testing.T) {
	book := ledger.In(t.TempDir())
	record := ledger.Compaction{
		Time: time.Unix(1_800_000_000, 0).UTC(), Origin: ledger.Origin{Project: "/src/" + opening, Session: "s-1"},
		Trigger: "auto", Early: true, Before: 150_000, After: 30_000, Took: time.Millisecond, Fallback: "why",
	}
	if err := Append(book, record); err != nil {
		t.Fatal(err)
	}
	line, _ := book.CompactionLog().Read()
	for length := range len(line) - 2 {
		torn := line[:length]
		if got := slices.Collect(parse(torn + line + torn)); !slices.Equal(got, []ledger.Compaction{record}) {
			t.Errorf("after %q: got %+v", torn, got)
		}
	}
	err := book.Reset()
	if left, _ := Read(book); err != nil || len(slices.Collect(left)) > 0 {
		t.Errorf("a reset left a record: %v", err)
	}
}

func FuzzRecord(f *testing.F) {
	f.Add(opening + `"fallback":"\u001b[2J","time":"2027-01-01T00:00:00Z"}`)
	f.Fuzz(func(t *testing.T, text string) {
		for record := range parse(text) {
			if strings.ContainsFunc(record.Fallback+record.Trigger+record.Project+record.Session, unicode.IsControl) {
				t.Errorf("got %+v", record)
			}
		}
	})
}
