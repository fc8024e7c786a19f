package transcript

import (
	"cmp"
	"io"
	"strings"
	"time"

	"hookctl/pkg/agent/claude/api"
	"hookctl/pkg/conversation"
)

// Step is one record of a conversation as it happened, with what it was billed.
// A reply takes several steps, and its Usage is the sum of theirs.
type Step struct {
	conversation.Message
	// ID is shared by the copy of the record that a fork makes. It may be empty.
	ID      string
	Project string
	// StartsReply marks the first step of the answer to a request.
	StartsReply bool
	// Compaction is the trigger, such as auto, of a compaction that happened here. Such a step has no message.
	Compaction string
	// Summary marks the text with which the client replaced a conversation.
	Summary bool
	// Subagent and Headless mark conversations at which no person sits in a terminal.
	Subagent, Headless bool
	// Unfinished marks the result of a command that was interrupted or sent to the background.
	Unfinished bool
	// SavedAt is where the client keeps an output of which it showed the start.
	SavedAt string
}

// stepRecord is the part of a line that a Step needs.
type stepRecord struct {
	header
	Time       string `json:"timestamp"`
	Entrypoint string `json:"entrypoint"`
	Compaction struct {
		Trigger string `json:"trigger"`
	} `json:"compactMetadata"`
	Message struct {
		ID      string      `json:"id"`
		Content []api.Block `json:"content"`
		Usage   stepUsage   `json:"usage"`
	} `json:"message"`
	Outcome struct {
		Interrupted  bool   `json:"interrupted"`
		BackgroundID string `json:"backgroundTaskId"`
		SavedAt      string `json:"persistedOutputPath"`
	} `json:"toolUseResult"`
}

type stepUsage struct {
	Input      int `json:"input_tokens"`
	Output     int `json:"output_tokens"`
	CacheRead  int `json:"cache_read_input_tokens"`
	CacheWrite int `json:"cache_creation_input_tokens"`
	Lifetimes  struct {
		Long int `json:"ephemeral_1h_input_tokens"`
	} `json:"cache_creation"`
}

// Steps yields a transcript's messages and compactions in the order of the file,
// each once. Branches that were rewound are among them, since they were paid for.
func Steps(r io.Reader, yield func(Step)) error {
	seen, billed := map[string]bool{}, map[string]int{}
	return eachLine(r, func(_ int, line []byte) bool {
		var rec stepRecord
		if !rec.parse(line) || seen[rec.UUID] {
			return true
		}
		seen[rec.UUID] = rec.UUID != ""
		step := rec.step()
		if step.Role == conversation.Assistant {
			// Each record of a reply repeats its usage, and only the output may have grown.
			output, known := billed[rec.Message.ID]
			if rec.Message.ID != "" {
				billed[rec.Message.ID] = max(output, step.Usage.Output)
			}
			if step.StartsReply = !known; known {
				step.Usage = conversation.Usage{Output: max(0, step.Usage.Output-output)}
			}
		}
		yield(step)
		return true
	})
}

// parse reports whether a line holds a message or a compaction.
func (rec *stepRecord) parse(line []byte) bool {
	if isRequestCopy(line) || !decode(line, rec) {
		return false
	}
	if !rec.isMessage() {
		return rec.isCompaction()
	}
	if len(rec.Message.Content) == 0 {
		rec.Message.Content = []api.Block{{Type: "text", Text: plainText(line)}}
	}
	return true
}

func (rec *stepRecord) step() Step {
	step := Step{
		ID: rec.UUID, Project: rec.Cwd, Summary: rec.Summary, Subagent: rec.Sidechain,
		Headless:   rec.Entrypoint != "" && rec.Entrypoint != "cli",
		Unfinished: rec.Outcome.Interrupted || rec.Outcome.BackgroundID != "", SavedAt: rec.Outcome.SavedAt,
	}
	step.Time, _ = time.Parse(time.RFC3339, rec.Time)
	if rec.isCompaction() {
		step.Compaction = cmp.Or(rec.Compaction.Trigger, "auto")
		return step
	}
	step.Role, step.Usage = conversation.Role(rec.Type), rec.Message.Usage.billed()
	step.Handle, step.Blocks = rec.UUID, api.Content(rec.Message.Content).Blocks()
	step.Generated = step.Role == conversation.User && (rec.Meta || IsGenerated(textIn(rec.Message.Content)))
	for i := range step.Blocks {
		block := &step.Blocks[i]
		for j := range block.Media {
			block.Media[j].Base64 = "" // Pictures are large, and only their number matters here.
		}
		if block.Kind == conversation.Text && rec.Meta {
			block.Kind = conversation.Reminder
		}
		if block.Kind == conversation.Result {
			wasInterrupted := block.Failed && strings.Contains(block.Text, interruption)
			step.Unfinished = step.Unfinished || wasInterrupted
			step.SavedAt = cmp.Or(step.SavedAt, savedAt(block.Text))
		}
	}
	return step
}

// savedAt is the path that the client's preview of a large output names.
func savedAt(result string) string {
	if !strings.HasPrefix(result, "<persisted-output>") {
		return ""
	}
	_, rest, _ := strings.Cut(result, "Full output saved to: ")
	path, _, _ := strings.Cut(rest, "\n")
	return path
}

// billed takes a count that no request can have as damage, and so as zero.
func (u stepUsage) billed() conversation.Usage {
	const mostTokens = 100_000_000
	sound := func(count int) int {
		if count < 0 || count > mostTokens {
			return 0
		}
		return count
	}
	written := sound(u.CacheWrite)
	long := min(written, sound(u.Lifetimes.Long))
	return conversation.Usage{
		Input: sound(u.Input), Output: sound(u.Output), CacheRead: sound(u.CacheRead),
		CacheWrite: written - long, LongCacheWrite: long,
	}
}
