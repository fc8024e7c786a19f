package memory

import (
	"slices"
	"strings"

	"hookctl/internal/prose"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/memory/standing"
)

// BriefLimit is the most bytes that a brief has.
const BriefLimit = 4000

const rememberHint = "`hookctl remember \"…\"` saves a lasting preference there."

// Pointer is the one line that names a memory file.
func Pointer(path string) string {
	return "This conversation's memory file (earlier messages, open tasks, preferences) is " + path + " and " + rememberHint
}

// Brief is what the agent is told right after a compaction. The path is that of
// the memory file, or empty if it could not be written.
func (m *Memory) Brief(path string) string {
	opening := "A record of this conversation from before the compaction. It asks for nothing new, and later messages take precedence.\n"
	var closing string
	switch {
	case path == "":
	case m.Subagent:
		closing = "\nThe full record is " + path
	default:
		closing = "\nThe full record, with all that the user said, is " + path + " and " + rememberHint
	}
	body := share(BriefLimit-len(opening)-len(closing),
		titled("\n"+m.requestTitle()+":\n", m.request),
		titled("\nOpen tasks, "+m.tasksCaveat()+":\n", func(limit int) string { return m.tasks(limit, false) }),
		m.recentPlan,
		titled("\nThe user's instructions to /compact:\n", func(limit int) string { return quoteWithin(m.Instructions, min(limit, 400)) }),
		titled("\nPreferences (the agent's own notes):\n", m.notes),
		titled("\nStanding instructions that "+m.speaker()+" gave earlier, newest last; some may be superseded:\n", m.earlierRules),
	)
	return prose.Start(opening+body, BriefLimit-len(closing)) + closing
}

func (m *Memory) requestTitle() string {
	if m.Subagent {
		return "This subagent's latest assignment"
	}
	return "The user's latest request"
}

func (m *Memory) speaker() string {
	if m.Subagent {
		return "the main agent"
	}
	return "the user"
}

// recentPlan recalls the verdict on a plan while the talk may still be about it.
func (m *Memory) recentPlan(limit int) string {
	handedOver := len(m.Request) > 0 && m.Request[0].Kind == transcript.Handover
	if m.Plan.Line == 0 || handedOver || m.PromptsSince(m.Plan.Line) > 2 {
		return ""
	}
	title, _, _ := strings.Cut(strings.TrimLeft(m.Plan.Text, "# \n"), "\n")
	if title != "" {
		title = " (“" + prose.Start(title, 80) + "”)"
	}
	return prose.Start("\nThe latest plan"+title+" was "+m.verdict()+".\n", limit)
}

// notes keeps the newest preferences if there is no room for all.
func (m *Memory) notes(limit int) string {
	var notes []string
	for line := range strings.Lines(defused(clean(m.Preferences))) {
		if note, _ := prose.CutBullet(prose.Line(line)); note != "" {
			notes = append(notes, note)
		}
	}
	slices.Reverse(notes)
	lines := slices.Collect(strings.Lines(list(notes, limit)))
	slices.Reverse(lines)
	return strings.Join(lines, "")
}

// earlierRules leaves out those of a request that is short enough to be shown whole.
func (m *Memory) earlierRules(limit int) string {
	const surelyShown = 400
	rules := m.rules
	if len(m.Request) == 1 && len(m.Request[0].Text) <= surelyShown {
		rules = slices.DeleteFunc(slices.Clone(rules), func(r standing.Rule) bool { return r.Line == m.Request[0].Line })
	}
	return ruleList(rules, limit, func(r standing.Rule) string { return "- " + r.Text + "\n" })
}

func ruleList(rules []standing.Rule, limit int, item func(standing.Rule) string) string {
	kept := standing.Fitting(rules, limit-len(omitted(len(rules))), func(r standing.Rule) int { return len(item(r)) })
	var text strings.Builder
	if len(kept) < len(rules) {
		text.WriteString(omitted(len(rules) - len(kept)))
	}
	for _, r := range kept {
		text.WriteString(item(r))
	}
	return text.String()
}
