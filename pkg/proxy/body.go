package proxy

import (
	"bytes"
	"errors"
	"io"
	"net"
	"slices"
	"sync"
	"sync/atomic"
)

// body holds a request's bytes. Its memory serves a later request, because collecting
// megabytes of garbage for each one took longer than routing it.
type body struct {
	bytes.Buffer
	// unfinished counts the readers that have not reached the end.
	unfinished atomic.Int32
}

var bodies = sync.Pool{New: func() any { return new(body) }}

// readBody reads about size bytes, where a negative size is unknown.
func readBody(source io.Reader, size int64) (*body, error) {
	b := bodies.Get().(*body)
	b.Reset()
	b.Grow(int(size) + bytes.MinRead)
	_, err := b.ReadFrom(source)
	return b, err
}

// release gives the memory up for reuse, unless a transport may still read it. That is
// so when a back end has answered before it had the whole request.
func (b *body) release() {
	if b.unfinished.Load() == 0 {
		bodies.Put(b)
	}
}

// reader reads pieces that may share the body's memory.
func (b *body) reader(pieces [][]byte) io.ReadCloser {
	b.unfinished.Add(1)
	return io.NopCloser(&pieceReader{slices.Clone(pieces), sync.OnceFunc(func() { b.unfinished.Add(-1) })})
}

type pieceReader struct {
	pieces   net.Buffers
	finished func()
}

func (r *pieceReader) Read(p []byte) (int, error) {
	n, err := r.pieces.Read(p)
	if errors.Is(err, io.EOF) {
		r.finished()
	}
	return n, err
}
