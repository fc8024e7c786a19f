// Package conversation is what was said and done, in no agent's format.
package conversation

import "time"

// Role is the side of the conversation that a message stands on.
type Role string

// The roles. The results of tools stand on the user's side.
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// Message is one message as the model reads it.
type Message struct {
	Role   Role
	Blocks []Block
	// Generated marks text on the user's side that no person typed, such as a summary.
	Generated bool
	// Handle is the client's name for the message. Whoever changes the message clears it.
	Handle string
	// Time and Usage are zero where the source does not tell them.
	Time  time.Time
	Usage Usage
}

// Usage is what the request behind a message of the agent's was billed, in tokens.
type Usage struct {
	Input, CacheRead, Output int
	// CacheWrite went to the cache for five minutes, and LongCacheWrite for an hour.
	CacheWrite, LongCacheWrite int
}

// BlockKind tells which fields of a Block are set.
type BlockKind uint8

// The kinds of block.
const (
	Text   BlockKind = iota
	Call             // the agent calls a tool
	Result           // a tool answers
	Thinking
	Attachment // an image or a document of the user's
	Reminder   // text that the client sends along with a message, such as a skill's body
	Unknown
)

// Block is one part of a message.
type Block struct {
	Kind BlockKind
	// Text is that of a Text, Result, Thinking or Reminder, and the type of an Unknown.
	Text string
	// CallID pairs a Call with its Result.
	CallID string
	// Tool and Input, a JSON object, are those of a Call.
	Tool  string
	Input []byte
	// Failed marks a Result that the client reports as an error.
	Failed bool
	// Media are those of an Attachment or a Result.
	Media []Media
	// Loads names the tools that a Result makes available.
	Loads []string
}

// Media is an image or a document.
type Media struct {
	// Type is a MIME type, such as image/png.
	Type   string
	Base64 string
}
