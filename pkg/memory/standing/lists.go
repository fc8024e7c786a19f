package standing

import (
	"strings"
)

// list is a lead-in and the lines that take their meaning from it. Under
// "Never do this:", the item "Use force push" is no order.
type list struct {
	lead  string
	items []string
	// isRule marks a lead-in that makes one rule of all its items. Any other is a condition for each.
	isRule, bulleted bool
}

// listUnder starts a list if a line is a lead-in or a heading that binds what follows.
func listUnder(line string) list {
	bare := strings.Trim(line, "#*_ ")
	isHeading := strings.HasPrefix(line, "#") || strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**")
	if !isHeading && !strings.HasSuffix(bare, ":") || len(bare) > maxRuleSize || !isHeading && isPasted(line) {
		return list{}
	}
	sentences := appendSentences(nil, strings.TrimRight(bare, ":*_ "))
	if len(sentences) == 0 {
		return list{}
	}
	lead := sentences[len(sentences)-1]
	text := withoutFillers(folded(lead))
	if isRule := forbids(text) || opens(text, "always", "only"); isRule || isCondition(text) {
		return list{lead: lead + ":", isRule: isRule}
	}
	return list{}
}

// take adds a line, unless the list has ended before it.
func (l *list) take(item string, isBullet bool) bool {
	switch {
	case l.lead == "":
		return false
	case item == "":
		return l.bulleted || len(l.items) == 0
	case !isBullet && (l.bulleted || !l.isRule || isPasted(item) || listUnder(item).lead != ""):
		return false
	}
	l.items, l.bulleted = append(l.items, item), isBullet
	return true
}

// sentences puts the lead-in before each part of the list that can be judged alone.
func (l *list) sentences() (sentences []string) {
	for _, item := range l.items {
		for _, sentence := range appendSentences(nil, item) {
			sentence = strings.TrimRight(sentence, ".,;:")
			if last := len(sentences) - 1; l.isRule && last >= 0 && len(sentences[last])+len("; ")+len(sentence) <= maxRuleSize {
				sentences[last] += "; " + sentence
			} else {
				sentences = append(sentences, l.lead+" "+sentence)
			}
		}
	}
	return sentences
}
