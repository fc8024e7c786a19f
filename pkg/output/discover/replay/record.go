package replay

import (
	"time"

	"hookctl/pkg/conversation"
)

// How long the cache keeps a request.
const (
	shortLifetime = 5 * time.Minute
	longLifetime  = time.Hour
)

// record is what the transcript has told so far. All sizes are in tokens.
type record struct {
	// fixed is the start of every request, which no compaction touches: the system prompt and the tools.
	fixed int
	// context is the size of the latest request. Since then the agent has written
	// output, and newBytes of text have come on the user's side.
	context, output, newBytes int
	density                   density
	// lastRequest and lastMessage are their times.
	lastRequest, lastMessage time.Time
	// replySteps counts the messages from the start of the latest reply on.
	replySteps int
	// lifetime is that of the cache. It is zero until something is cached.
	lifetime time.Duration
	// compacted is set from a compaction until the next request.
	compacted bool
	// limit is the size at which the client has compacted by itself, or zero.
	limit int
	// summary is the size of the client's latest summary, and afterSummary that of the request which followed.
	summary, afterSummary int
}

// added is what has been said since the latest request.
func (r *record) added() int { return r.output + r.density.tokensIn(r.newBytes) }

// learn takes in what a request tells about the conversation, before any world answers it.
func (r *record) learn(billed conversation.Usage) {
	size := contextOf(billed)
	if r.context == 0 {
		r.fixed = max(0, size-r.added())
	} else if !r.compacted {
		r.density.measure(r.newBytes, size-r.context-r.output)
	}
	r.fixed = min(r.fixed, size)
	if r.compacted {
		r.afterSummary = size
	}
	if size > r.limit+r.limit/10 { // The person has moved to a larger window.
		r.limit = 0
	}
	switch {
	case billed.LongCacheWrite > 0:
		r.lifetime = longLifetime
	case billed.CacheWrite > 0:
		r.lifetime = shortLifetime
	}
}

// cacheLeft is how much longer the latest request stays in the cache.
func (r *record) cacheLeft(now time.Time) time.Duration {
	return max(0, r.lifetime-max(0, now.Sub(r.lastRequest)))
}

func (r *record) warm(now time.Time) bool { return r.cacheLeft(now) > 0 }

// written bills tokens that are new to the cache, as this conversation's are billed.
func (r *record) written(usage conversation.Usage, count int) conversation.Usage {
	switch r.lifetime {
	case longLifetime:
		usage.LongCacheWrite += count
	case shortLifetime:
		usage.CacheWrite += count
	default:
		usage.Input += count
	}
	return usage
}

// scaled is a size after the part of it that is not fixed has been multiplied by part/whole.
func (r *record) scaled(size, part, whole int) int {
	if whole <= 0 || size <= r.fixed {
		return size
	}
	return r.fixed + int(int64(size-r.fixed)*int64(part)/int64(whole))
}
