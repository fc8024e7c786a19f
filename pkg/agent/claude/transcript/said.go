package transcript

import (
	"slices"
	"strings"

	"hookctl/internal/prose"
)

const (
	maxUtterance = 48 << 10
	maxQuestion  = 2000
	maxAdditions = 20
	// maxSaid bounds all that is kept of the user's words, counting for each
	// utterance its text and this overhead.
	maxSaid      = 4 << 20
	saidOverhead = 100
)

// ask takes a prompt.
func (r *reader) ask(u Utterance) {
	r.unsay(u.Text)
	if u.Kind == Prompt && leansOn(u.Text, r.Reply) && r.Progress == Answered {
		u.About = prose.End(r.Reply, maxQuestion)
	}
	if u.Text == "" || onlyResumes(u.Text) && r.Progress != Answered && len(r.Request) > 0 {
		r.add(u)
		return
	}
	r.begin(r.say(u))
}

// begin makes an utterance the current request.
func (r *reader) begin(u Utterance) {
	r.abandonCalls()
	r.Request, r.Progress, r.Reply, r.Actions = []Utterance{u}, Working, "", nil
	r.command, r.woken = Utterance{}, false
}

// add takes words that add to the current request.
func (r *reader) add(u Utterance) {
	if u.Text == "" && u.Images == 0 {
		return
	}
	if len(r.Request) > maxAdditions {
		r.Request = slices.Delete(r.Request, 1, 2)
	}
	r.Request = append(r.Request, r.say(u))
	r.Progress, r.woken = Working, false
}

// localCommand takes a command that the client runs by itself, such as /model.
func (r *reader) localCommand(command string) {
	if command == "" {
		return
	}
	u := Utterance{Kind: Command, Text: command}
	// Some clients record /compact both as typed and as a command.
	if last := len(r.Said) - 1; last < 0 || r.Said[last].Text != command {
		u = r.say(u)
	}
	switch commandName(command) {
	case "/exit", "/quit":
		r.Jobs = nil
	case "/clear":
		r.Request, r.Reply, r.Actions = nil, "", nil
	case "/compact":
	default:
		if r.Progress != Working || len(r.Request) == 0 {
			r.command = u
		}
	}
}

// handedOver takes the prompt that the client makes of an approved plan.
func (r *reader) handedOver(u Utterance) {
	text, feedback, _ := strings.Cut(u.Text, "\n\nUser feedback on this plan: ")
	text, _, _ = strings.Cut(text, "\n\nIf you need specific details from before exiting plan mode")
	plan := strings.TrimLeft(strings.TrimPrefix(text, handover), ":\n ")
	if !strings.HasPrefix(text, handover+":\n") {
		r.ask(u) // The user's own sentence.
		return
	}
	r.Plan = Plan{Text: plan, Verdict: Approved, Line: r.line}
	r.ask(Utterance{Kind: Handover, Text: text})
	r.add(Utterance{Kind: Comment, Text: feedback, About: "the plan"})
}

func (r *reader) say(u Utterance) Utterance {
	u.Text, u.Line = strings.Clone(prose.Ends(u.Text, maxUtterance)), r.line
	if r.Subagent && u.Kind <= MidTurn {
		u.Kind = Assignment
	}
	r.Said = append(r.Said, u)
	if r.saidSize += u.size(); r.saidSize > maxSaid {
		r.makeRoom()
	}
	return u
}

func (u Utterance) size() int { return len(u.Text) + len(u.About) + saidOverhead }

// unsay takes back a message from the queue, now that its own record has come.
func (r *reader) unsay(text string) {
	const lookBack = 20
	same := func(u Utterance) bool { return u.unconfirmed && u.Text == prose.Ends(text, maxUtterance) }
	from := max(0, len(r.Said)-lookBack)
	r.Said = r.Said[:from+len(slices.DeleteFunc(r.Said[from:], same))]
	r.Request = slices.DeleteFunc(r.Request, same)
}

// makeRoom halves what is kept: it shortens all but the newest utterances, and
// then drops from the middle. What is left is still many times what is shown.
func (r *reader) makeRoom() {
	const spared, shortest = 10, 512
	old := r.Said[:len(r.Said)-spared]
	limit := max(shortest, maxSaid/4/len(old))
	r.saidSize = 0
	for i := range old {
		old[i].Text, old[i].About = prose.Ends(old[i].Text, limit), prose.End(old[i].About, shortest/2)
		r.saidSize += old[i].size()
	}
	from := len(old) / 4
	to := from
	for ; r.saidSize > maxSaid/2 && to < len(old); to++ {
		r.saidSize -= old[to].size()
	}
	r.Said, r.Unlisted = slices.Delete(r.Said, from, to), r.Unlisted+to-from
}
