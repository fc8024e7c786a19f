package transcript

import (
	"cmp"
	"strings"

	"hookctl/internal/prose"
	"hookctl/pkg/conversation"
)

const (
	// maxEndings is more than a memory file has room for.
	maxEndings = 300
	maxWords   = 12 << 10
)

// turnState follows the agent's present turn. That a text was its last shows only when something else comes.
type turnState struct {
	// words are its latest text.
	words string
	// line is that of its latest record, and 0 once its ending is in the digest.
	line int
	// woken is set when the turn is on nobody's request.
	woken bool
	// mayGoOn is set when its latest text has no stop reason.
	mayGoOn bool
}

func (r *reader) assistant(rec *record) role {
	if rec.Message.Model == syntheticModel || rec.APIError {
		return turn // The client wrote this, and the agent has come no further.
	}
	r.takeUpCommand()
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
	r.turn.words, r.turn.line, r.turn.mayGoOn = cmp.Or(text, r.turn.words), r.line, rec.Message.StopReason == ""
	switch {
	case ends:
		r.Progress = conversation.Answered
	case r.turn.woken:
		r.Progress = conversation.FollowingUp
	default:
		r.Progress = conversation.Working
	}
	return turn
}

// endTurn records how the agent's turn ended, if it has not been recorded yet.
func (r *reader) endTurn() {
	if r.turn.line == 0 {
		return
	}
	words := strings.Clone(prose.Ends(r.turn.words, maxWords))
	ending := conversation.Ending{Progress: r.Progress, Words: words, Line: r.turn.line}
	r.Endings = appendLast(r.Endings, ending, maxEndings)
	r.turn.words, r.turn.line = "", 0
}

// endAnsweredTurn is endTurn for an event that a turn still in progress outlasts.
func (r *reader) endAnsweredTurn() {
	if r.Progress == conversation.Answered {
		r.endTurn()
	}
}

func (r *reader) interrupt() {
	stoppedInMidText := r.turn.line != 0 && r.turn.mayGoOn && !r.turn.woken
	switch {
	case r.Progress == conversation.FollowingUp:
		r.turn.line, r.Progress = r.line, conversation.Interrupted
		r.endTurn()
		r.Progress = conversation.Answered // The request itself had its answer before.
	case r.Progress == conversation.Working, stoppedInMidText:
		r.turn.line, r.Progress = r.line, conversation.Interrupted
		r.endTurn()
	}
	r.abandonCalls()
}

// notified takes a message that no person typed.
func (r *reader) notified(text string) {
	if strings.Contains(text, notification) {
		r.endJobs(text)
		r.endAnsweredTurn()
		r.commandLine, r.turn.woken = 0, r.turn.woken || r.Progress == conversation.Answered
	}
}
