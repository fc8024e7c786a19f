package route

import (
	"cmp"
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/proxy/wire"
)

// conversation is what a request's messages say about routing. It never looks
// inside a tool result, whose text anyone may have written.
type conversation struct {
	prompts []prompt
	// opening is the first prompt, or the summary that stands for it. Forks share it.
	opening string
	// summarised is set when a summary stands for the earlier messages.
	summarised bool
	replied    bool // there is an assistant turn
	plan       bool
	toolCalls  int
	// userSpoke is set when the newest turn is a prompt or the approval of a plan.
	userSpoke bool
}

type prompt struct {
	block *wire.Block
	text  string
	// typed is false for words that the user chose but did not write: the body
	// of a slash command, or a plan that was handed over.
	typed bool
}

// reader keeps what is known of the turn since the last assistant message.
type reader struct {
	conversation
	request  *wire.Request
	wasPlan  bool
	planCall wire.Block // the latest call that enters or leaves plan mode
	// afterTool is set after a tool's result, where the client's reminders may quote the tool.
	afterTool bool
	// toolAddsText is set after the call of a tool that may add text in the user's name, as a skill does.
	toolAddsText bool
	afterSlash   bool
}

const summaryStart = "This session is being continued from a previous conversation"

// read takes wasPlan from the pin, for a compaction may have dropped the reminder.
func read(request *wire.Request, wasPlan bool) conversation {
	r := reader{request: request, wasPlan: wasPlan}
	for _, message := range request.Messages {
		if message.Role == "assistant" {
			r.replied, r.userSpoke = true, false
			r.afterTool, r.toolAddsText, r.afterSlash = false, false, false
		}
		for i := range message.Blocks {
			switch block := &message.Blocks[i]; {
			case block.Type == "tool_use":
				r.toolCall(block)
			case block.Type == "tool_result":
				r.toolResult(block)
			case block.Type == "text" && message.Role == "system":
				r.systemText(request.Text(block))
			case block.Type == "text" && message.Role == "user":
				r.userText(block)
			}
		}
	}
	return r.conversation
}

func (r *reader) toolCall(block *wire.Block) {
	r.toolCalls++
	// These tools add no text to their result, so text that follows it is the user's next prompt.
	r.toolAddsText = r.toolAddsText || !slices.Contains([]string{"Bash", "Edit", "Write", "Glob", "Grep"}, block.Name)
	if block.Name == "EnterPlanMode" || block.Name == "ExitPlanMode" {
		r.planCall = *block
	}
}

// toolResult learns of a change of mode from the call's success. For older
// models the client's reminder of it is inside the result.
func (r *reader) toolResult(block *wire.Block) {
	r.afterTool = true
	if r.planCall.Name != "" && block.ID == r.planCall.ID && !block.IsError {
		approved := r.plan && r.planCall.Name == "ExitPlanMode"
		r.plan, r.userSpoke = r.planCall.Name == "EnterPlanMode", r.userSpoke || approved
	}
}

// systemText reads reminders that the client has joined with blank lines. Some
// quote tool output: a background task's result, or a hook's reply to a call.
func (r *reader) systemText(text string) {
	if r.afterTool {
		r.reminder(text) // Only its first words are surely the client's.
		return
	}
	if before, rest, found := strings.Cut(text, "<task-notification>"); found {
		text = before
		if end := strings.LastIndex(rest, "</task-notification>"); end >= 0 {
			text += rest[end:]
		}
	}
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		r.reminder(paragraph)
	}
}

func (r *reader) reminder(text string) {
	text = strings.TrimSpace(strings.TrimPrefix(text, "<system-reminder>"))
	switch {
	case strs.HasPrefix(text, "Plan mode is active", "Plan mode still active"):
		r.plan = true
	case strings.HasPrefix(text, "## Exited Plan Mode"):
		r.plan = false
	}
}

func (r *reader) userText(block *wire.Block) {
	text := r.request.Text(block)
	if strings.HasPrefix(text, "<system-reminder>") {
		r.reminder(text)
		return
	}
	expansion := r.afterSlash
	r.afterSlash = strings.HasPrefix(text, "<command-")
	switch {
	case strings.HasPrefix(text, "[Request interrupted by user"):
		r.afterTool, r.toolAddsText = false, false
	case r.afterTool && r.toolAddsText, isClientText(text):
	case strings.HasPrefix(text, summaryStart):
		r.opening, r.summarised = cmp.Or(r.opening, text), true
		r.plan = r.plan || r.wasPlan
	default:
		r.opening, r.userSpoke = cmp.Or(r.opening, text), true
		typed := !expansion && !strings.HasPrefix(text, "Implement the following plan")
		r.prompts = append(r.prompts, prompt{block, text, typed})
	}
}

// isClientText knows what the client says in the user's name. Its wrappers,
// unlike HTML, have a - or _ in their names: <task-notification>, <ide_selection>.
func isClientText(text string) bool {
	if tag, _, closed := strings.Cut(text, ">"); closed && strings.HasPrefix(tag, "<") {
		name, _, _ := strings.Cut(tag, " ")
		return strings.ContainsAny(name, "-_")
	}
	return strs.HasPrefix(text, "CRITICAL: Respond with TEXT ONLY", "Your task is to create a detailed summary",
		"Stop hook feedback:", "Base directory for this skill:", "Caveat: The messages below",
		"[SYSTEM NOTIFICATION", "[SUGGESTION MODE", "[Image: ")
}
