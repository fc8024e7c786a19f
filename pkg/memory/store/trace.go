package store

import (
	"fmt"
	"time"

	"hookctl/internal/private"
)

const (
	traceExtension = ".trace.jsonl"
	traceStart     = `{"hookctl":1,`
	traceLimit     = 256 << 10
)

// Trace records a hook's run, if the conversation has a memory. It holds none of the conversation's
// text, and its fields need no escaping, which spares each prompt an encoder's start-up.
func (f File) Trace(hook, result string, bytes int) error {
	if !f.Exists() {
		return nil
	}
	log := private.Log{Path: f.folder.path(f.name + traceExtension), Limit: traceLimit}
	return log.Append(fmt.Appendf(nil, traceStart+`"time":%q,"hook":%q,"result":%q,"bytes":%d}`,
		time.Now().UTC().Format(time.RFC3339), hook, result, bytes))
}
