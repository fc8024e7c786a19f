package compact

import "time"

// LargeContext is the size in tokens past which an idle conversation is compacted.
const LargeContext = 100_000

// Schedule says when to compact before the client would.
type Schedule struct {
	// AfterIdle is how long a large conversation must rest; 0 means never.
	AfterIdle time.Duration
	// AtTokens is the size past which any turn's end will do; 0 means none.
	AtTokens int
}

// Pause is a conversation between two turns.
type Pause struct {
	// Tokens is the size of the last request.
	Tokens int
	Idle   time.Duration
	// CacheLeft is how much longer the prompt cache stays warm.
	CacheLeft time.Duration
}

// Wait tells how much longer the pause must last for a compaction to be due, if
// one ever is. Once the cache is cold the next request pays for the whole
// conversation anyway, so making it shorter then costs nothing.
func (s Schedule) Wait(p Pause) (wait time.Duration, ever bool) {
	switch {
	case s.IsPastSize(p.Tokens):
		return 0, true
	case s.AfterIdle == 0 || p.Tokens <= LargeContext:
		return 0, false
	}
	return max(0, s.AfterIdle-p.Idle, p.CacheLeft), true
}

// IsPastSize reports a request so large that the end of any turn will do.
func (s Schedule) IsPastSize(tokens int) bool { return s.AtTokens > 0 && tokens > s.AtTokens }

// WorthIt reports whether a compaction that nobody asked for saves about a quarter of
// a request of the given billed size, much of which may be tools and instructions. Billed
// tokens run at about twice our estimate, so the estimated saving is held against an eighth.
func (r Result) WorthIt(requestTokens int) bool { return r.Before-r.After >= requestTokens/8 }
