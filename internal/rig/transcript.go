package rig

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Transcript spells a conversation as Claude Code records it.
type Transcript struct {
	// Parent is the record that the next one follows. Setting it back is a rewind.
	Parent  string
	text    strings.Builder
	records int
}

func (t *Transcript) String() string { return t.text.String() }

// Len is the size in bytes.
func (t *Transcript) Len() int { return t.text.Len() }

// Add appends a record, with its links.
func (t *Transcript) Add(record Fields) *Transcript {
	t.records++
	id := fmt.Sprintf("%08d-0000-4000-8000-000000000000", t.records)
	record["uuid"], record["parentUuid"], t.Parent = id, t.Parent, id
	line, _ := json.Marshal(record) // Tests give it plain values.
	t.text.Write(append(line, '\n'))
	return t
}

// Turn is a record of a user or an assistant, whose content is a text or blocks.
func Turn(role string, content any) Fields {
	return Fields{"type": role, "message": Fields{"role": role, "content": content}}
}

// With sets one more field.
func (f Fields) With(key string, value any) Fields {
	f[key] = value
	return f
}

// Prompt adds what a user typed.
func (t *Transcript) Prompt(text string) *Transcript { return t.Add(Turn("user", text)) }

// Reply adds the text with which the agent ends its turn.
func (t *Transcript) Reply(text string) *Transcript {
	return t.Add(Turn("assistant", []Fields{{"type": "text", "text": text}}))
}

// Call adds a tool call, what the model read of it, and the client's own account.
func (t *Transcript) Call(tool string, input Fields, result string, outcome any) *Transcript {
	return t.call(tool, input, Fields{"content": result}, outcome)
}

// Fail adds a tool call that ended in an error.
func (t *Transcript) Fail(tool string, input Fields, result string) *Transcript {
	return t.call(tool, input, Fields{"content": result, "is_error": true}, "Error: "+result)
}

func (t *Transcript) call(tool string, input, result Fields, outcome any) *Transcript {
	id := fmt.Sprint("toolu_", t.records)
	t.Add(Turn("assistant", []Fields{{"type": "tool_use", "id": id, "name": tool, "input": input}}))
	result["type"], result["tool_use_id"] = "tool_result", id
	return t.Add(Turn("user", []Fields{result}).With("toolUseResult", outcome))
}

// Compact adds a compaction and its summary.
func (t *Transcript) Compact(summary string) *Transcript {
	boundary := Fields{"type": "system", "subtype": "compact_boundary", "logicalParentUuid": t.Parent}
	t.Parent = ""
	return t.Add(boundary).Add(Turn("user", summary).With("isCompactSummary", true))
}
