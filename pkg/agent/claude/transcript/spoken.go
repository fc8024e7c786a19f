package transcript

import (
	"cmp"
	"strings"
	"time"

	"hookctl/internal/private"
	"hookctl/internal/strs"
)

// Speech is one thing that the user or the agent said.
type Speech struct {
	ByUser bool
	Text   string
	// Question is what the agent said last before a user's speech.
	Question string
	// Queued marks the note that the client makes of a waiting message. Most come again as a speech of their own.
	Queued bool
	Time   time.Time
	// Folder is the working folder at the time, where the transcript has told it.
	Folder string
	Line   int
}

// EachSpeech yields the prose of a main conversation in the order of the file, with the branches that
// a rewind left behind: prompts, answers, corrections, replies and plans, but no tool call or output.
func EachSpeech(path string, yield func(Speech)) error {
	file, _, err := private.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var question, folder string
	return eachLine(file, func(number int, line []byte) bool {
		if !mayHoldSpeech(line) {
			return true
		}
		rec := record{line: line}
		if !rec.parse(new([]byte)) || rec.Sidechain || isRewritten(&rec) {
			return true
		}
		folder = cmp.Or(rec.Cwd, folder)
		for _, speech := range speechesIn(&rec) {
			if speech.Text = strings.TrimSpace(speech.Text); speech.Text == "" {
				continue
			}
			speech.Time, speech.Folder, speech.Line = rec.writtenAt(), folder, number
			if !speech.ByUser {
				question = speech.Text
			} else if speech.Question = question; !speech.Queued {
				question = ""
			}
			yield(speech)
		}
		return true
	})
}

// isRewritten reports a message that a compaction wrote again, or that the client made up.
func isRewritten(rec *record) bool {
	return rec.CopyOf != "" || rec.RowSource == "hook" || rec.Message.Model == syntheticModel
}

// mayHoldSpeech spares the decoding of most bytes. Within a JSON string a quote is escaped,
// so a quoted word that is found here belongs to the record's structure.
func mayHoldSpeech(line []byte) bool {
	holds := func(text string) bool { return strs.NeedleOf(text).InBytes(line) }
	switch {
	case isRequestCopy(line):
		return false
	case holds(`"tool_result"`):
		return holds("the user said:") || holds(`"answers"`)
	case holds(`"tool_use"`):
		return holds(`"text"`) || holds(`"plan"`)
	}
	return true
}

func speechesIn(rec *record) (speeches []Speech) {
	blocks := rec.Message.Content
	switch attachment := rec.Attachment; {
	case rec.Type == "assistant" && !rec.APIError:
		speeches = append(speeches, Speech{Text: joinText(blocks)})
		for _, b := range blocks {
			if b.Input != nil && b.Name == "ExitPlanMode" {
				speeches = append(speeches, Speech{Text: b.Input.Plan})
			}
		}
	case rec.Type == "user":
		return userSpeeches(rec)
	case attachment.isTyped():
		return []Speech{{ByUser: true, Text: asTyped(textOf(attachment.Prompt))}}
	case rec.Operation == "enqueue":
		return []Speech{{ByUser: true, Queued: true, Text: asTyped(textOf(rec.Content))}}
	}
	return speeches
}

func userSpeeches(rec *record) (speeches []Speech) {
	byMachine := rec.Origin.machine() || rec.Source == "system"
	if byMachine || rec.Meta || rec.Summary {
		return nil
	}
	for _, b := range rec.Message.Content {
		if b.Type != "tool_result" {
			continue
		}
		// The call is not known here, so it is judged as the kind that is trusted least.
		if result := rec.textOf(b); b.Failed && wasRefused(rec, block{Name: "mcp__"}, result) {
			return []Speech{{ByUser: true, Text: correction(result)}}
		}
		for question, answer := range answersIn(rec.bulk().Outcome) {
			speeches = append(speeches, Speech{Text: question}, Speech{ByUser: true, Text: answer})
		}
		return speeches
	}
	return []Speech{{ByUser: true, Text: asTyped(joinText(rec.Message.Content))}}
}

func asTyped(prompt string) string {
	text, _ := slashCommand(Typed(prompt))
	return text
}
