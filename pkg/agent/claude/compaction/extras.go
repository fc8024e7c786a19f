package compaction

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"hookctl/pkg/conversation"
)

// group is the user's rows between two replies of the agent. The request merges them into one message.
type group []conversation.Message

// addExtras gives each block that is in no row to the row that most likely
// carries it. A wrong guess loses no text, since the archive gets all of it.
func (g group) addExtras(extras []conversation.Block) {
	userSpoke := slices.ContainsFunc(extras, func(b conversation.Block) bool { return isUserWords(b.Text) })
	for _, block := range extras {
		switch {
		case block.Kind == conversation.Attachment:
			g.attach(block, userSpoke)
		case block.Kind != conversation.Text && block.Kind != conversation.Reminder:
			g[0].Blocks = append(g[0].Blocks, block)
		case block.Text == "/compact" || strings.HasPrefix(block.Text, "/compact "):
			// The request ends with the command that is running, which the client adds again afterwards.
		case !g.hasText(strings.TrimSpace(block.Text)):
			block.Kind = conversation.Reminder
			owner := g.ownerOf(block.Text)
			owner.Blocks = append(owner.Blocks, block)
		}
	}
}

func (g group) hasText(text string) bool {
	holdsIt := func(b conversation.Block) bool { return b.Kind == conversation.Text && strings.Contains(b.Text, text) }
	return text == "" || slices.ContainsFunc(g, func(row conversation.Message) bool {
		return slices.ContainsFunc(row.Blocks, holdsIt)
	})
}

// ownerOf is the row that loaded a skill, the last result for words typed in
// mid-turn, and otherwise the last row, which the client's reminders follow.
func (g group) ownerOf(reminder string) *conversation.Message {
	if isUserWords(reminder) {
		return g.lastResult()
	}
	for i := range g {
		if awaitsSkill(g[i]) && isSkill(reminder, g[i].Blocks[0].Text) {
			return &g[i]
		}
	}
	return &g[len(g)-1]
}

func awaitsSkill(row conversation.Message) bool {
	if len(row.Blocks) == 0 || !loadsSkill(row.Blocks[0].Text) {
		return false
	}
	return !slices.ContainsFunc(row.Blocks, func(b conversation.Block) bool {
		return b.Kind == conversation.Reminder && isSkill(b.Text, row.Blocks[0].Text)
	})
}

// lastResult is the last row with a result, or else the last row.
func (g group) lastResult() *conversation.Message {
	for i := range slices.Backward(g) {
		if hasResult(g[i]) {
			return &g[i]
		}
	}
	return &g[len(g)-1]
}

func hasResult(row conversation.Message) bool {
	return len(row.Blocks) > 0 && row.Blocks[0].Kind == conversation.Result
}

// attach gives an image to each prompt that it may belong to. Beside a result it is
// the user's if they spoke or refused the call, and otherwise a document that a tool has read.
func (g group) attach(image conversation.Block, userSpoke bool) {
	inPrompt := false
	for i := range g {
		if !g[i].Generated && !hasResult(g[i]) {
			g[i].Blocks, inPrompt = append(g[i].Blocks, image), true
		}
	}
	switch owner := g.lastResult(); {
	case inPrompt && !userSpoke:
	case userSpoke || !isPlainResult(*owner):
		owner.Blocks = append(owner.Blocks, image)
	default:
		owner.Blocks[0].Media = append(owner.Blocks[0].Media, image.Media...)
	}
}

// isPlainResult reports a result that is no refusal, and has no comment of the user's beside it.
func isPlainResult(row conversation.Message) bool {
	isComment := func(b conversation.Block) bool { return b.Kind == conversation.Text }
	return hasResult(row) && !row.Blocks[0].Failed && !slices.ContainsFunc(row.Blocks, isComment)
}

// isTrimmedByScript reports what JavaScript's trim takes for a space.
func isTrimmedByScript(character rune) bool {
	return character == '\ufeff' || unicode.IsSpace(character) && character != '\u0085'
}

// cutReminders parts a result of the given length from the reminders that the
// client has appended. So a tool that prints such a reminder cannot pass for the client.
func cutReminders(text string, length int) (result string, reminders []conversation.Block) {
	if !strings.Contains(text, reminderStart) {
		return text, nil
	}
	end := len(text) - len(strings.TrimLeftFunc(text, isTrimmedByScript))
	for length > 0 && end < len(text) {
		character, size := utf8.DecodeRuneInString(text[end:])
		end, length = end+size, length-utf16.RuneLen(character)
	}
	rest := strings.TrimSpace(text[end:])
	if !strings.HasPrefix(rest, reminderStart) {
		return text, nil
	}
	for _, reminder := range strings.Split("\n\n"+rest, "\n\n"+reminderStart)[1:] {
		reminders = append(reminders, conversation.Block{Kind: conversation.Reminder, Text: reminderStart + reminder})
	}
	return text[:end], reminders
}
