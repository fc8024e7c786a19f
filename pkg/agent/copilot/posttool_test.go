package copilot

import "testing"

// Whatever a command prints, the client's wrapper is parted from it without loss.
func FuzzSplit(f *testing.F) {
	f.Add("out\n<shellId: 1 completed with exit code 2>")
	f.Fuzz(func(t *testing.T, text string) {
		if printed, trailer, _, ok := split(text); ok && printed+trailer != text {
			t.Errorf("split into %q and %q", printed, trailer)
		}
	})
}
