package standing

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
)

// weight is how surely a sentence is meant to last.
type weight int

const (
	notARule weight = iota
	soft            // "use tabs, not spaces", "make sure it builds"
	firm            // "don't touch the tests", "I prefer small commits"
	lasting         // "never", "always", "from now on"
)

const maxRuleSize = 400

// ruleIn judges a sentence by the words that open its clauses, and returns the
// rule in it. An order to do something once is no rule, and is cut from
// either end of one: shown again, it would be carried out again.
func ruleIn(sentence string) (string, weight) {
	if len(sentence) < 8 || len(sentence) > maxRuleSize {
		return "", notARule
	}
	text := folded(sentence)
	opening := withoutFillers(text)
	if request, ok := after(opening, "can you please", "could you please", "would you please", "will you please"); ok {
		w := weighClause(request)
		return sentence, when(w > soft && !isTemporary(text), w)
	}
	if strs.HasSuffix(strings.TrimRight(sentence, "!) "), "?", "？", ":") ||
		opens(opening, "why", "how", "what", "is", "are", "does", "did", "can", "could", "should", "do we", "do you") {
		return "", notARule // A question, with or without its mark.
	}
	if end := oneTimeOrderIn(text, opening); end > 0 {
		rule, w := ruleIn(sentence[:end])
		// "Don't ask, just delete it" is about that one thing.
		return rule + "…", when(w != firm || !strings.HasPrefix(text[end:], ", just "), w)
	}
	statement, _, _ := strings.Cut(opening, ": ")
	best, from := max(weighClause(opening), weighStatement(opening), weighStatement(statement+" ")), 0
	for last, at := 0, nextClause(text); at < len(text); last, at = at, at+nextClause(text[at:]) {
		clause, before := withoutFillers(text[at:]), strings.TrimSpace(text[:at])
		w := weighClause(clause)
		if strs.HasSuffix(before, ":", ";") && len(before) > len(statement) && (isCondition(statement) || forbids(statement)) {
			best = max(best, w, weighStatement(clause)) // An item of a list.
		}
		// After "and", a clause may share the subject of the one before: "they log and don't retry".
		if w <= soft || strs.HasSuffix(before, " and", " but") && !strs.HasSuffix(before, ", and", ", but") && (hasSubject(opening) || hasSubject(text[last:])) {
			continue
		}
		if best == notARule && standsAlone(opening, before, clause) {
			from = len(text) - len(clause)
		}
		best = max(best, w)
	}
	if best == firm && opens(opening, "if") || best > soft && isTemporary(text) {
		best = soft
	}
	if from > 0 {
		sentence = "…" + sentence[from:]
	}
	return sentence, best
}

// oneTimeOrderIn finds where a rule goes on with an order to do one thing, or returns 0.
func oneTimeOrderIn(text, opening string) int {
	if !opens(opening, "never", "always", "don't", "don’t", "do not", "make sure", "be sure", "ensure") || strings.Contains(text, ": ") {
		return 0
	}
	for at := range text {
		rest := text[at:]
		// "Never rebase and then push" forbids the two together.
		joins := strs.HasPrefix(rest, ", and ", ", then ", ", just ", "; ") || strings.HasPrefix(rest, " and then ") && !forbids(opening)
		if !joins {
			continue
		}
		// "Open a PR instead" is part of the rule, and "open the PR" is not.
		clause := withoutFillers(rest[1:])
		if _, object, _ := strings.Cut(clause, " "); isOneTimeOrder(clause) && opens(object, "the", "it", "this", "that", "them", "to") {
			return at
		}
	}
	return 0
}

// folded is a sentence in lower case and without emphasis, with each byte in its place.
func folded(sentence string) string {
	text := []byte(strings.ReplaceAll(sentence, "**", "  "))
	for i, c := range text {
		if c >= 'A' && c <= 'Z' {
			text[i] += 'a' - 'A'
		}
	}
	return string(text)
}

// standsAlone reports a clause that keeps its meaning without what comes before it.
func standsAlone(opening, before, clause string) bool {
	return strs.HasSuffix(before, " and", " but", ";", " -", "—") &&
		!isCondition(opening) && !opens(opening, "use") && !strings.Contains(before, ": ") &&
		!strs.Contains(strings.TrimRight(clause, ".!")+" ", " it ", " them ", " that ", " this ", " there ", " else ")
}

func isCondition(text string) bool {
	return opens(text, "if", "when", "whenever", "for", "in", "on", "before", "after", "unless", "while")
}

func forbids(text string) bool {
	text = strings.ReplaceAll(text, "’", "'")
	if rest, ok := after(text, "don't", "dont", "do not", "never", "stop"); ok {
		return rest == "" || isOrder(rest) && !opens(rest, "forget") || opens(text, "stop")
	}
	return strs.Contains(" "+text+" ", " must never ", " must not ", " should never ", " should not ", " shouldn't ", " not to ", " never do ", " not allowed ",
		" don't want ", " don'ts ", " avoid ", " forbidden ", " banned ", " bad ", " anti-pattern", " off limits", " off-limits")
}

func isTemporary(text string) bool {
	return strs.Contains(text, "for now", "right now", "this time", "for the moment") || strs.HasSuffix(strings.TrimRight(text, ".!"), " yet")
}

func nextClause(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] != ' ' {
			continue
		}
		if before := text[:i]; strings.IndexByte(",;:", text[i-1]) >= 0 || strs.HasSuffix(before, " and", " but", " -", "—", " please") {
			return i + 1
		}
	}
	return len(text)
}

func withoutFillers(clause string) string {
	for {
		clause = strings.TrimLeft(clause, " ,.!:(_-")
		rest, ok := after(clause, "please", "pls", "and", "also", "but", "oh", "ok", "okay", "btw", "just", "yes", "yeah", "actually",
			"then", "now", "again", "so", "let's", "lets", "let’s", "try to", "i want you to", "i need you to", "i told you to")
		if !ok {
			return clause
		}
		clause = rest
	}
}

func hasSubject(text string) bool {
	return opens(text, "i", "i'm", "i've", "we", "we're", "it", "it's", "they", "this", "that", "these", "those", "the", "there", "if", "my", "our", "some", "you")
}

func when(condition bool, w weight) weight {
	if condition {
		return w
	}
	return notARule
}

func opens(text string, phrases ...string) bool {
	_, ok := after(text, phrases...)
	return ok
}

// after returns what follows the phrase that opens a text.
func after(text string, phrases ...string) (rest string, ok bool) {
	i := slices.IndexFunc(phrases, func(phrase string) bool {
		return text != "" && text[0] == phrase[0] && strings.HasPrefix(text, phrase) &&
			(len(text) == len(phrase) || strings.IndexByte(" ,.!:", text[len(phrase)]) >= 0)
	})
	if i < 0 {
		return "", false
	}
	return strings.TrimLeft(text[len(phrases[i]):], " ,:"), true
}
