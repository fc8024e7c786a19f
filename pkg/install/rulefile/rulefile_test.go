package rulefile

import (
	"strings"
	"testing"
)

func FuzzFindBlock(f *testing.F) {
	f.Add("\ufeff" + begin + "\r\nrule\r\n" + end + "\r\nmine")
	f.Fuzz(func(t *testing.T, text string) {
		start, stop, err := File{}.findBlock(text)
		if err == nil && start >= 0 && (!strings.HasPrefix(text[start:stop], begin) || !strings.HasSuffix(text[start:stop], end)) {
			t.Errorf("the block is %q", text[start:stop])
		}
	})
}
