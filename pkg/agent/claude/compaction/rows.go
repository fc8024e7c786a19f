package compaction

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"hookctl/pkg/agent/claude/api"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/conversation"
)

// The client has two views of a conversation, and we need both. Its rows are what
// a mod may hand back, but they hide images, skills, reminders and what the user
// typed in mid-turn: each of those stays only as long as the row before it is
// the client's own. The request shows all that the model reads, but has no rows.

// row is a message as the client lists it. Only the user's rows come with their text.
type row struct {
	Role    conversation.Role `json:"role"`
	Text    string            `json:"text"`
	Results []struct {
		ID string `json:"id"`
		// Length is that of the trimmed text, in UTF-16 units.
		Length int `json:"length"`
	} `json:"results"`
}

// sentMessage is a message of the request. Its content is always a list, which is quicker to read.
type sentMessage struct {
	Role    conversation.Role `json:"role"`
	Content []api.Block       `json:"content"`
}

// errPartialView is for a conversation of more than 4,096 messages, whose start the request leaves out.
var errPartialView = errors.New("the client shows only a part of this conversation")

// joiner fills the user's rows with the blocks of the request.
type joiner struct {
	rows []row
	// byCall finds the row of a result, and next is the first row that has not been seen.
	byCall map[string]int
	next   int
	joined []conversation.Message
}

// join gives one message for each of the agent's, and one for each of the user's
// rows. A Handle names the rows that a message came from.
func join(rows []row, request []sentMessage) ([]conversation.Message, error) {
	j := joiner{rows: rows, byCall: make(map[string]int, len(rows)), joined: make([]conversation.Message, 0, len(rows))}
	for i := range rows {
		for _, result := range rows[i].Results {
			j.byCall[result.ID] = i
		}
	}
	const mostMessages = 4096
	if len(rows) == 0 || len(request) == 0 || len(request) >= mostMessages-2 {
		return nil, errPartialView
	}
	for start := 0; start < len(request); {
		role, blocks := request[start].Role, api.Content(request[start].Content).Blocks()
		for start++; start < len(request) && request[start].Role == role; start++ {
			blocks = append(blocks, api.Content(request[start].Content).Blocks()...)
		}
		if role == conversation.Assistant && len(blocks) > 0 {
			j.joinAssistant(blocks)
		} else {
			j.joinUser(blocks)
		}
	}
	j.addRows(len(rows), nil)
	return j.joined, nil
}

// joinAssistant first adds the rows that the request left out, so that none comes between a call and its result.
func (j *joiner) joinAssistant(blocks []conversation.Block) {
	message := conversation.Message{Role: conversation.Assistant, Blocks: blocks}
	if end, isAnswered := j.byCall[blocks[len(blocks)-1].CallID]; isAnswered {
		for end > j.next && j.rows[end-1].Results != nil {
			end--
		}
		if !slices.ContainsFunc(j.rows[min(j.next, end):end], func(r row) bool { return r.Results != nil }) {
			message.Handle = j.handleOfReply(end, len(blocks))
			j.addRows(end, nil)
		}
	}
	j.joined = append(j.joined, message)
}

// handleOfReply names the agent's rows before end, if they are plainly one for each block of its reply.
func (j *joiner) handleOfReply(end, blocks int) string {
	start := end
	for start > j.next && j.rows[start-1].Role == conversation.Assistant {
		start--
	}
	if end-start != blocks {
		return ""
	}
	return handle(start, end)
}

// handle names the rows from start up to end.
func handle(start, end int) string { return strconv.Itoa(start) + "-" + strconv.Itoa(end) }

// joinUser takes all that stands between two messages of the agent's.
func (j *joiner) joinUser(blocks []conversation.Block) {
	first := len(j.joined)
	results, extras := map[string]*conversation.Block{}, blocks[:0:0]
	end := j.next
	for k := range blocks {
		block := &blocks[k]
		i, isRow := j.byCall[block.CallID]
		switch {
		case block.Kind == conversation.Result && isRow:
			var reminders []conversation.Block
			block.Text, reminders = cutReminders(block.Text, j.rows[i].lengthOf(block.CallID))
			results[block.CallID], extras, end = block, append(extras, reminders...), max(end, i+1)
		case block.Kind == conversation.Result:
			// The client makes up a result for a call that was cut short.
			madeUp := conversation.Message{Role: conversation.User, Blocks: []conversation.Block{*block}}
			j.joined = append(j.joined, madeUp)
		default:
			extras = append(extras, *block)
		}
	}
	for _, block := range extras {
		end = max(end, j.findPrompt(end, block)+1)
	}
	for end > j.next && end < len(j.rows) && j.rows[end].isPrompt() {
		end++
	}
	j.addRows(end, results)
	if first == len(j.joined) {
		j.joined = append(j.joined, conversation.Message{Role: conversation.User, Generated: true})
	}
	group(j.joined[first:]).addExtras(extras)
}

func (r row) isPrompt() bool { return r.Role == conversation.User && r.Results == nil }

func (r row) lengthOf(callID string) int {
	for _, result := range r.Results {
		if result.ID == callID {
			return result.Length
		}
	}
	return 0
}

// findPrompt is the row with the block's text or image, or -1. It looks no further than the next result.
func (j *joiner) findPrompt(from int, block conversation.Block) int {
	text := strings.TrimSpace(block.Text)
	for i := from; i < len(j.rows) && j.rows[i].Results == nil; i++ {
		if r := j.rows[i]; r.Role == conversation.User {
			isBareImage := r.Text == "" && block.Kind == conversation.Attachment
			if isBareImage || text != "" && holds(r.Text, text) {
				return i
			}
			if i+1 == len(j.rows) || j.rows[i+1].Role != conversation.User {
				break
			}
		}
	}
	return -1
}

// holds reports whether a row's text, which is its blocks joined, has this block at either end.
func holds(rowText, block string) bool {
	rowText = strings.TrimSpace(rowText)
	return strings.HasPrefix(rowText, block) || strings.HasSuffix(rowText, block)
}

// addRows adds the user's rows up to end.
func (j *joiner) addRows(end int, results map[string]*conversation.Block) {
	for ; j.next < end; j.next++ {
		r := j.rows[j.next]
		if r.Role != conversation.User {
			continue
		}
		message := conversation.Message{Role: r.Role, Handle: handle(j.next, j.next+1)}
		message.Generated = transcript.IsGenerated(r.Text)
		for _, result := range r.Results {
			if block, sent := results[result.ID]; sent {
				message.Blocks = append(message.Blocks, *block)
			}
		}
		if r.Text != "" {
			message.Blocks = append(message.Blocks, conversation.Block{Kind: conversation.Text, Text: r.Text})
		}
		j.joined = append(j.joined, message)
	}
}
