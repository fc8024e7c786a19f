package memory

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"hookctl/internal/prose"
	"hookctl/internal/strs"
	"hookctl/pkg/agent/claude/transcript"
)

// quote marks every line, so that no heading or fence in a text is one of the file's.
func quote(text string) string {
	if text == "" {
		return ""
	}
	var quoted strings.Builder
	for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		quoted.WriteString(strings.TrimRight("> "+line, " ") + "\n")
	}
	return quoted.String()
}

// quoteWithin quotes the start and end of a text in at most limit bytes.
func quoteWithin(text string, limit int) string {
	for size := limit; size > 0; {
		quoted := quote(prose.Ends(text, size))
		if len(quoted) <= limit {
			return quoted
		}
		size = min(size, len(text)) * limit / (len(quoted) + 1)
	}
	return ""
}

// code is a one-line text as a code span.
func code(text string) string {
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	fence := "``"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + " " + text + " " + fence
}

// manner tells how something was said, with up to limit bytes of what it was about.
func manner(u transcript.Utterance, limit int) string {
	var how string
	switch u.Kind {
	case transcript.Prompt:
		how = "prompt"
		if question := questionIn(u.About); question != "" {
			how = "reply to the agent's “" + prose.End(question, limit) + "”"
		}
	case transcript.Command:
		how = "slash command"
	case transcript.MidTurn:
		how = "sent while the agent worked"
	case transcript.Correction:
		how = "on refusing " + prose.Start(u.About, min(limit, 100))
	case transcript.Comment:
		how = "on allowing " + prose.Start(u.About, min(limit, 100))
	case transcript.Answer:
		how = "answer to “" + prose.Start(u.About, limit) + "”"
	case transcript.Handover:
		how = "the agent's plan, handed over by the user"
	case transcript.Assignment:
		how = "from the main agent"
	}
	if u.Images > 0 {
		how += ", with " + strs.Count(u.Images, "image")
	}
	return how
}

// questionIn is the end of the agent's text, from the start of its last question.
func questionIn(reply string) string {
	mark := strings.LastIndex(reply, "?")
	if mark < 0 || len(reply)-mark > 300 {
		return ""
	}
	start := 0
	for _, end := range [...]string{". ", "! "} {
		if i := strings.LastIndex(reply[:mark], end); i >= 0 {
			start = max(start, i+len(end))
		}
	}
	return reply[start:]
}

// request words the current request and its state in about limit bytes.
func (m *Memory) request(limit int) string {
	if len(m.Request) == 0 {
		return ""
	}
	const leastEach = 250
	first, later := m.Request[0], m.Request[1:]
	var parts []part
	if reply := first.About; reply != "" {
		first.About = ""
		parts = append(parts, func(limit int) string {
			const lead = "The agent had said: “%s”\n\nThe user replied:\n"
			return fmt.Sprintf(lead, prose.End(reply, min(600, limit-len(lead))))
		})
	}
	parts = append(parts, func(limit int) string {
		lead := ""
		if how := manner(first, 200); how != "prompt" {
			lead = "(" + how + ")\n"
		}
		return lead + quoteWithin(first.Text, limit-len(lead))
	})
	if skipped := len(later) - max(1, limit/leastEach-2); skipped > 0 {
		later = later[skipped:]
		parts = append(parts, fixed("\n("+strs.Count(skipped, "further message")+" in the history.)\n"))
	}
	for _, u := range later {
		parts = append(parts, func(limit int) string {
			lead := "\nThen (" + manner(u, min(300, limit/3)) + "):\n"
			return lead + quoteWithin(u.Text, limit-len(lead))
		})
	}
	return share(limit, append(parts, fixed("\nStatus: "+m.status()+"\n"))...)
}

func (m *Memory) status() string {
	switch m.Progress {
	case transcript.Answered:
		if slices.ContainsFunc(m.Jobs, func(job transcript.Job) bool { return job.Line > m.Request[0].Line }) {
			return "answered for now. The agent finished its turn, with background work still running."
		}
		return "answered. The agent finished its turn, so this is not a request to do it again."
	case transcript.FollowingUp:
		return "answered once. The agent finished a turn, then went on when background work reported back, and was still at it."
	case transcript.Interrupted:
		return "interrupted. The user stopped the agent, and has not asked it to go on."
	}
	return "in progress. The agent had not finished answering; some of it may be done already."
}

// place spells a line's number, with its file if that is from before a fork.
func (m *Memory) place(line int) string {
	ancestor, line := m.Place(line)
	if ancestor == nil {
		return strconv.Itoa(line)
	}
	return strconv.Itoa(line) + " of " + prose.Line(filepath.Base(ancestor.Path))
}

// age tells how many prompts ago a line of the transcript was written.
func (m *Memory) age(line int) string {
	if prompts := m.PromptsSince(line); prompts > 0 {
		return strs.Count(prompts, "prompt") + " ago"
	}
	return "in the latest turn"
}

func (m *Memory) tasksCaveat() string {
	switch {
	case m.TasksLine == 0 || !m.SpokeSince(m.TasksLine):
		return "as the agent last listed them"
	case m.PromptsSince(m.TasksLine) == 0:
		return "as the agent listed them before the user's latest words; they may be done or dropped since"
	}
	return "as the agent listed them " + m.age(m.TasksLine) + "; they may be done or dropped since"
}

// tasks shortens every task before it leaves any out.
func (m *Memory) tasks(limit int, detailed bool) string {
	items := make([]string, len(m.Tasks))
	for i, task := range m.Tasks {
		item := task.Subject
		if task.Started {
			item = "(in progress) " + item
		}
		if task.ID != "" {
			item = "#" + task.ID + " " + item
		}
		if detailed && task.Details != "" && task.Details != task.Subject {
			item += ": " + prose.Start(task.Details, 300)
		}
		items[i] = item
	}
	return list(items, limit)
}

func (m *Memory) verdict() string {
	when := m.age(m.Plan.Line)
	switch m.Plan.Verdict {
	case transcript.Approved:
		return "approved by the user " + when + "; it may be carried out already"
	case transcript.Refused:
		return "refused by the user " + when
	}
	return "proposed " + when + " and still being discussed; not approved"
}
