// Package standing picks out the sentences in which a user gave an instruction
// that is meant to last. It goes by wording alone, and knows English best.
package standing

import (
	"cmp"
	"slices"
	"strings"

	"hookctl/pkg/agent/claude/transcript"
)

// Rule is a sentence in which the user gave a standing instruction.
type Rule struct {
	Text   string
	Line   int
	weight weight
}

// Rules returns the rules in what was said, oldest first. A repeated
// one stands at its latest place.
func Rules(said []transcript.Utterance) (rules []Rule) {
	seen := map[string]bool{}
	for _, u := range slices.Backward(said) {
		if u.Kind == transcript.Handover {
			continue // The agent wrote it.
		}
		text := u.Text
		if u.Kind == transcript.Command {
			_, text, _ = strings.Cut(text, " ")
		}
		for _, sentence := range slices.Backward(ownSentences(text)) {
			sentence, w := ruleIn(sentence)
			if w == notARule {
				continue
			}
			if key := strings.ToLower(strings.TrimRight(sentence, ".!")); !seen[key] {
				seen[key] = true
				// The rules of a long text are as likely to be a pasted document's.
				if len(text) > 4000 {
					w--
				}
				rules = append(rules, Rule{sentence, u.Line, w})
			}
		}
	}
	slices.Reverse(rules)
	return rules
}

// Fitting keeps as many as fit, in their order. The firmest go first, and
// among equals the oldest and the newest by turns: people lay down the ground
// rules at the start, and change them later.
func Fitting(rules []Rule, budget int, size func(Rule) int) (kept []Rule) {
	order := make([]int, len(rules))
	for i := range order {
		order[i] = i
	}
	fromEdge := func(i int) int { return min(2*i+1, 2*(len(rules)-1-i)) }
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(rules[b].weight, rules[a].weight), cmp.Compare(fromEdge(a), fromEdge(b)))
	})
	fits := make([]bool, len(rules))
	for _, i := range order {
		if needed := size(rules[i]); needed <= budget {
			budget, fits[i] = budget-needed, true
		}
	}
	for i, r := range rules {
		if fits[i] {
			kept = append(kept, r)
		}
	}
	return kept
}
