package transcript

import (
	"iter"
	"maps"
	"slices"
	"strings"

	json "github.com/goccy/go-json"
)

// answersIn yields each question of an AskUserQuestion result with the user's answer, in the order asked.
func answersIn(outcome json.RawMessage) iter.Seq2[string, string] {
	return func(yield func(question, answer string) bool) {
		var form struct {
			Questions []struct {
				Text string `json:"question"`
			} `json:"questions"`
			Answers     map[string]json.RawMessage `json:"answers"`
			Annotations map[string]struct {
				Notes string `json:"notes"`
			} `json:"annotations"`
		}
		decode(outcome, &form)
		var asked []string
		for _, question := range form.Questions {
			asked = append(asked, question.Text)
		}
		for _, question := range append(asked, slices.Sorted(maps.Keys(form.Answers))...) {
			var choices []string
			if raw := form.Answers[question]; !decode(raw, &choices) {
				continue
			} else if len(choices) == 0 {
				choices = []string{textOf(raw)}
			}
			delete(form.Answers, question)
			answer := strings.Join(choices, ", ")
			if notes := form.Annotations[question].Notes; !strings.Contains(answer, notes) {
				answer = strings.TrimSpace(answer + "\n" + notes)
			}
			if !yield(question, answer) {
				return
			}
		}
	}
}
