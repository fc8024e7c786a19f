package route

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"hookctl/internal/strs"
)

// Tier is how demanding the main thread's work is.
type Tier uint8

// The tiers. Their numbers are stored in pins.
const (
	Simple Tier = iota
	Medium
	Complex
	// Unjudged work may be of any difficulty.
	Unjudged
)

func (t Tier) String() string {
	return [...]string{"simple", "medium", "complex", "unjudged"}[min(t, Unjudged)]
}

// higher returns the tier that needs the stronger model.
func higher(a, b Tier) Tier {
	if a == Complex || b == Complex {
		return Complex
	}
	return max(a, b)
}

// judge gives the tier of a prompt with that score. A mere "go on" can be judged only in a thread whose work has been.
func judge(prompt string, points int, followsJudged bool) Tier {
	form := formOf(prompt[:min(len(prompt), maxScored)])
	switch {
	case points >= ComplexFrom:
		return Complex
	case form == unknownForm, form == assentForm && !followsJudged:
		return Unjudged
	case points >= MediumFrom, form == orderForm:
		return Medium
	}
	return Simple
}

// The scores at which the tiers start.
const (
	MediumFrom  = 2
	ComplexFrom = 5
)

// maxScored is how much of a prompt is read. A longer one is a paste, and has all the points that length gives.
const maxScored = 16 << 10

// Signal is one reason for a score.
type Signal struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
	Found  string `json:"found"`
}

// Score is the sum of its signals.
type Score []Signal

// Total adds the points up.
func (s Score) Total() (total int) {
	for _, signal := range s {
		total += signal.Points
	}
	return total
}

// score rates a prompt, in a conversation that has made toolCalls so far.
func score(text string, toolCalls int) Score {
	text = strings.ToLower(text[:min(len(text), maxScored)])
	var hard, actions, files []string
	for field := range strings.FieldsSeq(text) {
		switch word := strings.TrimFunc(field, func(r rune) bool { return !unicode.IsLetter(r) }); {
		case isFileName(word):
			files = appendNew(files, word)
		case isHard(word):
			hard = appendNew(hard, word)
		case isAction(word):
			actions = appendNew(actions, word)
		}
	}
	steps, fences := listItems(text), strings.Count(text, "```")/2
	return slices.DeleteFunc(Score{
		{"length", reached(len(text), 200, 600, 2000), fmt.Sprint(len(text), " bytes")},
		{"hard work", min(3*len(hard), 6), strings.Join(hard, ", ")},
		{"changes", min(2*len(actions), 3), strings.Join(actions, ", ")},
		{"files", reached(len(files), 2, 5), strings.Join(files, ", ")},
		{"steps", reached(steps, 3, 6), fmt.Sprint(steps, " list items")},
		{"code", reached(fences, 1), fmt.Sprint(fences, " fenced")},
		{"tool use", reached(toolCalls, 5, 20, 50), fmt.Sprint(toolCalls, " calls so far")},
	}, func(signal Signal) bool { return signal.Points == 0 })
}

// reached counts the thresholds that n has reached.
func reached(n int, thresholds ...int) int {
	count, _ := slices.BinarySearch(thresholds, n+1)
	return count
}

// appendNew collects a few distinct words: more would add no points.
func appendNew(words []string, word string) []string {
	if len(words) == 5 || slices.Contains(words, word) {
		return words
	}
	return append(words, word)
}

func isHard(word string) bool {
	return word == "race" || strs.HasPrefix(word, "architect", "design", "redesign", "refactor", "rewrit", "migrat",
		"debug", "diagnos", "investigat", "analy", "audit", "review", "optimi", "concurren", "deadlock", "leak",
		"flaky", "secur", "vulnerab", "distributed", "algorithm", "tradeoff", "trade-off", "ultrathink", "codebase")
}

func isAction(word string) bool {
	switch word {
	case "implement", "build", "create", "write", "add", "fix", "change", "update", "edit", "replace", "remove",
		"delete", "convert", "port", "upgrade", "integrate", "deploy", "merge", "rebase", "resolve", "test":
		return true
	}
	return false
}

func isFileName(word string) bool {
	extension := path.Ext(word)
	return len(extension) > 1 && len(extension) <= 5 && len(word) > len("e.g")
}

func listItems(text string) (count int) {
	for line := range strings.Lines(text) {
		if strs.HasPrefix(strings.TrimLeft(line, " 0123456789"), "- ", "* ", ". ", ") ") {
			count++
		}
	}
	return count
}
