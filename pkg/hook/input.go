package hook

import (
	"bytes"
	"fmt"
	"io"
)

const (
	// MaxEventSize is the size past which an event is passed over. The largest
	// events are those of a compaction, which carry a whole conversation.
	MaxEventSize = 256 << 20
	// usualEventSize holds the event of any tool call under the client's default limits.
	usualEventSize = 64 << 10
)

// readEvent reads stdin to its end, without a byte order mark. It calls onLarge
// once the event has proved larger than usual.
func readEvent(stdin io.Reader, onLarge func()) ([]byte, error) {
	event := bytes.NewBuffer(make([]byte, 0, usualEventSize+bytes.MinRead))
	size, err := event.ReadFrom(io.LimitReader(stdin, usualEventSize))
	if size == usualEventSize {
		onLarge()
		// A pipe does not tell its length, and a buffer that grows is copied each time.
		event = bytes.NewBuffer(append(reserve(MaxEventSize+1+bytes.MinRead), event.Bytes()...))
		_, err = event.ReadFrom(io.LimitReader(stdin, MaxEventSize+1-size))
	}
	if event.Len() > MaxEventSize {
		_, _ = io.Copy(io.Discard, stdin)
		return nil, fmt.Errorf("passed over an event of more than %d bytes", MaxEventSize)
	}
	return bytes.TrimPrefix(event.Bytes(), []byte("\ufeff")), err
}
