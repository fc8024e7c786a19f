// Package compaction answers the mod when Claude Code is about to compact a
// conversation. Whenever in doubt it leaves the work to the client's own summary.
package compaction

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"

	"hookctl/internal/pages"
	"hookctl/internal/strs"
	"hookctl/pkg/agent/claude/protocol"
	"hookctl/pkg/compact"
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
	"hookctl/pkg/hook/structs"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/ledger/compactions"
	"hookctl/pkg/output/recovery"
)

// event is the mod's ModCompact, which carries the conversation.
type event struct {
	protocol.Event
	Trigger      string        `json:"trigger"`
	Instructions string        `json:"instructions"`
	Rows         []row         `json:"rows"`
	Request      []sentMessage `json:"request"`
	// Early marks a compaction that the mod started, which must never become a
	// summary. A Rehearsal only asks whether it would be worth starting.
	Early     bool `json:"early"`
	Rehearsal bool `json:"rehearsal"`
	// Tokens is the size of the context by the client's count, in a Rehearsal.
	Tokens int `json:"tokens"`
}

// The reasons to fall back that are not the compaction's own.
var (
	errInstructions = errors.New("/compact was given instructions")
	errNoTranscript = errors.New("the conversation is not saved, so the model could not read moved text")
	errSaving       = errors.New("the moved text could not be saved")
	errLongReply    = errors.New("the result is more than the client takes from a program")
	errLittleGain   = errors.New("it would save little")
)

const (
	// mostReplyBytes is where the client cuts a program's output.
	mostReplyBytes = 4 << 20
	largeEvent     = 100 << 10
	spareMemory    = 40 << 20
	// heapPerByte is about what a compaction allocates for each byte of its event.
	heapPerByte = 7
)

// Handle answers the mod's events, and passes any other on to the classic hook.
func Handle(classic hook.Handler) hook.Handler {
	return func(call hook.Call) ([]byte, error) {
		started := time.Now()
		// Most events are pauses, and the search spares a compaction a second reading.
		if strs.NeedleOf(`ModPause"`).InBytes(call.Input) {
			if shared, fields, _ := protocol.Read(call); shared.Is("ModPause") {
				return answerPause(call.Paths, &event{Event: shared}, pauseIn(fields))
			}
		}
		if len(call.Input) > largeEvent {
			// The process ends in milliseconds, so collecting garbage before memory runs short only costs time.
			debug.SetGCPercent(-1)
			debug.SetMemoryLimit(spareMemory + 4*int64(len(call.Input)))
			pages.PrepareHeap(min(heapPerByte*len(call.Input), spareMemory))
		}
		var e event
		if err := structs.Decode(call, &e); err != nil {
			return nil, err
		}
		if !e.Is("ModCompact") {
			e.store().TakeKept(e.AgentID) // The client is writing a summary after all.
			return classic(call)
		}
		conf, err := call.Paths.Load()
		switch {
		case !conf.Compact.On(e.Cwd):
			return nil, err
		case e.Trigger == "precompute":
			return structs.Encode(reply{Skip: "hookctl needs no head start"})
		}
		return e.compact(call.Paths, conf.Compact, started)
	}
}

// Options are those of a compaction of the conversation at transcriptPath.
func Options(paths config.Paths, conf config.Compact, transcriptPath, project string) compact.Options {
	folder := filepath.ToSlash(paths.Tilde(recovery.ForConversation(transcriptPath).Dir))
	return compact.Options{
		KeepTokens: conf.Budget(), Folder: folder, Project: project, Client: Client{}, Name: recovery.MovedName,
	}
}

func (e *event) compact(paths config.Paths, conf config.Compact, started time.Time) ([]byte, error) {
	result, err := e.shorten(Options(paths, conf, e.TranscriptPath, e.Cwd))
	if e.Rehearsal {
		return structs.Encode(advice{Go: err == nil})
	}
	var answer []byte
	if err == nil {
		answer, err = e.deliver(result, started)
	}
	entry := ledger.Compaction{
		Time: started, Origin: ledger.Origin{Project: e.Cwd, Session: e.SessionID}, Trigger: e.Trigger, Early: e.Early,
		Before: result.Before, After: result.After, Took: time.Since(started),
	}
	if err != nil {
		entry.After = 0
		entry.Fallback, _, _ = strings.Cut(err.Error(), ": ")
		answer, _ = structs.Encode(e.fallback(entry.Fallback))
	}
	// A ledger that cannot be written is no reason to pay for a summary.
	_ = compactions.Append(ledger.In(paths.State), entry)
	if errors.Is(err, errSaving) {
		return answer, err
	}
	return answer, nil
}

func (e *event) shorten(options compact.Options) (compact.Result, error) {
	switch {
	case strings.TrimSpace(e.Instructions) != "" && !e.Early:
		return compact.Result{}, errInstructions
	case !filepath.IsAbs(e.TranscriptPath):
		return compact.Result{}, errNoTranscript
	}
	messages, err := join(e.Rows, e.Request)
	if err != nil {
		return compact.Result{}, err
	}
	result, err := compact.Run(messages, options)
	if err == nil && e.Rehearsal && !result.WorthIt(e.Tokens) {
		err = errLittleGain
	}
	return result, err
}

// deliver saves what leaves, and only then spells the reply that replaces it.
func (e *event) deliver(result compact.Result, started time.Time) ([]byte, error) {
	if err := e.save(result.Files); err != nil {
		return nil, fmt.Errorf("%w: %w", errSaving, err)
	}
	rows := replyRows(result.Messages)
	answer, err := structs.Encode(reply{Rows: rows, Notice: e.notice(result, time.Since(started))})
	if len(answer) > mostReplyBytes {
		return nil, errLongReply
	}
	return answer, err
}

func (e *event) notice(result compact.Result, took time.Duration) string {
	sizes := fmt.Sprintf("%s → %s tokens in %d ms, with no summary",
		strs.Thousands(result.Before), strs.Thousands(result.After), max(1, took.Milliseconds()))
	switch {
	case e.AgentID != "":
		return "compacted a subagent's conversation, " + sizes
	case !e.Early:
		return "compacted " + sizes
	case e.Instructions == whenLarge:
		return "compacted " + sizes + ". Turn off: hookctl config set compact.at_tokens 0"
	}
	return "compacted " + sizes + ". Turn off: hookctl config set compact.after_idle 0"
}

func (e *event) fallback(reason string) reply {
	switch {
	case e.Early:
		return reply{Skip: "hookctl left the conversation as it is: " + reason}
	case e.Instructions != "":
		return reply{} // The person asked for a summary.
	}
	return reply{Notice: "Claude Code writes its own summary, since " + reason}
}
