package gemini

import "testing"

// Whatever a command prints, the client's wrapper is parted from it without loss.
func FuzzSplit(f *testing.F) {
	f.Add(opening + "out\nExit Code: 2\nProcess Group PGID: 7" + closing)
	f.Fuzz(func(t *testing.T, text string) {
		if printed, trailer, _, ok := split(text); ok && opening+printed+trailer != text {
			t.Errorf("split into %q and %q", printed, trailer)
		}
	})
}
