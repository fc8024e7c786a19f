package transcript

import (
	"cmp"
	"slices"
	"strings"

	"hookctl/pkg/conversation"
)

// reader folds records into a digest, in bounded memory.
type reader struct {
	conversation.Digest
	line int
	// inMain is set by the first message of a main conversation, after which
	// a subagent's records are not ours.
	inMain bool
	origin lineage

	turn turnState
	// commandLine is that of a slash command, which is a request only if the agent takes it up.
	commandLine int
	saidSize    int
	queue       messageQueue
	calls       map[string]block
	tasks       taskList
}

func newReader() *reader { return &reader{calls: map[string]block{}} }

func (r *reader) read(line int, rec *record) role {
	message := rec.isMessage() && len(rec.Message.Content) > 0
	switch {
	case rec.Sidechain && r.inMain:
		return noise
	case message && !rec.Sidechain && r.Subagent:
		*r = *newReader() // Older clients warm a subagent up in the main file.
		fallthrough
	case message:
		r.inMain, r.Subagent = !rec.Sidechain, rec.Sidechain
		r.Folder, r.Branch = cmp.Or(r.Folder, rec.Cwd), cmp.Or(rec.Branch, r.Branch)
	}
	r.line = line
	if rec.PermissionMode != "" {
		r.PlanMode = rec.PermissionMode == "plan"
	}
	switch {
	case message && rec.Type == "user":
		return r.user(rec)
	case message:
		return r.assistant(rec)
	}
	return r.bookkeeping(rec)
}

// bookkeeping takes a record that is no message.
func (r *reader) bookkeeping(rec *record) role {
	switch {
	case rec.Type == "attachment":
		return r.attachment(rec)
	case rec.Type == "permission-mode":
	case rec.Type == "queue-operation":
		r.queued(rec.Operation, textOf(rec.Content))
	case rec.Data.Type == "mcp_progress":
		if call, ok := r.calls[rec.CallID]; ok {
			call.ran = true
			r.calls[rec.CallID] = call
		}
	case rec.Subtype == "local_command":
		if command, ok := slashCommand(textOf(rec.Content)); ok {
			r.localCommand(command)
		}
	case rec.isCompaction():
		if !r.inMain && !r.Subagent {
			r.origin.boundary = strings.Clone(rec.UUID)
		}
		return turn
	default:
		return noise
	}
	return aside
}

func (r *reader) user(rec *record) role {
	blocks := rec.Message.Content
	if rec.Summary {
		r.origin.readOpening(joinText(blocks))
		r.InViewFrom = r.line
		return turn
	}
	if slices.ContainsFunc(blocks, func(b block) bool { return b.Type == "tool_result" }) {
		r.results(rec, blocks)
		return turn
	}
	text := joinText(blocks)
	if strings.HasPrefix(text, ourNotice) {
		r.origin.readOpening(text)
	}
	u := conversation.Utterance{Text: Typed(text), Images: countImages(blocks)}
	command, isCommand := slashCommand(u.Text)
	// All of a subagent's prompts come from a program, and are its requests all the same.
	generated := rec.Source == "system" || rec.Origin.machine() && !r.Subagent
	switch {
	case strings.HasPrefix(text, interruption):
		r.interrupt()
	case rec.Meta:
		r.notified(text)
		return aside
	case strings.HasPrefix(u.Text, handover) && !r.Subagent:
		r.handedOver(u, rec)
		return request
	case generated, u.Text == "" && u.Images == 0:
		r.notified(text)
	case command != "" && strings.HasPrefix(u.Text, "<command-message>"):
		r.ask(conversation.Utterance{Manner: conversation.Command, Text: command})
		return request
	case isCommand:
		r.localCommand(command)
	default:
		r.ask(u)
		return request
	}
	return turn
}

func countImages(blocks []block) (count int) {
	for _, b := range blocks {
		if b.Type == "image" {
			count++
		}
	}
	return count
}

func (r *reader) attachment(rec *record) role {
	switch a := rec.Attachment; a.Type {
	case "queued_command":
		blocks := blocksOf(a.Prompt)
		text := joinText(blocks)
		r.withdrawQueued(Typed(text))
		if a.isTyped() {
			r.add(conversation.Utterance{Manner: conversation.MidTurn, Text: Typed(text), Images: countImages(blocks)})
		}
		r.notified(text)
	case "task_reminder":
		var snapshot []listItem
		decode(a.Content, &snapshot)
		r.tasks.refresh(snapshot)
	case "plan_mode", "plan_mode_exit":
		r.PlanMode = a.Type == "plan_mode"
	default:
		return noise
	}
	return aside
}

func (r *reader) finish() *conversation.Digest {
	r.endTurn()
	r.Tasks, r.TasksLine = r.tasks.open(), r.tasks.line
	return &r.Digest
}

// appendLast appends, and keeps the last items up to a limit.
func appendLast[T any](items []T, item T, limit int) []T {
	return append(items[max(0, len(items)+1-limit):], item)
}
