package runner

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hookctl/internal/seeded"
)

var tiny = limits{memory: 20, whole: 100, disk: 300}

// Whatever the chunks, with a disk or with none, the output is whole in the
// file or on stdout, but for a counted gap past the limit on disk.
func TestCaptureLosesNothingUnmarked(t *testing.T) {
	dir := t.TempDir()
	seeded.Check(t, func(t *rapid.T) {
		chunks := rapid.SliceOfN(rapid.StringMatching("[a-z\n]{1,50}"), 0, 60).Draw(t, "chunks")
		hasDisk, released := rapid.Bool().Draw(t, "has disk"), rapid.Bool().Draw(t, "released")
		var stdout strings.Builder
		c := &capture{limits: tiny, stdout: &stdout, newSpool: func(string) (file *os.File) {
			if hasDisk {
				file, _ = os.CreateTemp(dir, "")
			}
			return file
		}}
		defer c.discard()
		for _, chunk := range chunks {
			if _, err := c.Write([]byte(chunk)); err != nil || len(c.head) > 70 || len(c.tail) > 40 {
				t.Fatalf("%v, with %d and %d bytes in memory", err, len(c.head), len(c.tail))
			}
		}
		whole := strings.Join(chunks, "")
		kept := stdout.String()
		if !c.streaming {
			kept = finished(t, c, whole)
		}
		if !c.streaming && released {
			if err := c.release(); err != nil || stdout.String() != kept {
				t.Fatalf("released %q, %v", stdout.String(), err)
			}
		}
		if head, rest, gap := strings.Cut(kept, "\n... ["); gap {
			var missing int
			_, _ = fmt.Sscan(rest, &missing)
			_, tail, _ := strings.Cut(rest, "] ...\n")
			kept = head + whole[len(head):len(head)+missing] + tail
		}
		if kept != whole {
			t.Fatalf("kept %q", kept)
		}
	})
}

// finished returns what a reader of the footer would find.
func finished(t *rapid.T, c *capture, whole string) string {
	text, path, err := c.finish()
	hasBothEnds := c.partial() && text[0] == whole[0] && text[len(text)-1] == whole[len(whole)-1]
	if err != nil || text != whole && !hasBothEnds {
		t.Fatalf("the filter got %q, %v", text, err)
	}
	if path == "" {
		return text
	}
	saved, _ := os.ReadFile(path)
	return string(saved)
}
