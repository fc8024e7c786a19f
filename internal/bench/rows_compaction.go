package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"hookctl/internal/rig"
	"hookctl/internal/strs"
	"hookctl/internal/tokens"
	"hookctl/pkg/agent/claude/compaction"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/compact"
	"hookctl/pkg/config"
	"hookctl/pkg/conversation"
)

func compactionRows() []row {
	rows := []row{timed("precompact for the mod, a pause with nothing to do", 0, idle, func(w *world) process {
		return w.hook("precompact", "ModPause", rig.Fields{"tokens": 20_000, "status": "idle"})
	})}
	for _, count := range []int{60_000, 200_000, 1_000_000} {
		bound, of := target{}, " of "+strs.Thousands(count)+" tokens"
		if count == 1_000_000 {
			bound = target{md5: 6, megabytes: 150}
		}
		rows = append(rows,
			timed("precompact for the mod, a compaction"+of, 0, bound, func(w *world) process {
				return w.modCompaction(w.window(count))
			}),
			timed("hookctl compact, a compaction"+of, 0, target{}, func(w *world) process {
				w.window(count)
				return w.hookctl("compact --json", w.transcript).reading(w.transcript).printing(`"messages"`)
			}))
	}
	return rows
}

// compactable leaves out each transcript in which a compaction hides earlier messages, and each that
// holds content which would leave the work to the client's summary.
func (c *corpus) compactable() *corpus {
	if c.whole == nil {
		c.whole = &corpus{transcripts: slices.DeleteFunc(slices.Clone(c.transcripts), func(s source) bool {
			window, _ := transcript.ReadWindow(bytes.NewReader(s.text)) // Reading from memory cannot fail.
			_, err := compact.Run(window.Messages, compaction.Options(config.Paths{}, config.Compact{}, "", ""))
			return s.compacted || errors.Is(err, compact.ErrUnknown)
		})}
	}
	return c.whole
}

// window writes a transcript whose context holds about that many tokens, and returns its messages.
func (w *world) window(count int) []conversation.Message {
	material := w.corpus.compactable()
	if len(material.transcripts) == 0 {
		w.note(errors.New("no transcript is whole and of known content"))
		return nil
	}
	// A record is many times the size of what the model reads of it.
	const mostBytesPerToken = 60
	text := material.long(count * mostBytesPerToken)
	window, err := transcript.ReadWindow(strings.NewReader(text))
	w.note(err)
	sum, waiting := 0, map[string]bool{}
	for i, message := range window.Messages {
		for _, block := range message.Blocks {
			sum += tokens.Count(block.Text) + tokens.Count(string(block.Input))
			switch block.Kind {
			case conversation.Call:
				waiting[block.CallID] = true
			case conversation.Result:
				delete(waiting, block.CallID)
			}
		}
		switch {
		case message.Role == conversation.Assistant:
		case sum >= count && len(waiting) == 0 && message.Handle != "":
			w.write(w.transcript, string(wholeLines([]byte(text), strings.Index(text, `"uuid":"`+message.Handle))))
			return window.Messages[:i+1]
		case message.Blocks[0].Kind != conversation.Result:
			clear(waiting) // The user interrupted those calls.
		}
	}
	w.note(fmt.Errorf("the transcripts gave only %d tokens", sum))
	return nil
}

// modCompaction is the mod's event for a compaction of these messages.
func (w *world) modCompaction(messages []conversation.Message) process {
	p := w.hook("precompact", "ModCompact", rig.ModCompaction(messages))
	// Each round must write its files, as a real compaction does.
	p.before = func() { w.note(os.RemoveAll(w.results())) }
	return p.printing("with no summary")
}
