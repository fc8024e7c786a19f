package compaction

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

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
	j := joiner{rows: rows, byCall: map[string]int{}}
	for i := range rows {
		for _, result := range rows[i].Results {
			j.byCall[result.ID] = i
		}
	}
	const mostMessages = 4096
	if len(request) == 0 || len(request) >= mostMessages-2 {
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
	results, extras := map[string]conversation.Block{}, blocks[:0:0]
	end := j.next
	for _, block := range blocks {
		i, isRow := j.byCall[block.CallID]
		switch {
		case block.Kind == conversation.Result && isRow:
			var reminders []conversation.Block
			block.Text, reminders = cutReminders(block.Text, j.rows[i].lengthOf(block.CallID))
			results[block.CallID], extras, end = block, append(extras, reminders...), max(end, i+1)
		case block.Kind == conversation.Result:
			// The client makes up a result for a call that was cut short.
			j.joined = append(j.joined, conversation.Message{Role: conversation.User, Blocks: []conversation.Block{block}})
		default:
			extras = append(extras, block)
		}
	}
	for _, block := range extras {
		end = max(end, j.findPrompt(end, block)+1)
	}
	for end > j.next && end < len(j.rows) && j.rows[end].Role == conversation.User && j.rows[end].Results == nil {
		end++
	}
	j.addRows(end, results)
	j.addExtras(first, extras)
}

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
func (j *joiner) addRows(end int, results map[string]conversation.Block) {
	for ; j.next < end; j.next++ {
		r := j.rows[j.next]
		if r.Role != conversation.User {
			continue
		}
		message := conversation.Message{Role: r.Role, Handle: handle(j.next, j.next+1), Generated: transcript.IsGenerated(r.Text)}
		for _, result := range r.Results {
			if block, sent := results[result.ID]; sent {
				message.Blocks = append(message.Blocks, block)
			}
		}
		if r.Text != "" {
			message.Blocks = append(message.Blocks, conversation.Block{Kind: conversation.Text, Text: r.Text})
		}
		j.joined = append(j.joined, message)
	}
}

// addExtras gives each block that is in no row to the message that most likely
// carries it. A wrong guess loses nothing, since the archive gets every block.
func (j *joiner) addExtras(first int, extras []conversation.Block) {
	if first == len(j.joined) {
		j.joined = append(j.joined, conversation.Message{Role: conversation.User, Generated: true})
	}
	group := j.joined[first:]
	userSpoke := slices.ContainsFunc(extras, func(b conversation.Block) bool { return isUserWords(b.Text) })
	for _, block := range extras {
		text := strings.TrimSpace(block.Text)
		inRow := func(m conversation.Message) bool {
			last := len(m.Blocks) - 1
			return last >= 0 && m.Blocks[last].Kind != conversation.Result && slices.ContainsFunc(m.Blocks,
				func(b conversation.Block) bool { return b.Kind == conversation.Text && strings.Contains(b.Text, text) })
		}
		switch {
		case block.Kind == conversation.Attachment:
			attach(group, block, userSpoke)
		case block.Kind != conversation.Text && block.Kind != conversation.Reminder:
			group[0].Blocks = append(group[0].Blocks, block)
		case text != "" && !slices.ContainsFunc(group, inRow):
			block.Kind = conversation.Reminder
			owner := ownerOf(group, block.Text)
			owner.Blocks = append(owner.Blocks, block)
		}
	}
}

// ownerOf is the row that loaded a skill, the last result for words typed in
// mid-turn, and otherwise the last row, which the client's reminders follow.
func ownerOf(group []conversation.Message, reminder string) *conversation.Message {
	for i := range slices.Backward(group) {
		if len(group[i].Blocks) == 0 {
			continue
		}
		first := group[i].Blocks[0]
		hasSkill := slices.ContainsFunc(group[i].Blocks[1:], func(b conversation.Block) bool { return isSkill(b.Text, first.Text) })
		if isSkill(reminder, first.Text) && isSkill("", first.Text) && !hasSkill ||
			isUserWords(reminder) && first.Kind == conversation.Result {
			return &group[i]
		}
	}
	return &group[len(group)-1]
}

// attach gives an image to each prompt that it may belong to. With no prompt it
// was sent in mid-turn, or is a document that a tool has read.
func attach(group []conversation.Message, image conversation.Block, userSpoke bool) {
	attached := false
	for i := range group {
		blocks := group[i].Blocks
		if !group[i].Generated && (len(blocks) == 0 || blocks[0].Kind != conversation.Result) {
			group[i].Blocks, attached = append(blocks, image), true
		}
	}
	owner := ownerOf(group, transcript.MidTurnStart)
	fromTool := len(owner.Blocks) > 0 && owner.Blocks[0].Kind == conversation.Result && !userSpoke &&
		!slices.ContainsFunc(owner.Blocks, func(b conversation.Block) bool { return b.Kind == conversation.Text }) &&
		!owner.Blocks[0].Failed
	switch {
	case attached && !userSpoke:
	case fromTool:
		owner.Blocks[0].Media = append(owner.Blocks[0].Media, image.Media...)
	default:
		owner.Blocks = append(owner.Blocks, image)
	}
}

// cutReminders parts a result of the given length from the reminders that the
// client has appended. So a tool that prints such a reminder cannot pass for the client.
func cutReminders(text string, length int) (result string, reminders []conversation.Block) {
	if !strings.Contains(text, reminderStart) {
		return text, nil
	}
	end := len(text) - len(strings.TrimLeft(text, " \t\r\n"))
	for _, character := range text[end:] {
		if length <= 0 {
			break
		}
		end, length = end+len(string(character)), length-utf16.RuneLen(character)
	}
	rest := strings.TrimSpace(text[min(end, len(text)):])
	if !strings.HasPrefix(rest, reminderStart) {
		return text, nil
	}
	for _, reminder := range strings.Split("\n\n"+rest, "\n\n"+reminderStart)[1:] {
		reminders = append(reminders, conversation.Block{Kind: conversation.Reminder, Text: reminderStart + reminder})
	}
	return text[:end], reminders
}
