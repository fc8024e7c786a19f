// Package compact makes a conversation shorter without a summary. It is pure:
// the same messages give the same result, and it touches no file.
//
// Run goes through five stages:
//
//   - outline cuts the conversation into steps, and their texts into passages;
//   - archive spells all of it as one file, which the markers point into;
//   - findStale marks the lines of files that later calls have replaced;
//   - protect and rank put all that could stay in order of need;
//   - render writes the conversation with as much of that as the budget holds.
package compact

import (
	"errors"

	"hookctl/internal/parallel"
	"hookctl/pkg/conversation"
)

// Options are the limits of one compaction.
type Options struct {
	// KeepTokens is the most that may stay. At most a third stays in any case.
	KeepTokens int
	// Folder is where the caller saves Result.Files, as the model should spell it.
	Folder string
	// Project is the folder that markers leave out of paths.
	Project string
	Client  Client
	// Name gives a file a name that follows from its content.
	Name func(content, extension string) string
}

// Result is the shorter conversation. It may replace the old one only once Files are saved.
type Result struct {
	Messages []conversation.Message
	// Files are the archive, which holds the whole conversation, and then the images from tools.
	Files []File
	// Before and After are estimated tokens. They leave out what the client puts
	// at the start of every conversation.
	Before, After int
}

// File is one file to save in Options.Folder.
type File struct{ Name, Content string }

// The reasons to leave a conversation to the client's own summary.
var (
	ErrBudget  = errors.New("what must stay is more than the budget")
	ErrUnknown = errors.New("the conversation holds content that hookctl does not know")
)

// Run compacts the messages. Those that keep their Handle are unchanged.
func Run(messages []conversation.Message, options Options) (Result, error) {
	c := &compaction{Options: options}
	if err := c.outline(messages); err != nil {
		return Result{}, err
	}
	c.setAges()
	// Each of these three stages sets fields that the others do not read.
	var files []File
	var badMedia error
	var before size
	parallel.Do(c.findStale, func() { before = c.measure() }, func() { files, badMedia = c.archive() })
	if badMedia != nil {
		return Result{}, badMedia
	}
	c.budget, c.byteBudget = min(c.KeepTokens, before.tokens/3), before.bytes/3
	c.name = files[0].Name
	c.protect()
	c.rank()
	kept, ok := c.fit()
	if !ok {
		return Result{}, ErrBudget
	}
	return Result{Messages: kept.messages, Files: files, Before: before.tokens, After: kept.tokens}, nil
}

// compaction is the state that the stages share.
type compaction struct {
	Options
	steps []*step
	// budget is in tokens. Those are only estimated, so a third holds in bytes too.
	budget, byteBudget int
	// lastReply is the index of the step that starts the agent's last reply.
	lastReply int
	// mode is the newest notice of that kind, if it came as a reminder.
	mode *passage
	// name is that of the archive.
	name string
	// picks lists the cost of each thing that may stay, most needed first.
	picks []int
}
