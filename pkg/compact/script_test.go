package compact_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"hookctl/internal/rig"
	"hookctl/pkg/agent/claude/compaction"
	"hookctl/pkg/compact"
	"hookctl/pkg/conversation"
	"hookctl/pkg/output/recovery"
)

// script builds a conversation with Claude Code's tools.
type script struct {
	messages []conversation.Message
	calls    int
}

func (s *script) add(role conversation.Role, blocks ...conversation.Block) *script {
	handle := strconv.Itoa(len(s.messages))
	s.messages = append(s.messages, conversation.Message{Role: role, Blocks: blocks, Handle: handle})
	return s
}

func (s *script) user(text string) *script {
	return s.add(conversation.User, conversation.Block{Text: text})
}

func (s *script) generated(text string) { s.user(text).last().Generated = true }

func (s *script) agent(text string) *script {
	return s.add(conversation.Assistant, conversation.Block{Text: text})
}

func (s *script) last() *conversation.Message { return &s.messages[len(s.messages)-1] }

func (s *script) remind(text string) *script {
	s.last().Blocks = append(s.last().Blocks, conversation.Block{Kind: conversation.Reminder, Text: text})
	return s
}

func (s *script) callBlock(tool string, input rig.Fields) conversation.Block {
	s.calls++
	spelled, _ := json.Marshal(input)
	return conversation.Block{Kind: conversation.Call, CallID: fmt.Sprint("call", s.calls), Tool: tool, Input: spelled}
}

func (s *script) call(tool string, input rig.Fields, result string) *script {
	call := s.callBlock(tool, input)
	s.add(conversation.Assistant, call)
	return s.add(conversation.User, conversation.Block{Kind: conversation.Result, CallID: call.CallID, Text: result})
}

func (s *script) failed() *script {
	s.last().Blocks[0].Failed = true
	return s
}

func (s *script) bash(command, output string) *script {
	return s.call("Bash", rig.Fields{"command": command}, output)
}

func (s *script) read(file, text string) *script {
	return s.call("Read", rig.Fields{"file_path": "/p/" + file}, numbered(text, 1))
}

func (s *script) edit(file, old, updated string) *script {
	return s.call("Edit", rig.Fields{"file_path": "/p/" + file, "old_string": old, "new_string": updated}, "Updated.")
}

func (s *script) write(file, content string) *script {
	return s.call("Write", rig.Fields{"file_path": "/p/" + file, "content": content}, "Done.")
}

// explore adds reads that led nowhere, of some 2,000 tokens each.
func (s *script) explore(files int) *script {
	for range files {
		s.read(fmt.Sprint("other", s.calls, ".txt"), prose(fmt.Sprint("aside ", s.calls), 150))
	}
	return s
}

// prose is lines that all differ, and hold no identifier.
func prose(label string, lines int) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "%s, row %d, with some plain words to fill it\n", label, i+1)
	}
	return text.String()
}

// code is a function of five lines for each number up to count.
func code(stem string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "func %sPart%d() {\n\tsay(\"start of %[1]s %[2]d\")\n", stem, i)
		fmt.Fprintf(&text, "\tsay(\"end of %s %d\")\n}\n\n", stem, i)
	}
	return text.String()
}

func numbered(text string, first int) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		fmt.Fprintf(&out, "%d\t%s", first, line)
		first++
	}
	return out.String()
}

func options(keepTokens int) compact.Options {
	return compact.Options{
		KeepTokens: keepTokens, Folder: "~/saved", Project: "/p", Client: compaction.Client{}, Name: recovery.MovedName,
	}
}

// run compacts, and returns all that the model would read.
func (s *script) run(t *testing.T) (compact.Result, string) {
	t.Helper()
	result, err := compact.Run(s.messages, options(40_000))
	rig.Must(t, err)
	return result, textOf(result.Messages)
}

func textOf(messages []conversation.Message) string {
	var all []string
	for _, message := range messages {
		for _, block := range message.Blocks {
			all = append(all, textsOf(block)...)
		}
	}
	return strings.Join(all, "\n")
}

// textsOf are a block's text, or the strings of its input.
func textsOf(block conversation.Block) []string {
	texts := []string{block.Text}
	var input map[string]json.RawMessage
	_ = json.Unmarshal(block.Input, &input)
	for _, value := range input {
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(value)
		}
		texts = append(texts, text)
	}
	return texts
}

var place = regexp.MustCompile(`@(\d+)\+(\d+)`)

// follow reads the archive at the first place that the text names, as the preface tells the model to.
func follow(t *testing.T, result compact.Result, text string) string {
	t.Helper()
	match := place.FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("no place in %.500q", text)
	}
	first, _ := strconv.Atoi(match[1])
	count, _ := strconv.Atoi(match[2])
	return strings.Join(strings.Split(result.Files[0].Content, "\n")[first-1:first-1+count], "\n")
}

// from is the text from the first occurrence of a part.
func from(text, part string) string { return text[max(0, strings.Index(text, part)):] }
