package replay

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"hookctl/pkg/compact"
	"hookctl/pkg/conversation"
)

const (
	// readCall is the output of a request that only asks for a file, and the framing of its result.
	readCall = 100
	// messageTokens is the framing of a message, and briefTokens what our hooks add after a compaction.
	messageTokens = 20
	briefTokens   = 500
	// largestRead is the most that the client's Read tool returns.
	largestRead = 25_000
	// largestView is more text than any context holds. It bounds memory where a transcript never compacts.
	largestView = 16 << 20
)

// world is a conversation as it would have gone with some of our features on.
// The agent says and does the same in each. All sizes are in tokens.
type world struct {
	*record
	stage Stage
	// unbilled is what has been spent since the caller last collected it.
	unbilled Bill

	// view is what the model has before it, and viewBytes its size.
	view      []conversation.Message
	viewBytes int
	hidden    hidden
	reads     int

	// size is that of this world's latest request.
	size int
	// change is what the next request gains or loses here and not in the record.
	change int
	// rewritten and summarised tell that earlier messages were replaced since the latest request.
	rewritten, summarised bool
}

func (w *world) copyFor(stage Stage) *world {
	other := *w
	other.stage, other.view = stage, slices.Clone(w.view)
	other.hidden.texts, other.hidden.newest = slices.Clone(w.hidden.texts), maps.Clone(w.hidden.newest)
	return &other
}

// show adds a message to what the model has before it.
func (w *world) show(message conversation.Message) {
	w.view, w.viewBytes = append(w.view, message), w.viewBytes+bytesOf(message)
	for w.viewBytes > largestView {
		w.viewBytes -= bytesOf(w.view[0])
		w.view[0], w.view = conversation.Message{}, w.view[1:]
	}
}

func (w *world) replaceView(messages ...conversation.Message) {
	w.view, w.viewBytes = nil, 0
	for _, message := range messages {
		w.show(message)
	}
}

// sizeNow is the size that a request would have at this moment.
func (w *world) sizeNow() int { return w.size + w.added() + w.change }

// request bills a recorded request as it would have been here.
func (w *world) request(billed conversation.Usage, now time.Time) {
	size := w.nextSize(contextOf(billed))
	usage := conversation.Usage{Output: billed.Output, CacheRead: min(size, w.cached(billed.CacheRead, now))}
	usage.Input = min(billed.Input, size-usage.CacheRead)
	usage.CacheWrite = min(billed.CacheWrite, size-contextOf(usage))
	w.unbilled.Add(billOf(w.written(usage, size-contextOf(usage))))
	w.size, w.change, w.rewritten, w.summarised = size, 0, false, false
}

// nextSize follows the growth of the recorded requests, given the size of the next.
func (w *world) nextSize(recorded int) int {
	switch {
	case w.summarised:
		return w.afterSummary
	case w.compacted: // The record's growth is lost in its compaction.
		return max(w.fixed, w.sizeNow())
	case recorded < w.context: // A rewind, or the client cleared old results.
		return max(w.fixed, w.scaled(w.size+w.change, recorded-w.fixed, w.context-w.fixed))
	default:
		return max(w.fixed, w.size+w.change+recorded-w.context)
	}
}

// cached is how much of the next request the cache holds here, given how much it held in the record.
func (w *world) cached(recorded int, now time.Time) int {
	switch {
	case w.summarised && w.compacted:
		return recorded
	case w.compacted && !w.rewritten && w.warm(now): // Here nothing was compacted.
		return w.size
	case w.rewritten || w.compacted || recorded <= w.fixed:
		return min(recorded, w.fixed)
	case recorded >= w.context:
		return w.size + recorded - w.context
	default:
		return w.scaled(w.size, recorded-w.fixed, w.context-w.fixed)
	}
}

// summarise has the client replace the conversation by a summary like its latest.
// Transcripts do not record the request for it, which reads the whole conversation.
func (w *world) summarise(now time.Time) {
	usage := conversation.Usage{Output: w.summary}
	if w.warm(now) {
		usage.CacheRead = min(w.size, w.sizeNow())
	}
	usage.Input = w.sizeNow() - usage.CacheRead
	w.unbilled.Add(billOf(usage))
	w.unbilled.Summaries++
	w.forget()
}

// forget follows a compaction that is none of ours. What it loses is not ours to pay for.
func (w *world) forget() {
	w.replaceView()
	w.hidden, w.rewritten, w.summarised = hidden{}, true, true
}

// adopt goes on from a compaction of ours.
func (w *world) adopt(result compact.Result, early bool) {
	for _, message := range w.view {
		for _, block := range message.Blocks {
			w.hidden.add(textOf(block))
		}
	}
	w.replaceView(result.Messages...)
	after := w.fixed + briefTokens + messageTokens*len(w.view) + w.density.tokensIn(w.viewBytes)
	w.change += after - w.sizeNow()
	w.rewritten = true
	w.unbilled.Compactions++
	if early {
		w.unbilled.Early++
	}
}

// readBack bills a request and a read for each hidden text that the agent's message draws on.
func (w *world) readBack(uses uses) {
	for _, text := range w.hidden.fetch(uses, w.view) {
		gained := readCall + min(w.density.tokensIn(len(text)), largestRead)
		usage := conversation.Usage{Output: readCall}
		if w.lifetime > 0 {
			usage.CacheRead = w.size
		}
		bill := billOf(w.written(usage, w.size+gained-usage.CacheRead))
		bill.Reads, bill.ReadCost = 1, bill.Cost
		w.unbilled.Add(bill)
		w.size += gained
		w.showRead(text)
	}
}

// showRead puts the read of a text in front of the reply that needed it.
func (w *world) showRead(text string) {
	w.reads++
	id := "read_back_" + strconv.Itoa(w.reads)
	input := []byte(`{"file_path":"` + id + `"}`)
	call := conversation.Block{Kind: conversation.Call, CallID: id, Tool: "Read", Input: input}
	result := conversation.Block{Kind: conversation.Result, CallID: id, Text: text}
	w.viewBytes += len(call.Input) + len(text)
	w.view = slices.Insert(w.view, max(0, len(w.view)-w.replySteps),
		conversation.Message{Role: conversation.Assistant, Blocks: []conversation.Block{call}},
		conversation.Message{Role: conversation.User, Blocks: []conversation.Block{result}})
}

func textOf(block conversation.Block) string {
	if block.Kind == conversation.Call {
		return string(block.Input)
	}
	return block.Text
}

func bytesOf(message conversation.Message) (size int) {
	for _, block := range message.Blocks {
		size += len(block.Text) + len(block.Input)
	}
	return size
}
