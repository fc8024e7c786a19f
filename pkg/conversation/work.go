package conversation

import "strings"

// Work is where the agent's work stands. Each list is oldest first, and holds only the latest items.
type Work struct {
	// Tasks are the open ones, and TasksLine is where the list last changed.
	Tasks     []Task
	TasksLine int
	Plan      Plan
	// PlanMode is set while the agent may only plan.
	PlanMode bool
	// Questions were put to the user, who has neither answered nor said anything since.
	Questions []string
	// Actions are the calls made for the current request.
	Actions []Action
	// Files are those that the agent changed with its editing tools.
	Files   []string
	Runs    []Run
	Jobs    []Job
	Branch  string
	Commits []Commit
}

// Task is an open item of the agent's list.
type Task struct {
	// ID is empty where the list has no ids.
	ID, Subject, Details string
	Started              bool
}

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
	CallID, Tool, Target string
	Failed, Refused      bool
}

// Run is a shell command that ran to its end.
type Run struct {
	Command string
	// PowerShell marks a command that must not be read as bash.
	PowerShell bool
	ExitCode   int
	// Output is kept for a failure, and for an unreported commit.
	Output      string
	EditedSince bool
	Line        int
}

// Job is a subagent or a background command that has not been seen to end.
type Job struct {
	ID, Description string
	Subagent        bool
	Line            int
}

// Commit is one that the agent made. Its Hash is empty if no output showed it.
type Commit struct {
	Hash, Subject string
	// Unreported, in place of both, is a command that may have committed with no report from git, as with -q.
	Unreported *Run
}

// IsHash reports a word that can be git's name for a commit.
func IsHash(word string) bool {
	const shortest = 7
	return len(word) >= shortest && strings.Trim(word, "0123456789abcdef") == ""
}
