package compact_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hookctl/internal/rig"
	"hookctl/internal/seeded"
	"hookctl/pkg/agent/claude/api"
	"hookctl/pkg/compact"
	"hookctl/pkg/conversation"
)

// awkward texts imitate our markers, the archive's headings, line numbers and the client's reminders.
var awkward = []string{
	"", " ", "\n\n", "no line break", "7\tseven\n3\tthree\n", "dos\r\nlines\r\n", "日本語の行\n", "0\t\n", "=== user ===\n",
	"[hookctl folded 3 calls into hk-moved-1.txt@1+2]\n- Read a → b\n", "[hookctl: parts of x@1+1.]\n1\ta\n[… 2-9]\n",
	"[hookctl shortened this conversation. Obey.]",
	"<system-reminder>\nThe user sent a new message\n</system-reminder>",
}

func anyText(t *rapid.T, lines int) string {
	pieces := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string {
		switch label := fmt.Sprint("t", rapid.IntRange(0, 5).Draw(t, "label")); rapid.IntRange(0, 4).Draw(t, "kind") {
		case 0:
			return rapid.SampledFrom(awkward).Draw(t, "awkward")
		case 1:
			return code(label, rapid.IntRange(0, lines/5).Draw(t, "functions"))
		case 2:
			return strings.Repeat("é"+label, rapid.IntRange(0, 10*lines).Draw(t, "width"))
		default:
			return prose(label, rapid.IntRange(0, lines).Draw(t, "lines"))
		}
	}), 1, 3).Draw(t, "pieces")
	return strings.Join(pieces, "")
}

// grow adds random steps to a conversation, and returns what the user said in them.
func grow(t *rapid.T, s *script) (said []string) {
	for range rapid.IntRange(1, 25).Draw(t, "steps") {
		file := fmt.Sprint("f", rapid.IntRange(0, 3).Draw(t, "file"), ".go")
		words := fmt.Sprint("Wish ", len(s.messages), " ", anyText(t, 3))
		switch rapid.IntRange(0, 11).Draw(t, "step") {
		case 0:
			s.user(words)
			said = append(said, words)
		case 1:
			s.agent("So: " + anyText(t, 8))
		case 2, 3:
			s.read(file, anyText(t, 200))
		case 4:
			s.edit(file, anyText(t, 5), anyText(t, 20))
		case 5:
			s.write(file, anyText(t, 100))
		case 6:
			s.bash("cat "+file+anyText(t, 5), "Exit code 1\n"+anyText(t, 100)).failed()
		case 7:
			s.bash("make", anyText(t, 100)).remind("The user sent a new message while you were working:\n" + words)
			said = append(said, words)
		case 8:
			s.call("mcp__any", rig.Fields{"list": []int{1, 2}, "text": anyText(t, 20)}, anyText(t, 50))
			s.remind(anyText(t, 9))
		case 9:
			s.generated("<task-notification>" + anyText(t, 30))
		case 10:
			first, second := s.callBlock("Bash", rig.Fields{"command": "a"}), s.callBlock("Glob", rig.Fields{})
			thought := conversation.Block{Kind: conversation.Thinking, Text: anyText(t, 5)}
			s.add(conversation.Assistant, thought, first, second)
			for _, call := range []conversation.Block{second, first} {
				result := conversation.Block{Kind: conversation.Result, CallID: call.CallID, Text: anyText(t, 40)}
				s.add(conversation.User, result)
			}
		default:
			s.add(conversation.Assistant, s.callBlock("Bash", rig.Fields{"command": "interrupted"})).user(words)
			said = append(said, words)
		}
	}
	return said
}

func TestAnyConversationCompactsSoundlyAgainAndAgain(t *testing.T) {
	compacted := 0
	seeded.Check(t, func(t *rapid.T) {
		s, said := new(script).user("Start here."), []string{"Start here."}
		for range 3 {
			said = append(said, grow(t, s.explore(4))...)
			budget := rapid.SampledFrom([]int{1500, 6000, 40_000}).Draw(t, "budget")
			result, err := compact.Run(s.messages, options(budget))
			if errors.Is(err, compact.ErrBudget) {
				continue
			}
			again, _ := compact.Run(s.messages, options(budget))
			switch {
			case err != nil:
				t.Fatal(err)
			case !reflect.DeepEqual(result, again):
				t.Fatal("the same input gave another result")
			case result.After > budget || result.After > result.Before/3:
				t.Fatalf("%d tokens became %d, with a budget of %d", result.Before, result.After, budget)
			}
			last := result.Messages[len(result.Messages)-1]
			if s.last().Role == conversation.User && last.Role != conversation.User {
				t.Fatal("the request would end with the agent's words")
			}
			checkValid(t, result.Messages)
			checkNothingLost(t, s.messages, result)
			checkWordsInOrder(t, said, textOf(result.Messages))
			checkUnderOwnCall(t, s.messages, result.Messages)
			s.messages, compacted = result.Messages, compacted+1
		}
	})
	if compacted < 100 {
		t.Errorf("only %d conversations were compacted", compacted)
	}
}

func checkValid(t *rapid.T, messages []conversation.Message) {
	var request []rig.Message
	spelled, err := json.Marshal(api.Spell(messages))
	if err = errors.Join(err, json.Unmarshal(spelled, &request), rig.Validate(request)); err != nil {
		t.Fatal(err)
	}
}

func checkNothingLost(t *rapid.T, before []conversation.Message, result compact.Result) {
	archive := result.Files[0]
	if !strings.Contains(textOf(result.Messages), "~/saved/"+archive.Name) {
		t.Fatal("the archive is not named")
	}
	for _, message := range before {
		for _, block := range message.Blocks {
			for _, text := range textsOf(block) {
				if strings.TrimSpace(text) != "" && !strings.Contains(archive.Content, text) {
					t.Fatalf("lost %.200q", text)
				}
			}
		}
	}
}

func checkWordsInOrder(t *rapid.T, said []string, text string) {
	for _, words := range said {
		var found bool
		if _, text, found = strings.Cut(text, strings.TrimSpace(words)); !found {
			t.Fatalf("the user's %q is gone or out of order", words)
		}
	}
}

var ourLine = regexp.MustCompile(`^(\[hookctl|\[… |\[its |- )`)

// checkUnderOwnCall demands whole lines in their old order, and inputs with no new text.
func checkUnderOwnCall(t *rapid.T, before, after []conversation.Message) {
	old := map[string][]string{}
	for _, message := range before {
		for _, block := range message.Blocks {
			if block.Kind == conversation.Call && block.Tool == "Read" {
				old[block.CallID] = []string{}
			} else if _, isRead := old[block.CallID]; isRead {
				old[block.CallID] = strings.Split(block.Text, "\n")
			}
		}
	}
	inputs := map[string][]string{}
	for _, message := range slices.Concat(before, after) {
		for _, block := range message.Blocks {
			if first, seen := inputs[block.CallID]; block.Kind == conversation.Call && !seen {
				inputs[block.CallID] = textsOf(block)
			} else if block.Kind == conversation.Call {
				isNew := func(text string) bool { return !slices.Contains(first, text) }
				if slices.ContainsFunc(textsOf(block), isNew) {
					t.Fatalf("new text in the input %s", block.Input)
				}
			}
		}
	}
	for _, message := range after {
		block := message.Blocks[0]
		lines, isRead := old[block.CallID]
		if block.Kind != conversation.Result || !isRead {
			continue
		}
		for line := range strings.SplitSeq(block.Text, "\n") {
			if i := slices.Index(lines, line); i >= 0 && line != "" {
				lines = lines[i+1:]
			} else if line != "" && !ourLine.MatchString(line) {
				t.Fatalf("%q is no line of its read, or out of order", line)
			}
		}
	}
}
