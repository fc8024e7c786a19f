package filter

import "hookctl/internal/strs"

// clearlySmaller tells whether a saving is worth a text that the agent did not expect.
func clearlySmaller(after, before int) bool { return before-after >= max(12, min(before/25, 30)) }

// isMuchSmaller spares the counting of tokens where bytes settle the matter.
func isMuchSmaller(result Result, output string) bool {
	const least = 4 << 10
	return result.Changed && len(output)-len(result.Text) >= max(least, len(output)/4)
}

// clientNotes is room for what the client adds, such as the exit code.
const clientNotes = 40

func (w Window) fitsWithNotes(text string) bool {
	return w.Limit <= 0 || Window{Limit: max(1, w.Limit-clientNotes)}.fits(text)
}

// showsAllItCan reports whether the client fills its whole window from the two
// ends of the output, as Claude Code does for a failed command of moderate length.
func (w Window) showsAllItCan(output string) bool {
	return w.Preview >= w.Limit && len(output) <= 3*w.Limit
}

// fits reports whether the client shows the text whole.
func (w Window) fits(text string) bool {
	const bytesPerUnit = 3 // at most
	if w.Limit <= 0 || len(text) <= w.Limit {
		return true
	}
	return len(text) <= bytesPerUnit*w.Limit && strs.Units(text) <= w.Limit
}
