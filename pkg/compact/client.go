package compact

import "hookctl/pkg/conversation"

// Client explains the tools and notices of one agent.
type Client interface {
	// Describe tells what a call did. The result is empty if the call has none.
	Describe(call, result *conversation.Block) Act
	// Classify tells what a reminder or a generated message is. After is the text that a reminder came with.
	Classify(text, after string) Notice
}

// Verb is what a call does.
type Verb uint8

// The verbs. Other is safe for any tool.
const (
	Other     Verb = iota
	Reads          // shows numbered lines of the file Subject
	Writes         // gives the file Subject the text of a field
	Edits          // changes parts of the file Subject
	Runs           // runs the command Subject
	Searches       // shows lines of the files that its result or its arguments name
	Delegates      // has another agent report
	Plans          // puts a plan to the user
	Asks           // puts questions to the user
	Tracks         // changes the task list
	Loads          // loads a skill or a tool
)

// Act is what one call did.
type Act struct {
	Verb Verb
	// Subject is the file, command or pattern that the call is about.
	Subject string
	// Purpose is the agent's own few words on the call, if it gave any.
	Purpose string
	// Fields are all of the call's input, in a fixed order.
	Fields []Field
	// Changes are those of an edit. An edit without any has changed its file in ways that we cannot tell.
	Changes []Change
	// Modifies are the files that a command is known to have changed, each by the end of its path.
	Modifies []string
	// WholeFile marks a read that asked for all of the file.
	WholeFile bool
	// UserSpoke marks a result that holds the user's answer or refusal.
	UserSpoke bool
	// Opens and Closes name a task or a job. The call that opened one stays
	// until it is closed, and so does the newest call that Updates it.
	Opens, Updates, Closes string
}

// Change is one replacement in a file.
type Change struct {
	Old, New string
}

// Field is one argument of a call.
type Field struct {
	Name string
	// JSON is the value as it was spelled. Text is that of a string, and otherwise the JSON.
	JSON []byte
	Text string
	Role FieldRole
}

// FieldRole marks the fields that hold a file's text.
type FieldRole uint8

// The roles of a field.
const (
	Argument FieldRole = iota
	NewText            // went into the file
	OldText            // came out of it
)

// NoticeKind is what a notice is for.
type NoticeKind uint8

// The kinds of notice. An Unfamiliar one may matter, so it ranks high.
const (
	Unfamiliar NoticeKind = iota
	Routine               // the client says it again when it holds
	UserWords             // typed while the agent worked, or into the shell
	Mode                  // says whether the agent may only plan. The newest one holds.
	Skill
	Summary  // of the conversation before an earlier compaction
	Report   // from a job or another agent
	FileCopy // a file as it once was
	FileChange
)

// Notice is what the client told the model, apart from the results of tools.
type Notice struct {
	Kind NoticeKind
	// Closes names the job that has ended, and File the file of a FileChange.
	Closes, File string
	// Gist is what a Report says of itself in a few words, if anything.
	Gist string
}
