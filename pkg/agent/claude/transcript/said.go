package transcript

import (
	"slices"
	"strings"

	"hookctl/internal/prose"
	"hookctl/pkg/conversation"
)

const (
	maxUtterance = 48 << 10
	maxQuestion  = 2000
	// maxSaid bounds all that is kept of the user's words, counting for each
	// utterance its text and this overhead.
	maxSaid      = 4 << 20
	saidOverhead = 100
)

// ask takes a prompt.
func (r *reader) ask(u conversation.Utterance) {
	r.withdrawQueued(u.Text)
	r.endTurn()
	resumes := r.RequestLine > 0 && r.Progress != conversation.Answered && onlyResumes(u.Text)
	if u.Text == "" || resumes {
		r.add(u)
		return
	}
	r.say(u)
	r.begin(r.line)
}

// begin makes the utterance on a line the current request.
func (r *reader) begin(line int) {
	r.abandonCalls()
	r.RequestLine, r.Progress, r.Actions, r.Questions = line, conversation.Working, nil, nil
	r.commandLine, r.turn = 0, turnState{}
}

// add takes words that add to the current request.
func (r *reader) add(u conversation.Utterance) {
	if u.Text == "" && u.Images == 0 {
		return
	}
	r.endAnsweredTurn()
	r.say(u)
	r.Progress, r.Questions, r.turn.woken = conversation.Working, nil, false
}

// localCommand takes a command that the client runs by itself, such as /model.
func (r *reader) localCommand(command string) {
	if command == "" || strings.HasPrefix(command, "/compact "+EarlyStart) {
		return
	}
	r.endAnsweredTurn()
	// Some clients record /compact both as typed and as a command.
	if last := len(r.Said) - 1; last < 0 || r.Said[last].Text != command || r.Said[last].Line < r.lastEndingLine() {
		r.say(conversation.Utterance{Manner: conversation.LocalCommand, Text: command})
	}
	switch commandName(command) {
	case "/exit", "/quit":
		r.Jobs = nil
	case "/clear":
		r.RequestLine, r.Actions = r.line, nil
	case "/compact":
	default:
		if r.Progress != conversation.Working || r.turn.line == 0 {
			r.commandLine = r.Said[len(r.Said)-1].Line
		}
	}
}

func (r *reader) lastEndingLine() int {
	if len(r.Endings) == 0 {
		return 0
	}
	return r.Endings[len(r.Endings)-1].Line
}

// takeUpCommand makes the last slash command the request, now that the agent has acted on it.
func (r *reader) takeUpCommand() {
	if last := len(r.Said) - 1; last >= 0 && r.Said[last].Line == r.commandLine {
		r.Said[last].Manner = conversation.Command
		r.begin(r.commandLine)
	}
}

// handedOver takes the prompt that the client makes of an approved plan when it clears the context.
func (r *reader) handedOver(u conversation.Utterance, rec *record) {
	text, feedback, _ := strings.Cut(u.Text, "\n\nUser feedback on this plan: ")
	text, trailer, _ := strings.Cut(text, "\n\nIf you need specific details from before exiting plan mode")
	plan, byClient := strings.CutPrefix(text, handover+":\n")
	if !byClient {
		r.ask(u) // The user's own sentence.
		return
	}
	if r.RequestLine == 0 {
		r.origin.readHandover(trailer, rec.writtenAt())
	}
	r.Plan = conversation.Plan{Text: strings.TrimSpace(plan), Verdict: conversation.Approved, Line: r.line}
	r.PlanMode, r.InViewFrom = false, r.line
	r.ask(conversation.Utterance{Manner: conversation.Handover, Text: text})
	r.add(conversation.Utterance{Manner: conversation.Comment, Text: feedback, About: "the plan"})
}

func (r *reader) say(u conversation.Utterance) {
	u.Text, u.Line = strings.Clone(prose.Abridge(u.Text, maxUtterance)), r.line
	if r.Subagent && u.Manner <= conversation.MidTurn {
		u.Manner = conversation.Assignment
	}
	r.Said = append(r.Said, u)
	if r.saidSize += sizeOf(u); r.saidSize > maxSaid {
		r.makeRoom()
	}
}

func sizeOf(u conversation.Utterance) int { return len(u.Text) + len(u.About) + saidOverhead }

// makeRoom halves what is kept: it shortens all but the newest utterances, and then
// drops the oldest, bar the first few. What is left is still many times what is shown.
func (r *reader) makeRoom() {
	const spared, shortest = 10, 512
	old := r.Said[:max(0, len(r.Said)-spared)]
	limit := max(shortest, maxSaid/4/(len(old)+1))
	r.saidSize = 0
	for i := range old {
		old[i].Text, old[i].About = prose.Abridge(old[i].Text, limit), prose.Start(old[i].About, shortest)
		r.saidSize += sizeOf(old[i])
	}
	from := min(spared, len(old))
	to := from
	for ; r.saidSize > maxSaid/2 && to < len(old); to++ {
		r.saidSize -= sizeOf(old[to])
	}
	r.Said, r.Unlisted = slices.Delete(r.Said, from, to), r.Unlisted+to-from
}
