package discover

import (
	"path/filepath"
	"slices"

	"hookctl/internal/private"
	"hookctl/pkg/agent/claude"
	"hookctl/pkg/agent/claude/compaction"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/compact"
	"hookctl/pkg/config"
	"hookctl/pkg/conversation"
	"hookctl/pkg/filter"
	"hookctl/pkg/output"
	"hookctl/pkg/output/discover/replay"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/recovery"
)

// player takes one conversation through the filter and the replay, under its project's config.
type player struct {
	*Replay
	project      string
	conf         config.Config
	store        recovery.Store
	conversation *replay.Conversation
	// calls holds each call until its result comes, and after that only its id.
	calls map[string]*conversation.Block
}

func (r *Replay) newPlayer(project string) *player {
	p := &player{Replay: r, project: project, calls: map[string]*conversation.Block{}}
	// A mistake in a project's own file switches its filter off, as it would for the hook.
	p.conf, _ = output.Config(r.Paths, project)
	// Nothing is saved, but footers and markers must have the length that they have in a conversation.
	const anyTranscript = "00000000-0000-0000-0000-000000000000.jsonl"
	path := filepath.Join(transcript.Folder(r.Paths.Claude.Dir, project), anyTranscript)
	p.store = recovery.ForConversation(path)
	var ours replay.Compactor
	if conf := p.conf.Compact; conf.On(project) {
		ours = compactor{compaction.Options(r.Paths, conf, path, project), compaction.Schedule(conf)}
	}
	p.conversation = replay.New(ours)
	return p
}

// compactor decides and compacts as precompact does.
type compactor struct {
	options  compact.Options
	schedule compact.Schedule
}

func (c compactor) Compact(view []conversation.Message) (compact.Result, bool) {
	result, err := compact.Run(view, c.options)
	return result, err == nil
}

func (c compactor) CompactEarly(view []conversation.Message, pause compact.Pause) (compact.Result, bool) {
	if wait, ever := c.schedule.Wait(pause); !ever || wait > 0 {
		return compact.Result{}, false
	}
	result, ok := c.Compact(view)
	return result, ok && result.WorthIt(pause.Tokens)
}

// play returns what a step costs. A step that another transcript has paid for still moves the conversation on.
func (p *player) play(step transcript.Step) replay.Bills {
	isFirstCopy := p.claim(step)
	filtered := step.Message
	for i := range step.Blocks {
		block := &step.Blocks[i]
		call, known := p.calls[block.CallID]
		if block.Kind == conversation.Call && !known {
			p.calls[block.CallID] = block
		}
		if block.Kind != conversation.Result || call == nil {
			continue
		}
		p.calls[block.CallID] = nil
		job, ours := claude.JobOf(call.Tool, call.Input, block.Text, block.Failed)
		if !ours || step.Unfinished {
			continue
		}
		entry, text := p.filter(job, step.SavedAt)
		if isFirstCopy {
			p.count(job.Command, entry)
		}
		if entry.Kind != ledger.Left {
			filtered.Blocks = slices.Clone(filtered.Blocks)
			// The client's line with the exit code stays in front.
			filtered.Blocks[i].Text = block.Text[:max(0, len(block.Text)-len(job.Output))] + text
		}
	}
	bills := p.conversation.Play(step, filtered)
	if !isFirstCopy {
		return replay.Bills{}
	}
	return bills
}

// filter takes a job whose output is what the model read. Where that was the
// preview of a file that the client saved, the filter gets the file, as the hook does.
func (p *player) filter(job output.Job, savedAt string) (ledger.Entry, string) {
	job.Project, job.Store, job.ShowPath = p.project, p.store, p.Paths.Tilde
	read := len(job.Output)
	if savedAt == "" || job.Route == output.MCP {
		if job.Window.Limit > 0 {
			job.Window.Limit = max(job.Window.Limit, read)
		}
		return output.Estimate(p.conf, job)
	}
	p.persisted.Lock()
	defer p.persisted.Unlock()
	// If the file is gone the output is empty, and the preview stands.
	job.Output, _ = private.Read(savedAt, filter.MaxSize)
	job.Window.Limit = min(job.Window.Limit, max(job.Window.Preview, len(job.Output)-1))
	entry, text := output.Estimate(p.conf, job)
	if entry.Baseline = read; entry.Kind == ledger.Left {
		entry.Sent = read
	}
	return entry, text
}
