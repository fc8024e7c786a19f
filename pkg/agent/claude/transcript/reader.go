package transcript

import (
	"cmp"
	"slices"
	"strings"

	"hookctl/internal/prose"
)

// reader folds records into a conversation, in bounded memory.
type reader struct {
	Conversation
	line int
	// inMain is set by the first message of a main conversation, after which
	// a subagent's records are not ours.
	inMain bool
	// command is a slash command that is a request only if the agent takes it up.
	command Utterance
	// woken is set when the agent's next turn will be on nobody's request.
	woken bool
	// mayGoOn is set when the agent's latest text has no stop reason.
	mayGoOn  bool
	fork     fork
	saidSize int
	queue    []string
	calls    map[string]block
	tasks    taskList
}

func newReader() *reader { return &reader{calls: map[string]block{}} }

func (r *reader) read(line int, rec *record) role {
	message := (rec.Type == "user" || rec.Type == "assistant") && len(rec.Message.Content) > 0
	switch {
	case rec.Sidechain && r.inMain:
		return noise
	case message && !rec.Sidechain && r.Subagent:
		*r = *newReader() // Older clients warm a subagent up in the main file.
		fallthrough
	case message:
		r.inMain, r.Subagent = !rec.Sidechain, rec.Sidechain
		r.Folder = cmp.Or(r.Folder, rec.Cwd)
	}
	r.line = line
	switch {
	case message && rec.Type == "user":
		return r.user(rec)
	case message:
		return r.assistant(rec)
	case rec.Type == "attachment":
		return r.attachment(rec)
	case rec.Type == "queue-operation":
		r.queued(rec.Operation, textOf(rec.Content))
		return aside
	case rec.Data.Type == "mcp_progress":
		if call, ok := r.calls[rec.CallID]; ok {
			call.ran = true
			r.calls[rec.CallID] = call
		}
		return aside
	case rec.Subtype == "local_command":
		if command, ok := slashCommand(textOf(rec.Content)); ok {
			r.localCommand(command)
		}
		return aside
	case rec.Subtype == "compact_boundary":
		if !r.inMain && !r.Subagent {
			r.fork.boundary = strings.Clone(rec.UUID)
		}
		return turn
	}
	return noise
}

func (r *reader) user(rec *record) role {
	if rec.Summary {
		r.fork.learnParent(joinText(rec.Message.Content))
		return turn
	}
	blocks := rec.Message.Content
	if slices.ContainsFunc(blocks, func(b block) bool { return b.Type == "tool_result" }) {
		r.results(rec, blocks)
		return turn
	}
	text := joinText(blocks)
	u := Utterance{Text: Typed(text), Images: countImages(blocks)}
	command, isCommand := slashCommand(u.Text)
	switch {
	case strings.HasPrefix(text, interruption):
		r.interrupt()
	case rec.Meta:
		r.notified(text)
		return aside
	case strings.HasPrefix(u.Text, handover) && !r.Subagent:
		r.handedOver(u)
		return request
	case rec.Origin.machine() && !r.Subagent || rec.Source == "system" || u.Text == "" && u.Images == 0:
		r.notified(text)
	case isCommand && command != "" && strings.HasPrefix(u.Text, "<command-message>"):
		r.ask(Utterance{Kind: Command, Text: command})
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

func (r *reader) assistant(rec *record) role {
	if rec.Message.Model == "<synthetic>" || rec.APIError {
		return turn // The client wrote this, and the agent has come no further.
	}
	if r.command.Text != "" {
		r.begin(r.command)
	}
	blocks := rec.Message.Content
	text := strings.TrimSpace(joinText(blocks))
	// Older clients record no stop reason: there, text ends a turn until more follows.
	ends := text != "" && rec.Message.StopReason != "tool_use" && rec.Message.StopReason != "max_tokens"
	for _, b := range blocks {
		if b.Type == "tool_use" {
			r.called(b)
			ends = false
		}
	}
	r.Reply, r.mayGoOn = cmp.Or(text, r.Reply), rec.Message.StopReason == ""
	switch {
	case ends:
		r.Progress = Answered
	case r.woken:
		r.Progress = FollowingUp
	default:
		r.Progress = Working
	}
	return turn
}

func (r *reader) attachment(rec *record) role {
	switch a := rec.Attachment; a.Type {
	case "queued_command":
		blocks := blocksOf(a.Prompt)
		text := joinText(blocks)
		r.unsay(Typed(text))
		if cmp.Or(a.Mode, "prompt") == "prompt" && !a.Meta && !a.Origin.machine() {
			r.add(Utterance{Kind: MidTurn, Text: Typed(text), Images: countImages(blocks)})
		}
		r.notified(text)
	case "task_reminder":
		var snapshot []listItem
		decode(a.Content, &snapshot)
		r.tasks.refresh(snapshot)
	default:
		return noise
	}
	return aside
}

// queued follows the queue of waiting messages. One that is removed, not
// dequeued, went to the agent in mid-turn: older clients record nothing else.
func (r *reader) queued(operation, text string) {
	const maxQueue = 100
	switch {
	case operation == "enqueue":
		r.endJobs(text)
		r.queue = appendLast(r.queue, prose.Ends(Typed(text), maxUtterance), maxQueue)
	case operation == "popAll":
		r.queue = nil
	case len(r.queue) > 0:
		// The client serves people before notifications, which are "" here.
		i := max(0, slices.IndexFunc(r.queue, func(waiting string) bool { return waiting != "" }))
		if text != "" {
			i = max(0, slices.Index(r.queue, Typed(text)))
		}
		if operation == "remove" && !strings.HasPrefix(r.queue[i], "/") {
			r.add(Utterance{Kind: MidTurn, Text: r.queue[i], unconfirmed: true})
		}
		r.queue = slices.Delete(r.queue, i, i+1)
	}
}

func (r *reader) interrupt() {
	switch {
	case r.Progress == FollowingUp:
		r.Progress = Answered
	case r.Progress == Working, r.mayGoOn && !r.woken:
		r.Progress = Interrupted
	}
	r.abandonCalls()
}

// notified takes a message that no person typed.
func (r *reader) notified(text string) {
	if strings.Contains(text, notification) {
		r.endJobs(text)
		r.command, r.woken = Utterance{}, r.woken || r.Progress == Answered
	}
}

func (r *reader) finish() *Conversation {
	r.Tasks, r.TasksLine = r.tasks.open(), r.tasks.line
	return &r.Conversation
}

// appendLast appends, and keeps the last items up to a limit.
func appendLast[T any](items []T, item T, limit int) []T {
	if len(items) >= limit {
		items = slices.Delete(items, 0, 1)
	}
	return append(items, item)
}
