// Package memory makes the digest of a conversation fit to show. Package render
// words it as a file and as a brief, and package store keeps the file and the notes.
package memory

import (
	"slices"
	"strings"

	"hookctl/internal/parallel"
	"hookctl/internal/strs"
	"hookctl/pkg/conversation"
)

// Memory is a conversation free of secrets, control codes and the client's markup.
type Memory struct {
	conversation.Digest
	// Failures are the commands whose latest run failed, oldest first.
	Failures []Failure
	// Source is the path of the transcript.
	Source string

	// Instructions are those that the user gave to /compact.
	Instructions string
	// Notes belong to the conversation and ProjectNotes to its repository. Both are as they were stored.
	Notes, ProjectNotes []string
}

// New takes over a digest. It redacts before anything is shortened, since a cut could hide what marks a secret.
func New(digest *conversation.Digest, source string) *Memory {
	m := &Memory{Digest: *digest, Source: source, Failures: stillFailing(digest.Runs)}
	m.Runs, m.Commits = nil, latestCommits(digest.Commits)
	// What the user said is judged by the agent's words before it, as they were.
	var endings []conversation.Ending
	parallel.Do(m.cleanSaid, m.cleanWork, func() { endings = cleanedEndings(m.Endings) })
	m.Endings = endings
	return m
}

func (m *Memory) cleanSaid() {
	for i, u := range m.Said {
		// An answer may be a bare password, which only the question shows.
		question := m.RepliesTo(i)
		if u.Manner == conversation.Answer {
			question = u.About
		}
		m.Said[i].Text, m.Said[i].About = CleanReply(question, u.Text), CleanLine(u.About)
	}
}

func cleanedEndings(endings []conversation.Ending) []conversation.Ending {
	cleaned := slices.Clone(endings)
	for i := range cleaned {
		cleaned[i].Words = Clean(cleaned[i].Words)
	}
	return cleaned
}

func (m *Memory) cleanWork() {
	cleanLines := func(texts ...*string) {
		for _, text := range texts {
			*text = CleanLine(*text)
		}
	}
	for i := range m.Questions {
		cleanLines(&m.Questions[i])
	}
	for i := range m.Tasks {
		cleanLines(&m.Tasks[i].ID, &m.Tasks[i].Subject, &m.Tasks[i].Details)
	}
	for i, action := range m.Actions {
		m.Actions[i].Tool, m.Actions[i].Target = CleanLine(action.Tool), CleanLine(m.relative(action.Target))
	}
	for i, file := range m.Files {
		m.Files[i] = CleanLine(m.relative(file))
	}
	for i, failure := range m.Failures {
		m.Failures[i].Command, m.Failures[i].Output = CleanLine(failure.Command), keyError(Clean(failure.Output))
	}
	for i := range m.Jobs {
		cleanLines(&m.Jobs[i].ID, &m.Jobs[i].Description)
	}
	for i := range m.Commits {
		cleanLines(&m.Commits[i].Subject)
	}
	cleanLines(&m.Plan.File, &m.Branch)
	m.Plan.Text = Clean(m.Plan.Text)
}

// relative spells a path from the folder in which the conversation started.
func (m *Memory) relative(path string) string {
	if rest, ok := strings.CutPrefix(path, m.Folder); ok && m.Folder != "" && strs.HasPrefix(rest, "/", `\`) {
		return rest[1:]
	}
	return path
}
