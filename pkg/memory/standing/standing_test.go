package standing

import (
	"strings"
	"testing"

	"hookctl/pkg/agent/claude/transcript"
)

func rulesIn(texts ...string) string {
	var said []transcript.Utterance
	for _, text := range texts {
		said = append(said, transcript.Utterance{Text: text})
	}
	var found []string
	for _, rule := range Rules(said) {
		found = append(found, rule.Text)
	}
	return strings.Join(found, "|")
}

func TestRules(t *testing.T) {
	for _, rule := range []string{
		"Never touch vendor/", "always run the tests with -race", "Please don't commit anything.", "From now on, answer in German.",
		"Use pnpm, not npm.", "Only edit files under src/.", "Every handler must log its errors.", "Nunca uses sudo aquí.", "不要修改配置文件。",
		"Can you please never push to main?", `"vendor/" must never be edited.`, "Never rebase and then push.", "Never push to main, merge or deploy.",
		"Never push to main; open a PR instead.", "Always use tabs, and remove trailing whitespace.", "Make sure to commit after every change.",
	} {
		if got := rulesIn("Mend the cart. " + rule); got != rule {
			t.Errorf("%q gave %q", rule, got)
		}
	}
}

func TestWhatIsNoRule(t *testing.T) {
	for _, text := range []string{
		"Never mind!", "so always going to be slow?", "I don't know why it fails.", "Don't worry about it.", "It never worked before.",
		"Push the branch.", "Make sure to push it.", "```\nAlways run this first.\n```", "> Never edit this file.", "Keep going.", "why do we never use it",
		"Don't ask, just drop the staging table.", "It broke\nnpm WARN deprecated foo@1: Do not use this package.",
		"warning: never use gets", "Can you please push it?", `"Never mind the tests" was his answer`,
	} {
		if got := rulesIn(text); got != "" {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestARuleIsShownWithWhatItsMeaningNeeds(t *testing.T) {
	for text, want := range map[string]string{
		"Push the branch and never use force":                                           "…never use force",
		"Never push to main, and delete the old branch.":                                "Never push to main…",
		"Make sure the build passes and then deploy it.":                                "Make sure the build passes…",
		"Don't:\n- use mocks\n- always retry\n\nAlways use tabs.":                       "Don't: use mocks; always retry|Always use tabs.",
		"Things you must never do:\n\n1. Use force push.\n2. Skip CI.":                  "Things you must never do: Use force push; Skip CI",
		"Mend it. Do not edit these files:\na.go\nb.go":                                 "Do not edit these files: a.go; b.go",
		"## Never\n- Use cgo\n## Style\n- Always use tabs":                              "Never: Use cgo|Always use tabs",
		"Things not to do:\n- use mocks\n- always retry":                                "Things not to do: use mocks; always retry",
		"For this project:\n- Use pnpm, not npm":                                        "For this project: Use pnpm, not npm",
		"The tests are not passing, please fix:\n- Push to main\n- Never touch vendor/": "Never touch vendor/",
		"On that page:\n1. Add a button\n2. Never use inline styles":                    "On that page: Never use inline styles",
		"Why is this not working:\nconst a = 1\nDon't use lodash.":                      "Don't use lodash.",
		"Never use npm, just delete the lock file.":                                     "Never use npm…",
		"In the web folder:\n- never use npm":                                           "In the web folder: never use npm",
		"Mend these and push:\n- the cart\n- never use floats":                          "never use floats",
	} {
		if got := rulesIn(text); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestARepeatedRuleStandsAtItsLatestPlace(t *testing.T) {
	if got := rulesIn("Always use tabs.", "Never use cgo.", "always use tabs"); got != "Never use cgo.|always use tabs" {
		t.Errorf("got %q", got)
	}
}

func FuzzRules(f *testing.F) {
	f.Add("Fix it, and **never** touch `a. b`.\n- Don’t log keys。不要")
	f.Fuzz(func(t *testing.T, text string) {
		for _, rule := range Rules([]transcript.Utterance{{Text: text}}) {
			for word := range strings.FieldsSeq(rule.Text) {
				if !strings.Contains(text, strings.TrimRight(strings.TrimPrefix(word, "…"), "…:;")) {
					t.Errorf("%q is not the user's word", word)
				}
			}
		}
	})
}
