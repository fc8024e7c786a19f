package gemini

import "testing"

// Whatever a command prints, the client's wrapper is parted from it without loss.
func FuzzSplit(f *testing.F) {
	f.Add(geminiOpening + "out\nExit Code: 2\nProcess Group PGID: 7" + geminiClosing)
	f.Fuzz(func(t *testing.T, text string) {
		if printed, trailer, _, ok := splitGemini(text); ok && geminiOpening+printed+trailer != text {
			t.Errorf("split into %q and %q", printed, trailer)
		}
	})
}
