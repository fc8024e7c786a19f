package rig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"sync/atomic"
)

// Step is one reply of the model. Its blocks come in this order, each only if it is set:
// thinking, text, the call of Tool, and the further Calls.
type Step struct {
	Thinking string
	// Unsigned leaves out the thinking's signature, as local servers do.
	Unsigned bool
	Text     string
	Tool     string
	Input    any
	// Calls are steps whose tools are called in parallel.
	Calls []Step
	// Usage is what the reply says it cost. The default is 100 tokens in and 5 out.
	Usage Usage
	// Full reports a full context, which makes the client compact.
	Full bool
	// Decide, if set, chooses the step once the request is known.
	Decide func(Request) Step
}

// Usage counts tokens as the Messages API does.
type Usage struct {
	Input      int `json:"input_tokens"`
	Output     int `json:"output_tokens"`
	CacheRead  int `json:"cache_read_input_tokens,omitzero"`
	CacheWrite int `json:"cache_creation_input_tokens,omitzero"`
	// Lifetimes splits CacheWrite by how long the cache keeps the tokens.
	Lifetimes Lifetimes `json:"cache_creation,omitzero"`
}

// Lifetimes counts the tokens written to each kind of cache.
type Lifetimes struct {
	FiveMinutes int `json:"ephemeral_5m_input_tokens"`
	OneHour     int `json:"ephemeral_1h_input_tokens"`
}

// Signature signs every thinking block of the scripted model.
const Signature = "c2lnbmF0dXJl"

const fullContextTokens = 990_000

// Fields are a JSON object that a test spells out, such as the input of a tool call.
type Fields map[string]any

// Bash is a step that runs a command.
func Bash(command string) Step { return Step{Tool: "Bash", Input: Fields{"command": command}} }

// Read is a step that reads a whole file.
func Read(path string) Step { return Step{Tool: "Read", Input: Fields{"file_path": path}} }

// Parallel is a step that makes the calls of several steps in one reply.
func Parallel(calls ...Step) Step { return Step{Calls: calls} }

// streamedBlock is a block as a stream spells it: empty at first, then filled by deltas.
type streamedBlock struct {
	start  Fields
	deltas []Fields
}

// lastID numbers messages and calls across all models, so that ids never collide.
var lastID atomic.Int64

func newID(prefix string) string { return fmt.Sprintf("%s_%04d", prefix, lastID.Add(1)) }

func (s Step) calls() []Step {
	if s.Tool == "" {
		return s.Calls
	}
	return append([]Step{s}, s.Calls...)
}

func (s Step) blocks() (blocks []streamedBlock) {
	if s.Thinking != "" {
		deltas := []Fields{{"type": "thinking_delta", "thinking": s.Thinking}}
		if !s.Unsigned {
			deltas = append(deltas, Fields{"type": "signature_delta", "signature": Signature})
		}
		blocks = append(blocks, streamedBlock{Fields{"type": "thinking", "thinking": ""}, deltas})
	}
	if s.Text != "" {
		deltas := []Fields{{"type": "text_delta", "text": s.Text}}
		blocks = append(blocks, streamedBlock{Fields{"type": "text", "text": ""}, deltas})
	}
	for _, call := range s.calls() {
		input, _ := json.Marshal(call.Input) // Tests give it plain values.
		start := Fields{"type": "tool_use", "id": newID("toolu"), "name": call.Tool, "input": Fields{}}
		deltas := []Fields{{"type": "input_json_delta", "partial_json": string(input)}}
		blocks = append(blocks, streamedBlock{start, deltas})
	}
	return blocks
}

func (s Step) usage() Usage {
	usage := s.Usage
	usage.Input, usage.Output = cmp.Or(usage.Input, 100), cmp.Or(usage.Output, 5)
	if s.Full {
		usage.Input = fullContextTokens
	}
	return usage
}

// stream writes the step as server-sent events.
func (s Step) stream(w http.ResponseWriter, model string) {
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(kind string, event Fields) {
		data, _ := json.Marshal(event.With("type", kind))
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, data)
	}
	send("message_start", Fields{"message": Fields{
		"id": newID("msg"), "type": "message", "role": "assistant", "model": model,
		"content": []Fields{}, "usage": s.usage(),
	}})
	for index, block := range s.blocks() {
		send("content_block_start", Fields{"index": index, "content_block": block.start})
		for _, delta := range block.deltas {
			send("content_block_delta", Fields{"index": index, "delta": delta})
		}
		send("content_block_stop", Fields{"index": index})
	}
	stop := "end_turn"
	if len(s.calls()) > 0 {
		stop = "tool_use"
	}
	send("message_delta", Fields{"delta": Fields{"stop_reason": stop}, "usage": s.usage()})
	send("message_stop", Fields{})
}
