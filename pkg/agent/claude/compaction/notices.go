package compaction

import (
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/compact"
)

const reminderStart = "<system-reminder>"

// routineStarts begin the reminders that the client sends again whenever they hold.
// One that is missing here only stays in the conversation for longer.
var routineStarts = []string{
	"The task tools haven't been used", "The TodoWrite tool hasn't been used", "The user hasn't heard from you",
	"The following deferred tools", "Available agent types", "# Environment", "You are powered by", "Today's date is",
	"The date has changed", "Attribution for git commits", "<new-diagnostics>", "<total_tokens>", "Token usage:",
	"<local-command-caveat>", "Caveat: The messages below", "[Image: ", "Whenever you read a file",
	"Auto mode ", "Message sent at ", "<ide_",
	"<command-name>/compact<", "<local-command-stdout>Compacted", "<local-command-stdout>\x1b[2mCompacted",
}

// userStarts begin what the user said or did outside a prompt. To a subagent, whoever leads it is the user.
var userStarts = []string{
	"The user sent a new message", "<bash-input>", "[Request interrupted by user",
	"The coordinator sent a message", `<teammate-message teammate_id="team-lead"`,
}

// ourBriefs are in the first line of what our own hooks say after each compaction.
var ourBriefs = []string{"A record of this conversation", "The full record is"}

// Classify tells what a reminder or a generated message is. After is the text of the message that it came with.
func (Client) Classify(text, after string) compact.Notice {
	body := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(text), reminderStart))
	firstLine, _, _ := strings.Cut(body, "\n")
	file, _, changed := strings.Cut(strings.TrimPrefix(firstLine, transcript.FileChangeStart), transcript.FileChangeEnd)
	if !changed {
		file, _, changed = strings.Cut(file, " was modified") // as older clients wrote it
	}
	switch {
	case strs.HasPrefix(body, userStarts...):
		return compact.Notice{Kind: compact.UserWords}
	case strs.HasPrefix(body, "Plan mode is active", "Plan mode still active", "## Exited Plan Mode"):
		return compact.Notice{Kind: compact.Mode}
	case strings.HasPrefix(body, "This session is being continued"):
		return compact.Notice{Kind: compact.Summary}
	case strs.HasPrefix(body, "Called the Read tool", "Result of calling the Read tool"):
		return compact.Notice{Kind: compact.FileCopy}
	case changed && strings.HasPrefix(body, transcript.FileChangeStart):
		return compact.Notice{Kind: compact.FileChange, File: file}
	case strs.Contains(firstLine, ourBriefs...):
		return compact.Notice{Kind: compact.Routine}
	case strs.HasPrefix(body, routineStarts...) || strings.Contains(firstLine, " output style is active"):
		return compact.Notice{Kind: compact.Routine}
	case strs.HasPrefix(body, "<task-notification>", "[SYSTEM NOTIFICATION", "<teammate-message", "<bash-stdout>"):
		notice := compact.Notice{Kind: compact.Report}
		if _, summary, found := strings.Cut(body, "<summary>"); found {
			notice.Gist, _, _ = strings.Cut(summary, "</summary>")
		}
		if hasEnded(body) {
			notice.Closes = idAfter(body, "<task-id>")
		}
		return notice
	case strs.HasPrefix(body, "Base directory for this skill", "The following skills were invoked"):
		return compact.Notice{Kind: compact.Skill}
	case loadsSkill(after) && !strings.HasPrefix(text, reminderStart):
		return compact.Notice{Kind: compact.Skill}
	}
	return compact.Notice{}
}

func isUserWords(reminder string) bool {
	return Client{}.Classify(reminder, "").Kind == compact.UserWords
}

func isSkill(reminder, after string) bool {
	return Client{}.Classify(reminder, after).Kind == compact.Skill
}

// loadsSkill reports a slash command or a result that a skill's text follows.
func loadsSkill(text string) bool {
	return strs.HasPrefix(text, "<command-message>", "Launching skill")
}
