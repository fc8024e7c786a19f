package claude

import (
	"strings"

	json "github.com/goccy/go-json"

	"hookctl/pkg/output"
)

// JobOf is the job that a recorded tool call would have been, given its JSON input
// and the text that the model read. It reports false for a call that we leave alone.
// The caller adds the project and the store.
func JobOf(tool string, input []byte, text string, failed bool) (job output.Job, ours bool) {
	if strings.HasPrefix(tool, mcpPrefix) {
		return mcpJob(tool, input, text), !failed
	}
	var call shellInput
	if !isShell(tool) || json.Unmarshal(input, &call) != nil || call.Background {
		return job, false
	}
	if failed {
		return failureJob(tool, call.Command, text)
	}
	return shellJob(tool, call.Command, text), true
}
