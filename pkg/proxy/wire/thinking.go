package wire

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"

	json "github.com/goccy/go-json"
)

// A thinking block is valid only at the back end that produced it. Those of a
// routed back end get "hookctl1:NAME:" in front of their signature, and the
// client hands that back with them. So we know a block's origin without storing
// anything, also after a restart, a fork or a compaction. Blocks of the default
// back end carry no mark.
const markPrefix = "hookctl1:"

func mark(backend string) string { return markPrefix + backend + ":" }

func (b *Block) isThinking() bool { return b.Type == "thinking" || b.Type == "redacted_thinking" }

// KeepThinkingOf removes the thinking blocks of all other back ends, and the
// marks from this one's. The default back end is "".
func (r *Request) KeepThinkingOf(backend string) (edits []Edit, removed int) {
	own := []byte(`"` + mark(backend))
	for _, message := range r.Messages {
		kept := false
		for i := range message.Blocks {
			block := &message.Blocks[i]
			signature := block.signature.in(r.body)
			switch {
			case !block.isThinking(), backend == "" && !bytes.HasPrefix(signature, []byte(`"`+markPrefix)):
				kept = true
			case bytes.HasPrefix(signature, own):
				kept = true
				afterQuote := block.signature.start + 1
				edits = append(edits, Edit{at: span{afterQuote, afterQuote + len(own) - 1}})
			default:
				removed++
				edits = append(edits, removal(message.Blocks, i, kept))
			}
		}
	}
	return edits, removed
}

// removal takes out a block with one of its commas.
func removal(blocks []Block, i int, afterKept bool) Edit {
	switch whole := blocks[i].whole; {
	case afterKept:
		return Edit{at: span{blocks[i-1].whole.end, whole.end}}
	case i+1 < len(blocks):
		return Edit{at: span{whole.start, blocks[i+1].whole.start}}
	default: // The API refuses a message without content.
		return Edit{whole, []byte(`{"type":"text","text":"(no content)"}`)}
	}
}

// MarkMessage marks the thinking blocks of a reply that is not a stream.
func MarkMessage(body []byte, backend string) []byte {
	p := newParser(body)
	message := p.message()
	if p.err != nil {
		return body
	}
	var edits []Edit
	for _, block := range message.Blocks {
		if block.isThinking() {
			edits = append(edits, markBlock(body, block, backend))
		}
	}
	return slices.Concat(apply(body, edits)...)
}

func markBlock(body []byte, block Block, backend string) Edit {
	signature := quote(mark(backend) + unquote(block.signature.in(body)))
	if block.signature == (span{}) { // Local servers do not sign.
		return Edit{span{block.whole.end - 1, block.whole.end}, fmt.Appendf(nil, `,"signature":%s}`, signature)}
	}
	return Edit{block.signature, signature}
}

// MarkStream marks the thinking blocks of an event stream. Each event is
// passed on as soon as it is whole.
func MarkStream(stream io.Reader, backend string) io.Reader {
	return &marker{source: bufio.NewReader(stream), backend: backend, signatures: map[int]string{}}
}

type marker struct {
	source     *bufio.Reader
	backend    string
	signatures map[int]string // of the open thinking blocks, by index
	ready      []byte
	err        error
}

func (m *marker) Read(p []byte) (int, error) {
	for len(m.ready) == 0 {
		if m.err != nil {
			return 0, m.err
		}
		m.ready = m.rewrite(m.nextEvent())
	}
	n := copy(p, m.ready)
	m.ready = m.ready[n:]
	return n, nil
}

func (m *marker) nextEvent() (event []byte) {
	for len(event) < MaxReply {
		line, err := m.source.ReadSlice('\n')
		event = append(event, line...)
		if err != nil && err != bufio.ErrBufferFull { //nolint:errorlint // ReadSlice returns it bare.
			m.err = err
		}
		whole := bytes.HasSuffix(event, []byte("\n\n")) || bytes.HasSuffix(event, []byte("\n\r\n"))
		if m.err != nil || whole {
			break
		}
	}
	return event
}

// rewrite holds a block's signature back until the block ends, because some
// servers send it in pieces and some send none.
func (m *marker) rewrite(event []byte) []byte {
	_, data, _ := bytes.Cut(event, []byte("data:"))
	data, _, _ = bytes.Cut(data, []byte("\n"))
	var e struct {
		Type  string
		Index int
		Block struct {
			Type, Signature string
			Data            json.RawMessage
		} `json:"content_block"`
		Delta struct{ Type, Signature string }
	}
	if json.Unmarshal(data, &e) != nil {
		return event
	}
	signature, thinking := m.signatures[e.Index]
	switch {
	case e.Block.Type == "thinking":
		m.signatures[e.Index] = e.Block.Signature
	case e.Block.Type == "redacted_thinking" && len(e.Block.Data) > 0:
		return bytes.Replace(event, e.Block.Data, quote(mark(m.backend)+unquote(e.Block.Data)), 1)
	case thinking && e.Delta.Type == "signature_delta":
		m.signatures[e.Index] += e.Delta.Signature
		return nil
	case thinking && e.Type == "content_block_stop":
		delete(m.signatures, e.Index)
		const signed = "event: content_block_delta\n" +
			`data: {"type":"content_block_delta","index":%d,"delta":{"type":"signature_delta","signature":%s}}` +
			"\n\n%s"
		return fmt.Appendf(nil, signed, e.Index, quote(mark(m.backend)+signature), event)
	}
	return event
}
