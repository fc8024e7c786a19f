package transcript

import (
	"cmp"
	"strings"

	"hookctl/pkg/conversation"
)

const (
	receiptStart = "Remembered for conversation "
	// pendingPlace stands in a receipt where the memory file's path would.
	pendingPlace = "its transcript, until its memory file is next written"
	maxReceipts  = 200
)

// Receipt is what `hookctl remember` prints for a conversation's note, and so what the transcript records of it.
// With no file, the receipt is the note's only copy: a command in the client's sandbox cannot write to ours.
func Receipt(sessionID, file, note string) string {
	return receiptStart + sessionID + ", in " + cmp.Or(file, pendingPlace) + ":\n- " + note + "\n"
}

// remembered takes the receipts in the output of a command.
func (r *reader) remembered(callID, output string) {
	for {
		_, rest, found := strings.Cut(output, receiptStart)
		if !found {
			return
		}
		heading, rest, _ := strings.Cut(rest, "\n")
		line, _, _ := strings.Cut(rest, "\n")
		sessionID, place, _ := strings.Cut(heading, ", in ")
		receipt := conversation.Receipt{CallID: callID, Session: strings.Clone(sessionID)}
		if note, isNote := strings.CutPrefix(line, "- "); isNote && strings.HasPrefix(place, pendingPlace) {
			receipt.Pending = strings.Clone(note)
		}
		r.Receipts, output = appendLast(r.Receipts, receipt, maxReceipts), rest
	}
}
