// Package transcript reads Claude Code's transcripts, and is the only code that
// knows their format: JSON Lines, undocumented, and changing by the week. So
// whatever is unknown or malformed is skipped, and memory use does not follow
// the size of a file or a line.
package transcript

import (
	"bytes"
	"errors"
	"strings"
	"time"

	json "github.com/goccy/go-json"
)

// record is one line, without the results of tools. Those are most of the bytes
// and seldom matter, so they are decoded on demand.
type record struct {
	header
	Source         string `json:"promptSource"`
	Origin         origin `json:"origin"`
	Denial         string `json:"toolDenialKind"`
	Branch         string `json:"gitBranch"`
	PermissionMode string `json:"permissionMode"`
	// CopyOf is the id of the record that a compaction has kept as this one.
	CopyOf     string `json:"copyOf"`
	RowSource  string `json:"rowSource"`
	Permission struct {
		Decision string `json:"decision"`
	} `json:"permissionDecision"`
	// A progress record has these two.
	CallID string `json:"toolUseID"`
	Data   struct {
		Type string `json:"type"`
	} `json:"data"`
	Operation string `json:"operation"`
	Message   struct {
		Model      string  `json:"model"`
		StopReason string  `json:"stop_reason"`
		Content    []block `json:"content"`
	} `json:"message"`
	Attachment struct {
		attachmentHeader
		Prompt  content `json:"prompt"`
		Content content `json:"content"`
	} `json:"attachment"`
	Content content `json:"content"`

	number  int
	line    []byte
	results *results
}

// syntheticModel is the model of an agent's message that the client or a mod wrote.
const syntheticModel = "<synthetic>"

// writtenAt is zero for a record that does not say. Few callers ask, so it is decoded on demand.
func (rec *record) writtenAt() time.Time {
	var stamped struct {
		Time string `json:"timestamp"`
	}
	decode(rec.line, &stamped)
	at, _ := time.Parse(time.RFC3339, stamped.Time)
	return at
}

// results are the bulky parts of a record.
type results struct {
	Message struct {
		Content []struct {
			CallID  string  `json:"tool_use_id"`
			Content content `json:"content"`
		} `json:"content"`
	} `json:"message"`
	Outcome json.RawMessage `json:"toolUseResult"`
}

func (rec *record) bulk() *results {
	if rec.results == nil {
		rec.results = new(results)
		decode(rec.line, rec.results)
	}
	return rec.results
}

// textOf is what the model read as the result of a call.
func (rec *record) textOf(result block) string {
	for _, b := range rec.bulk().Message.Content {
		if b.CallID == result.CallID {
			return textOf(b.Content)
		}
	}
	return ""
}

// parse reports whether the record's line is JSON.
func (rec *record) parse(scratch *[]byte) bool {
	if !rec.parseAroundOutcome(scratch) && !decode(rec.line, rec) {
		return false
	}
	if len(rec.Message.Content) == 0 && rec.isMessage() {
		if text := plainText(rec.line); text != "" {
			rec.Message.Content = []block{{Type: "text", Text: text}}
		}
	}
	return true
}

// parseAroundOutcome saves reading the client's own account of a tool's result, which is a third of a transcript's
// bytes. The account stands between two known keys, and inside a string a key's quotes would be escaped.
// If the line is not laid out so, the record is left empty.
func (rec *record) parseAroundOutcome(scratch *[]byte) bool {
	const worthSaving, longestTail = 2 << 10, 1 << 10
	if len(rec.line) < worthSaving {
		return false
	}
	tail := rec.line[len(rec.line)-longestTail:]
	after := bytes.Index(tail, []byte(`,"sourceToolAssistantUUID":"`))
	if after < 0 {
		return false
	}
	head, _, found := bytes.Cut(rec.line[:len(rec.line)-longestTail], []byte(`"toolUseResult":{`))
	if !found {
		return false
	}
	*scratch = append(append((*scratch)[:0], head...), tail[after+1:]...)
	if decode(*scratch, rec) && rec.UUID != "" && rec.Type != "" {
		return true
	}
	*rec = record{number: rec.number, line: rec.line}
	return false
}

// content is a string or a list of blocks.
type content = json.RawMessage

type block struct {
	Type   string     `json:"type"`
	Text   string     `json:"text"`
	ID     string     `json:"id"`
	Name   string     `json:"name"`
	Input  *toolInput `json:"input"`
	CallID string     `json:"tool_use_id"`
	Failed bool       `json:"is_error"`
	// ran marks a call that is known to have been let through.
	ran bool
}

// toolInput holds the arguments of all the tools that we know.
type toolInput struct {
	Command     string     `json:"command"`
	Description string     `json:"description"`
	Background  bool       `json:"run_in_background"`
	File        string     `json:"file_path"`
	Notebook    string     `json:"notebook_path"`
	Pattern     string     `json:"pattern"`
	URL         string     `json:"url"`
	Query       string     `json:"query"`
	Skill       string     `json:"skill"`
	Plan        string     `json:"plan"`
	PlanFile    string     `json:"planFilePath"`
	Todos       []listItem `json:"todos"`
	TaskID      id         `json:"taskId"`
	Subject     string     `json:"subject"`
	Status      string     `json:"status"`
	JobID       string     `json:"task_id"`
	ShellID     string     `json:"shell_id"`
	BashID      string     `json:"bash_id"`
	Questions   []struct {
		Text    string `json:"question"`
		Options []struct {
			Label string `json:"label"`
		} `json:"options"`
	} `json:"questions"`
}

// outcome is the client's own account of a tool's result.
type outcome struct {
	BackgroundID string `json:"backgroundTaskId"`
	Async        bool   `json:"isAsync"`
	AgentID      string `json:"agentId"`
	Success      *bool  `json:"success"`
	Plan         string `json:"plan"`
	File         string `json:"filePath"`
	Task         struct {
		ID id `json:"id"`
	} `json:"task"`
}

func outcomeOf(rec *record) (o outcome) {
	decode(rec.bulk().Outcome, &o)
	return o
}

// id is spelt as a string or as a number.
type id string

func (i *id) UnmarshalJSON(data []byte) error {
	*i = id(bytes.Trim(data, `"#`))
	return nil
}

// decode reports whether data is JSON. A field of an unexpected type stays empty.
func decode(data []byte, into any) bool {
	if len(data) == 0 {
		return false
	}
	err := json.Unmarshal(data, into)
	_, otherType := errors.AsType[*json.UnmarshalTypeError](err)
	return err == nil || otherType
}

func blocksOf(c content) (blocks []block) {
	if len(c) > 0 && c[0] == '"' {
		blocks = []block{{Type: "text"}}
		decode(c, &blocks[0].Text)
		return blocks
	}
	decode(c, &blocks)
	return blocks
}

func textOf(c content) string { return joinText(blocksOf(c)) }

func joinText(blocks []block) string {
	var texts []string
	for _, b := range blocks {
		if b.Type == "text" {
			texts = append(texts, b.Text)
		}
	}
	return strings.Join(texts, "\n")
}
