package filter

// clearlySmaller tells whether a saving is worth a text that the agent did not expect.
func clearlySmaller(after, before int) bool { return before-after >= max(12, before/25) }

// fits reports whether the client shows the text whole.
func (w Window) fits(text string) bool {
	return w.Limit <= 0 || len(text) <= w.Limit || len(text) <= 3*w.Limit && units(text) <= w.Limit
}

// units is the length in UTF-16, in which clients count.
func units(text string) (count int) {
	for _, c := range text {
		if count++; c > 0xFFFF {
			count++
		}
	}
	return count
}
