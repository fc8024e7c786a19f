package memory

import (
	"fmt"
	"io"
	"os"
	"time"

	"hookctl/internal/private"
)

const (
	traceExtension = ".trace.jsonl"
	traceStart     = `{"hookctl":1,`
)

func (f File) traceLog() private.Log {
	return private.Log{Path: f.folder.path(f.name + traceExtension), Limit: 256 << 10}
}

// trace records a hook's run. It holds none of the conversation's text, and its
// fields need no escaping, which spares each prompt an encoder's start-up.
func (f File) trace(hook, result string, bytes int) error {
	return f.traceLog().Append(fmt.Appendf(nil, traceStart+`"time":%q,"hook":%q,"result":%q,"bytes":%d}`,
		time.Now().UTC().Format(time.RFC3339), hook, result, bytes))
}

// removeTrace spares a trace that claude-smart-compact began under the same name.
func removeTrace(path string) {
	file, _, err := private.Open(path)
	if err != nil {
		return
	}
	start := make([]byte, len(traceStart))
	_, _ = io.ReadFull(file, start)
	if _ = file.Close(); string(start) == traceStart {
		_ = os.Remove(path)
		_ = os.Remove(path + ".lock")
	}
}
