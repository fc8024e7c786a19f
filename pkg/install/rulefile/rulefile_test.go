package rulefile

import (
	"strings"
	"testing"
)

func FuzzFindBlock(f *testing.F) {
	f.Add("\ufeff" + begin + "\r\nrule\r\n" + end + "\r\nmine")
	f.Fuzz(func(t *testing.T, text string) {
		start, stop, err := File{}.findBlock(text)
		if err != nil || start < 0 {
			return
		}
		if block := text[start:stop]; !strings.HasPrefix(block, begin) || !strings.HasSuffix(block, end) {
			t.Errorf("the block is %q", block)
		}
	})
}
