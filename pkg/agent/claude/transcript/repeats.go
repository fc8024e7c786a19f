package transcript

import "hash/maphash"

// repeats recognises the messages that a compaction by a mod kept, which the client writes again under new ids.
//
// Claude Code 2.1.358 marks them. For a client that does not, each message in view before the compaction
// may come once more, so a prompt that the user really types again is still new.
type repeats struct {
	seed maphash.Seed
	// inView counts messages by fingerprint, and expected is what it held at the compaction.
	// Outside the run of repeated messages, expected is nil.
	inView, expected map[uint64]int32
	marked           bool
}

func newRepeats() *repeats { return &repeats{seed: maphash.MakeSeed(), inView: map[uint64]int32{}} }

// has reports whether the record repeats an earlier one. It is to be asked of each record in order.
func (r *repeats) has(rec *record) bool {
	switch {
	case rec.isCompaction() && len(r.inView) > 0:
		// A fork opens with a compaction, and there the kept messages are the only ones.
		r.expected, r.inView, r.marked = r.inView, map[uint64]int32{}, false
		return false
	case !rec.isMessage() || len(rec.Message.Content) == 0:
		return r.expected != nil && rec.CopyOf != ""
	}
	key, isText := r.fingerprint(rec)
	r.inView[key]++
	switch {
	case r.expected == nil:
		return false
	case rec.CopyOf != "", rec.RowSource == "hook":
		r.marked = true
		return true
	case !r.marked && !rec.Summary && r.expected[key] > 0:
		r.expected[key]--
		return true
	case rec.Message.Model == syntheticModel:
		return true
	}
	// A mod may word the agent's side anew, and the client puts notes of its own among the messages.
	if isReworded := isText && (rec.Type == "assistant" || rec.Meta); !isReworded {
		r.expected = nil
	}
	return false
}

// fingerprint goes by a call's id or the start of a text, since a kept message may have been shortened.
func (r *repeats) fingerprint(rec *record) (key uint64, isText bool) {
	const start = 64
	blocks := rec.Message.Content
	last := blocks[len(blocks)-1]
	for _, b := range blocks {
		if b.ID != "" || b.CallID != "" {
			last = b
		}
	}
	type identity struct{ side, call, result, text string }
	message := identity{rec.Type, last.ID, last.CallID, last.Text[:min(len(last.Text), start)]}
	return maphash.Comparable(r.seed, message), last.ID == "" && last.CallID == ""
}
