package wire

import (
	"hash/maphash"
	"slices"
	"sync"
)

// unsettled is how many of a request's last messages may differ in the next one, as the client moves its cache
// marker on.
const unsettled = 4

// History parses the requests of many threads. Each request repeats the thread's earlier messages, so only what
// follows them is read again. The zero History is ready, and it is safe for parallel use.
type History struct {
	mu       sync.Mutex
	prefixes map[string]prefix
	blocks   int
}

// prefix is the outline of a body up to the end of one of its messages. It holds none of the messages' text.
type prefix struct {
	outline      Request
	size, blocks int
	hash         uint64
}

var seed = maphash.MakeSeed()

// Parse returns what the function Parse does.
func (h *History) Parse(thread string, body []byte) (*Request, error) {
	h.mu.Lock()
	known, found := h.prefixes[thread]
	h.mu.Unlock()

	var hash maphash.Hash
	hash.SetSeed(seed)
	hashed := min(known.size, len(body))
	hash.Write(body[:hashed])
	p := newParser(body)
	if found && hashed == known.size && hash.Sum64() == known.hash {
		p = known.resume(body)
	}
	request, err := p.parse()
	if err != nil || len(request.Messages) <= unsettled {
		return request, err
	}
	next := request.prefix(len(request.Messages) - unsettled)
	if next.size < hashed {
		hash.Reset()
		hashed = 0
	}
	hash.Write(body[hashed:next.size])
	next.hash = hash.Sum64()
	h.remember(thread, next)
	return request, nil
}

// remember forgets all other threads once they hold as many blocks as the largest request may.
func (h *History) remember(thread string, next prefix) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.blocks += next.blocks - h.prefixes[thread].blocks
	if h.prefixes == nil || h.blocks > MaxBlocks {
		h.prefixes, h.blocks = map[string]prefix{}, next.blocks
	}
	h.prefixes[thread] = next
}

// prefix outlines the request as far as its first messages.
func (r *Request) prefix(messages int) prefix {
	end := r.Messages[messages-1].end
	outline := Request{Messages: slices.Clip(r.Messages[:messages])}
	blocks := messages
	for _, message := range outline.Messages {
		blocks += len(message.Blocks)
	}
	for _, field := range r.fields {
		if field.whole.start < end {
			outline.fields = append(outline.fields, field)
		}
	}
	return prefix{outline: outline, size: end, blocks: blocks + len(outline.fields)}
}

// resume prepares to parse a body that starts with the prefix.
func (known prefix) resume(body []byte) *parser {
	p := &parser{walker: walkerInArray(body, known.size), request: known.outline, blocks: known.blocks}
	p.request.body, p.request.fields = body, slices.Clone(known.outline.fields)
	return p
}
