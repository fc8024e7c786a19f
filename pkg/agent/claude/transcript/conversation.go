package transcript

import "slices"

// Conversation is the live branch of a transcript, across all its compactions.
// Its text is as it was written: nothing is redacted yet.
type Conversation struct {
	// Subagent marks a conversation whose prompts come from another agent.
	Subagent bool
	// Folder is where the conversation started.
	Folder string
	// Ancestors are the conversations that it was forked from, oldest first.
	// Lines are numbered on through theirs and then its own: see Place.
	Ancestors []Ancestor
	// Said is all that the user said, oldest first.
	Said []Utterance
	// Unlisted counts the utterances that Said had no room for.
	Unlisted int
	// Request is the latest prompt, and what the user has added to it since.
	Request  []Utterance
	Progress Progress
	// Reply is the agent's latest text in answer to the request.
	Reply string
	// Tasks are the open ones, and TasksLine is where the list last changed.
	Tasks     []Task
	TasksLine int
	Plan      Plan
	// Actions are the latest calls made for the request, oldest first.
	Actions []Action
	// Files are those that the agent changed most recently, oldest first.
	Files    []string
	Failures []Failure
	Jobs     []Job
}

// Kind tells how something was said.
type Kind uint8

// The kinds of utterance.
const (
	Prompt     Kind = iota
	Command         // a slash command
	MidTurn         // typed while the agent worked
	Correction      // given on refusing a call
	Comment         // given on allowing a call
	Answer          // to a question of the agent's
	Handover        // a plan that the agent wrote and the user sent back to be carried out
	Assignment      // from the agent that runs a subagent
)

// Utterance is one message from the user.
type Utterance struct {
	Kind Kind
	Text string
	// About is the agent's side: the call that was judged, or the question that
	// an answer or a short prompt replies to.
	About  string
	Images int
	Line   int
	// unconfirmed marks a message known from the queue alone.
	unconfirmed bool
}

// Question is the agent's text that the utterance replies to, if any.
func (u Utterance) Question() string {
	if u.Kind == Prompt || u.Kind == Answer {
		return u.About
	}
	return ""
}

// Progress is how far the agent has come with the request.
type Progress uint8

// The stages of a request.
const (
	Working     Progress = iota
	Answered             // the agent ended its turn
	Interrupted          // the user stopped it
	FollowingUp          // answered, and then woken by something other than the user
)

// Plan is the latest plan. Its Line is 0 if there is none.
type Plan struct {
	Text, File string
	Verdict    Verdict
	Line       int
}

// Verdict is what the user made of a plan.
type Verdict uint8

// The verdicts on a plan.
const (
	Undecided Verdict = iota
	Approved
	Refused
)

// Action is a tool call.
type Action struct {
	Tool, Target    string
	Failed, Refused bool
	id              string
}

// Failure is a command whose latest run failed.
type Failure struct {
	BashCall
	Line        int
	EditedSince bool
	// RunSince is set by a later run whose exit code was another program's.
	RunSince bool
}

// Empty reports that nobody has said or done anything, as in a file of another format.
func (c *Conversation) Empty() bool {
	return len(c.Said)+len(c.Tasks)+len(c.Actions) == 0
}

// PromptsSince counts the user's prompts after a line of the transcript.
func (c *Conversation) PromptsSince(line int) (count int) {
	for _, u := range slices.Backward(c.Said) {
		if u.Line <= line {
			break
		}
		if u.Kind == Prompt {
			count++
		}
	}
	return count
}

// SpokeSince reports whether the user said anything after a line of the transcript.
func (c *Conversation) SpokeSince(line int) bool {
	return len(c.Said) > 0 && c.Said[len(c.Said)-1].Line > line
}
