package compaction

import (
	"strconv"
	"strings"

	json "github.com/goccy/go-json"

	"hookctl/pkg/conversation"
)

// reply answers the mod. With no rows and no Skip the client writes its own summary.
type reply struct {
	Rows []replyRow `json:"rows,omitempty"`
	// Skip leaves the conversation as it is, and says why.
	Skip string `json:"skip,omitempty"`
	// Notice is the line that the person sees.
	Notice string `json:"notice,omitempty"`
}

// builtRow is a message that the client builds from its fields.
type builtRow struct {
	Role    conversation.Role `json:"role"`
	Text    string            `json:"text"`
	Uses    []toolUse         `json:"toolUses"`
	Results []toolResult      `json:"toolResults,omitempty"`
}

type toolUse struct {
	ID    string          `json:"tool_use_id"`
	Tool  string          `json:"tool"`
	Input json.RawMessage `json:"input"`
}

type toolResult struct {
	ID     string `json:"tool_use_id"`
	Text   string `json:"text"`
	Failed bool   `json:"isError"`
}

// replyRow is the index of one of the client's own rows, or else a row to build.
type replyRow struct {
	Own   *int      `json:"own,omitempty"`
	Built *builtRow `json:"built,omitempty"`
}

func replyRows(messages []conversation.Message) (rows []replyRow) {
	for _, message := range messages {
		if first, last, isOwn := strings.Cut(message.Handle, "-"); isOwn {
			start, _ := strconv.Atoi(first)
			end, _ := strconv.Atoi(last)
			for index := start; index < end; index++ {
				rows = append(rows, replyRow{Own: &index})
			}
			continue
		}
		built := &builtRow{Role: message.Role, Uses: []toolUse{}}
		var texts []string
		for _, block := range message.Blocks {
			switch block.Kind {
			case conversation.Call:
				built.Uses = append(built.Uses, toolUse{block.CallID, block.Tool, block.Input})
			case conversation.Result:
				built.Results = append(built.Results, toolResult{block.CallID, block.Text, block.Failed})
			default:
				texts = append(texts, block.Text)
			}
		}
		built.Text = strings.Join(texts, "\n\n")
		rows = append(rows, replyRow{Built: built})
	}
	return rows
}
