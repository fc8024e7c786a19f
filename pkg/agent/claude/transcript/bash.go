package transcript

import (
	"io"
	"strconv"
	"strings"
)

// BashCall is a shell command that ran to its end.
type BashCall struct {
	// Record is the id of the result's record, which a fork's copy shares. It may be empty.
	Record  string
	Command string
	// Output is the text that the model read, without the `Exit code N` line.
	Output   string
	ExitCode int
	// PersistedPath is where the client saved an output that it showed in part.
	PersistedPath string
}

// BashCalls yields the Bash calls of a transcript, once each and on every
// branch. It skips those that were interrupted, refused, sent to the background
// or answered with an image.
func BashCalls(r io.Reader, yield func(BashCall)) error {
	waiting, seen := map[string]string{}, map[string]bool{}
	return eachRecord(r, everyLine, func(_ int, rec *record) bool {
		if rec.Type != "assistant" && (rec.Type != "user" || len(waiting) == 0) {
			return true
		}
		for _, b := range rec.Message.Content {
			if b.Type == "tool_use" && b.Name == "Bash" && !seen[b.ID] {
				if b.Input != nil && !b.Input.Background {
					waiting[b.ID] = b.Input.Command
				}
				seen[b.ID] = true
			}
			if command, ok := waiting[b.CallID]; ok && b.Type == "tool_result" {
				delete(waiting, b.CallID)
				if call, ok := finishedCall(command, rec, b); ok {
					yield(call)
				}
			}
		}
		return true
	})
}

func finishedCall(command string, rec *record, result block) (call BashCall, ok bool) {
	outcome := outcomeOf(rec)
	call = BashCall{Record: rec.UUID, Command: command, Output: rec.textOf(result), PersistedPath: outcome.PersistedPath}
	if outcome.Interrupted || outcome.Image || outcome.BackgroundID != "" {
		return call, false
	}
	if result.Failed {
		call.ExitCode, call.Output = cutExitCode(call.Output)
		return call, call.ExitCode != 0 && !strings.Contains(call.Output, interruption)
	}
	if call.PersistedPath == "" && strings.HasPrefix(call.Output, "<persisted-output>") {
		_, rest, _ := strings.Cut(call.Output, "Full output saved to: ")
		call.PersistedPath, _, _ = strings.Cut(rest, "\n")
	}
	return call, true
}

// cutExitCode returns 0 for an error that did not come from the command.
func cutExitCode(text string) (code int, output string) {
	first, output, _ := strings.Cut(text, "\n")
	if number, ok := strings.CutPrefix(first, "Exit code "); ok {
		code, _ = strconv.Atoi(number)
	}
	return code, output
}
