// Package recall searches what was said in past conversations. It reads the client's transcripts on
// each search and stores nothing, so there is no index to go stale or to keep a deleted conversation.
package recall

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"hookctl/internal/prose"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/config"
	"hookctl/pkg/memory"
)

// MaxLimit is the most passages that one search returns.
const MaxLimit = 100

// Passage is a message, or a part of one, without its secrets.
type Passage struct {
	Time time.Time `json:"time,omitzero"`
	// Speaker is "user" or "agent".
	Speaker    string `json:"speaker"`
	Text       string `json:"text"`
	Project    string `json:"project"`
	Session    string `json:"session"`
	Transcript string `json:"transcript"`
	Line       int    `json:"line"`
	// Missing are the words of the query that the message lacks.
	Missing []string `json:"missing,omitempty"`
}

// Search returns the best passages of the transcripts, the best first. It passes over whatever was said
// where the memory is off. An error names transcripts that could not be read; the others were searched.
func Search(transcripts []string, where config.Switch, query Query, limit int) ([]Passage, error) {
	ranking, allowed := newRanking(query), remembering(where.On)
	var unreadable error
	matching := matcher{ranking: ranking}
	for _, path := range slices.Sorted(slices.Values(transcripts)) {
		err := eachAllowed(path, allowed, func(speech transcript.Speech) { matching.add(path, speech) })
		unreadable = errors.Join(unreadable, err)
	}
	matching.flush()
	passages, best := []Passage{}, ranking.best(limit)
	for _, c := range best {
		// What holds only the common words of a query is no answer to it.
		if c.score < best[0].score/2 {
			break
		}
		ranking.reduce(c)
		passage := passageOf(c.path, c.Speech, c.Text)
		for i, term := range query.terms {
			if c.fits[i] == 0 {
				passage.Missing = append(passage.Missing, term)
			}
		}
		passages = append(passages, passage)
	}
	return passages, unreadable
}

// Around returns the message at a line of a transcript, with the two before it and the four after it.
func Around(path string, line int, where config.Switch) ([]Passage, error) {
	const before, after = 2, 4
	// A paste next to the wanted message should not bury it.
	const longestWanted, longestOther = 16 << 10, 2 << 10
	var speeches []transcript.Speech
	found, later := false, 0
	err := eachAllowed(path, remembering(where.On), func(speech transcript.Speech) {
		switch {
		case speech.Line == line:
			speeches, found = append(speeches, speech), true
		case speech.Queued:
		case speech.Line < line:
			speeches = append(speeches[max(0, len(speeches)-before+1):], speech)
		case later < after:
			speeches, later = append(speeches, speech), later+1
		}
	})
	if err == nil && !found {
		err = fmt.Errorf("line %d of %s holds no message, or the memory is off for its project", line, path)
	}
	if err != nil {
		return nil, err
	}
	var passages []Passage
	for _, speech := range speeches {
		limit := longestOther
		if speech.Line == line {
			limit = longestWanted
		}
		passages = append(passages, passageOf(path, speech, prose.Ends(redacted(speech), limit)))
	}
	return passages, nil
}

// eachAllowed yields the speeches that were neither made in a folder where the memory is off,
// nor in a conversation that started in one.
func eachAllowed(path string, allowed func(dir string) bool, yield func(transcript.Speech)) error {
	if !allowed(transcript.StartFolder(path)) {
		return nil
	}
	return transcript.EachSpeech(path, func(speech transcript.Speech) {
		if speech.Folder == "" || allowed(speech.Folder) {
			yield(speech)
		}
	})
}

// remembering asks once for each folder, since an answer takes several looks at the disk.
func remembering(ask func(dir string) bool) func(dir string) bool {
	answers := map[string]bool{}
	return func(dir string) bool {
		if _, known := answers[dir]; !known {
			answers[dir] = ask(dir)
		}
		return answers[dir]
	}
}

// redacted takes the whole message, since a part may lack the name that gives a secret away.
func redacted(speech transcript.Speech) string {
	return memory.CleanReply(speech.Question, speech.Text)
}

func passageOf(path string, speech transcript.Speech, text string) Passage {
	speaker := "agent"
	if speech.ByUser {
		speaker = "user"
	}
	return Passage{
		Time: speech.Time, Speaker: speaker, Text: text, Project: speech.Folder,
		Session: transcript.SessionOf(path), Transcript: path, Line: speech.Line,
	}
}
