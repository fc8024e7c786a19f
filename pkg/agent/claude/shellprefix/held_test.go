package shellprefix

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookctl/pkg/config"
)

const mark = "\n\n... [9 characters truncated] ...\n\n"

func TestTake(t *testing.T) {
	for _, test := range []struct {
		held, shown string
		found       bool
	}{
		{"one two three", "one t", true},
		{"one two three", "one" + mark + "thr", true},
		{"a\xff\xfeb é and more", "a\ufffd\ufffdb \ufffd", true},
		{"one two three\n\n", "one two three", false},
		{"one two three", "two", false},
		{"one two three", "one" + mark + "one", false},
		{"one two three", "", false},
	} {
		paths := config.DefaultPaths(t.TempDir())
		err := os.MkdirAll(heldDir(paths), 0o700)
		if err != nil || os.WriteFile(filepath.Join(heldDir(paths), "s.1"), []byte(test.held), 0o600) != nil {
			t.Fatal("cannot hold a copy")
		}
		if whole, found := Take(paths, "s", test.shown); found != test.found || found && whole != test.held {
			t.Errorf("%q of %q: got %q, %v", test.shown, test.held, whole, found)
		}
	}
}

// However the client cuts an output, even through a character, the cut is recognised.
func FuzzIsCutFrom(f *testing.F) {
	f.Add("héad ", " mid\xffdle ", "tail\n")
	f.Fuzz(func(t *testing.T, head, middle, tail string) {
		shown := strings.ToValidUTF8(head+mark+tail, replacement)
		imitatesMark := strings.Contains(head, "truncated]")
		if head != "" && !imitatesMark && !isCutFrom(head+middle+tail, shown) {
			t.Errorf("%q, %q, %q", head, middle, tail)
		}
	})
}
