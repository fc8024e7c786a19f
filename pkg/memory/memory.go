// Package memory carries a conversation through compactions: as a Markdown file
// in the project, a brief right after each compaction, and a pointer beside each
// prompt. All three are worded as a record, since an agent that is handed a
// finished request as an order carries it out again.
package memory

import (
	"strings"
	"unicode"

	"hookctl/internal/prose"
	"hookctl/internal/strs"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/memory/redact"
	"hookctl/pkg/memory/standing"
)

// Memory is a conversation made fit to show: free of secrets and control codes.
type Memory struct {
	transcript.Conversation
	// Source is the path of the transcript.
	Source string
	// Instructions are those that the user gave to /compact.
	Instructions string
	// Preferences is the body of that section, as it stands in the file.
	Preferences string
	rules       []standing.Rule
}

// Build reads the memory of a transcript.
func Build(path string) (*Memory, error) {
	conversation, err := transcript.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m := &Memory{Conversation: *conversation, Source: path}
	m.scrub()
	m.rules = standing.Rules(m.Said)
	return m, nil
}

// scrub comes before anything is shortened, since a cut could hide what marks a secret.
func (m *Memory) scrub() {
	for _, utterances := range [][]transcript.Utterance{m.Said, m.Request} {
		for i, u := range utterances {
			utterances[i].Text, utterances[i].About = redact.Reply(u.Question(), printable(u.Text)), cleanLine(u.About)
		}
	}
	for i, task := range m.Tasks {
		m.Tasks[i].ID, m.Tasks[i].Subject, m.Tasks[i].Details = cleanLine(task.ID), cleanLine(task.Subject), cleanLine(task.Details)
	}
	for i, action := range m.Actions {
		m.Actions[i].Tool, m.Actions[i].Target = cleanLine(action.Tool), m.relative(cleanLine(action.Target))
	}
	for i, file := range m.Files {
		m.Files[i] = m.relative(cleanLine(file))
	}
	for i, failure := range m.Failures {
		m.Failures[i].Command, m.Failures[i].Output = cleanLine(failure.Command), keyError(defused(clean(failure.Output)))
	}
	for i, job := range m.Jobs {
		m.Jobs[i].ID, m.Jobs[i].Description = cleanLine(job.ID), cleanLine(job.Description)
	}
	m.Reply, m.Plan.Text, m.Plan.File = defused(clean(m.Reply)), defused(clean(m.Plan.Text)), cleanLine(m.Plan.File)
}

func (m *Memory) relative(path string) string {
	if rest, ok := strings.CutPrefix(path, m.Folder); ok && m.Folder != "" && strs.HasPrefix(rest, "/", `\`) {
		return rest[1:]
	}
	return path
}

func clean(text string) string { return redact.Text(printable(text)) }

// printable leaves "\n" as the only line break, so that quoting each line quotes all of it.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~' || r == '\n' || r == '\t':
			return r
		case strings.ContainsRune("\r\v\f\u0085\u2028\u2029", r):
			return '\n'
		case unicode.IsControl(r):
			return -1
		}
		return r
	}, strs.StripEscapes(strings.ReplaceAll(text, "\r\n", "\n")))
}

// cleanLine is for the words of the agent and its tools.
func cleanLine(text string) string { return prose.Line(defused(clean(text))) }

// defused keeps text that is not the client's from passing for its markup.
func defused(text string) string {
	if !strings.Contains(text, "<") {
		return text
	}
	for _, tag := range [...]string{"system-reminder", "task-notification", "local-command-", "ide_"} {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "<"+tag, "‹"+tag), "</"+tag, "‹/"+tag)
	}
	return text
}
