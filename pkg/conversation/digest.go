package conversation

import "slices"

// Digest is what the memory keeps of a conversation's live branch, across all its
// compactions. Its text is as it was written: nothing is redacted yet.
//
// Each Line is a line of the transcript, and so also gives the order of events.
type Digest struct {
	// Subagent marks a conversation whose prompts come from another agent.
	Subagent bool
	// Folder is where the conversation started.
	Folder string
	// Ancestors are the conversations that it goes on from, oldest first.
	// Lines are numbered on through theirs and then its own: see Place.
	Ancestors []Ancestor
	// InViewFrom is the line of the last summary or cleared context. The model no longer sees what came before.
	InViewFrom int

	// Said is all that the user said, oldest first.
	Said []Utterance
	// Unlisted counts the utterances that Said had no room for.
	Unlisted int
	// Endings are those of the agent's turns, oldest first. A turn that is still going on has one too.
	Endings []Ending
	// RequestLine is where the user last asked for something new.
	RequestLine int
	// Progress is how far the agent has come with that request.
	Progress Progress
	// Receipts are those of the notes that the agent saved, oldest first.
	Receipts []Receipt

	Work
}

// Receipt is what a call of `hookctl remember` printed.
type Receipt struct {
	CallID, Session string
	// Pending is the note, if the command could not write it down itself.
	Pending string
}

// Ancestor is the part of an earlier transcript that a conversation goes on from.
type Ancestor struct {
	Path  string
	Lines int
}

// Manner tells how something was said.
type Manner uint8

// The manners of an utterance.
const (
	Prompt       Manner = iota
	Command             // a slash command that the agent took up
	MidTurn             // typed while the agent worked
	LocalCommand        // a slash command that the client ran by itself
	Correction          // given on refusing a call
	Comment             // given on allowing a call
	Answer              // to a question of the agent's
	Handover            // a plan that the agent wrote and the user sent back to be carried out
	Assignment          // from the agent that runs a subagent
)

// Utterance is one message from the user.
type Utterance struct {
	Manner Manner
	Text   string
	// About is the call that the user allowed or refused, or the question that was answered.
	About  string
	Images int
	Line   int
}

// Progress is how far the agent has come with a request.
type Progress uint8

// The stages of a request.
const (
	Working     Progress = iota
	Answered             // the agent ended its turn
	Interrupted          // the user stopped it
	FollowingUp          // answered, and then woken by something other than the user
)

// Ending is how a turn of the agent's ended.
type Ending struct {
	Progress Progress
	// Words are the agent's last in that turn, if it said any.
	Words string
	Line  int
}

// Empty reports that nobody has said or done anything, as in a file of another format.
func (d *Digest) Empty() bool {
	return len(d.Said)+len(d.Tasks)+len(d.Actions) == 0
}

// Request is the latest prompt, and what the user has added to it since.
func (d *Digest) Request() (request []Utterance) {
	for _, u := range d.Said {
		if u.Line >= d.RequestLine && u.Manner != LocalCommand {
			request = append(request, u)
		}
	}
	return request
}

// RepliesTo returns the words with which the agent ended its turn just before Said[i], or "".
func (d *Digest) RepliesTo(i int) string {
	byLine := func(e Ending, line int) int { return e.Line - line }
	next, _ := slices.BinarySearchFunc(d.Endings, d.Said[i].Line, byLine)
	if next == 0 || d.Said[i].Manner != Prompt {
		return ""
	}
	ending := d.Endings[next-1]
	for _, earlier := range slices.Backward(d.Said[:i]) {
		if earlier.Line <= ending.Line {
			break
		}
		if earlier.Manner != LocalCommand {
			return ""
		}
	}
	return ending.Words
}

// PromptsSince counts the user's prompts after a line.
func (d *Digest) PromptsSince(line int) (count int) {
	for _, u := range slices.Backward(d.Said) {
		if u.Line <= line {
			break
		}
		if u.Manner == Prompt || u.Manner == Command {
			count++
		}
	}
	return count
}

// SpokeSince reports whether the user said anything to the agent after a line.
func (d *Digest) SpokeSince(line int) bool {
	return slices.ContainsFunc(d.Said, func(u Utterance) bool { return u.Line > line && u.Manner != LocalCommand })
}

// Place turns a line of the conversation into one of a file. The path is empty for its own.
func (d *Digest) Place(line int) (path string, lineInFile int) {
	for _, ancestor := range d.Ancestors {
		if line <= ancestor.Lines {
			return ancestor.Path, line
		}
		line -= ancestor.Lines
	}
	return "", line
}
