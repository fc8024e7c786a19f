package transcript

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"hookctl/pkg/agent/claude/api"
	"hookctl/pkg/conversation"
)

// How the client words two kinds of attachment for the model.
const (
	MidTurnStart    = "The user sent a new message while you were working:\n"
	FileChangeStart = "Note: "
	FileChangeEnd   = " changed on disk"
)

// EarlyStart begins what our mod puts after a /compact that no person typed.
const EarlyStart = "(hookctl: "

// messageRecord is a record with the full text of its message.
type messageRecord struct {
	header
	Message struct {
		Content api.Content `json:"content"`
	} `json:"message"`
	Attachment struct {
		attachmentHeader
		File   string      `json:"filename"`
		Prompt api.Content `json:"prompt"`
	} `json:"attachment"`

	line int
}

// Window is the conversation as the model has it.
type Window struct {
	Messages []conversation.Message
	// Folder is where the conversation started.
	Folder string
}

// ReadWindow gives what the model would be sent at the end of a transcript: the
// live branch since the last compaction. Of the reminders that the client words
// anew for each request, only those about the user's words, a job or a changed file are there.
func ReadWindow(r io.Reader) (Window, error) {
	window, lines := windowReader{tree: newTree()}, bufio.NewReaderSize(r, wholeLine)
	for number := 1; ; number++ {
		// Not eachLine, which leaves out the middle of long texts.
		line, err := lines.ReadBytes('\n')
		line = bytes.TrimPrefix(line, []byte("\ufeff"))
		if rec := (&messageRecord{line: number}); !isRequestCopy(line) && decode(line, rec) {
			window.add(rec)
		}
		if errors.Is(err, io.EOF) {
			live, _ := window.tree.liveLines()
			records := slices.DeleteFunc(window.records, func(rec *messageRecord) bool { return !live(rec.line) })
			return Window{Messages: messagesOf(records), Folder: window.folder}, nil
		} else if err != nil {
			return Window{}, err
		}
	}
}

// windowReader gathers the records since the last compaction.
type windowReader struct {
	tree    *tree
	records []*messageRecord
	folder  string
	// inMain is set by the first prompt of a main conversation, after which a subagent's records are not ours.
	inMain bool
}

func (w *windowReader) add(rec *messageRecord) {
	if rec.Sidechain && w.inMain || w.tree.has(&rec.header) {
		return
	}
	// Older clients warm a subagent up in the main file.
	startsMain := !w.inMain && !rec.Sidechain && rec.Type == "user"
	if startsMain || rec.isCompaction() {
		w.records = nil
	}
	w.inMain, w.folder = w.inMain || startsMain, cmp.Or(w.folder, rec.Cwd)
	w.tree.add(rec.line, &rec.header, rec.role())
	w.records = append(w.records, rec)
}

func (rec *messageRecord) role() role {
	content := rec.Message.Content
	switch {
	case rec.Type == "attachment" || rec.Meta:
		return aside
	case rec.isCompaction() || rec.Type == "assistant":
		return turn
	case rec.Type != "user" || len(content) == 0:
		return noise
	case content[0].Type == "tool_result" || Typed(textIn(content)) == "":
		return turn
	}
	return request
}

func textIn(content api.Content) string {
	var texts []string
	for i := range content {
		if content[i].Type == "text" {
			texts = append(texts, content[i].Text)
		}
	}
	return strings.Join(texts, "\n")
}

func messagesOf(records []*messageRecord) (messages []conversation.Message) {
	for _, rec := range records {
		message := conversation.Message{Role: conversation.Role(rec.Type), Handle: rec.UUID}
		switch {
		case rec.Type == "attachment" || rec.Meta:
			if len(messages) == 0 || messages[len(messages)-1].Role != conversation.User {
				messages = append(messages, conversation.Message{Role: conversation.User, Generated: true})
			}
			last := &messages[len(messages)-1]
			last.Blocks = append(last.Blocks, rec.reminders()...)
		case rec.Type == "user" || rec.Type == "assistant" && !rec.APIError:
			message.Blocks = rec.Message.Content.Blocks()
			message.Generated = rec.Type == "user" && IsGenerated(textIn(rec.Message.Content))
			messages = append(messages, message)
		}
	}
	return slices.DeleteFunc(messages, func(m conversation.Message) bool { return len(m.Blocks) == 0 })
}

// IsGenerated reports a text on the user's side that is no prompt of a person's.
func IsGenerated(text string) bool { return text != "" && Typed(text) == "" || onlyCompacts(text) }

// onlyCompacts reports the record of a /compact that has no instructions of the user's.
func onlyCompacts(text string) bool {
	if !strings.HasPrefix(text, "<command-name>/compact<") {
		return false
	}
	instructions := element(text, "command-args")
	return instructions == "" || strings.HasPrefix(instructions, EarlyStart)
}

// reminders are what a record adds to the message before it.
func (rec *messageRecord) reminders() (blocks []conversation.Block) {
	switch a := rec.Attachment; {
	case rec.Meta:
		blocks = rec.Message.Content.Blocks()
	case a.Type == "edited_text_file":
		return []conversation.Block{{Kind: conversation.Reminder, Text: FileChangeStart + a.File + FileChangeEnd + "."}}
	case a.Type == "queued_command":
		blocks = a.Prompt.Blocks()
		for i := range blocks {
			if blocks[i].Kind == conversation.Text && a.isTyped() {
				blocks[i].Text = MidTurnStart + blocks[i].Text
			}
		}
	}
	for i := range blocks {
		if blocks[i].Kind == conversation.Text {
			blocks[i].Kind = conversation.Reminder
		}
	}
	return blocks
}
