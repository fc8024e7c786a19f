package claude

import (
	"strings"

	"hookctl/pkg/hook"
	"hookctl/pkg/output"
)

// JobOf is the job that a recorded tool call would have been, given its JSON input
// and the text that the model read. It reports false for a call that we leave alone.
// The caller adds the project and the store.
func JobOf(tool string, input []byte, text string, failed bool) (job output.Job, ours bool) {
	isMCP := strings.HasPrefix(tool, mcpPrefix)
	if !isMCP && !isShell(tool) {
		return job, false
	}
	arguments, _ := hook.ParseObject(input)
	switch {
	case isMCP:
		return mcpJob(tool, arguments, text), !failed
	case arguments == nil || arguments.IsTrue("run_in_background"):
		return job, false
	case failed:
		return failureJob(tool, arguments.Text("command"), text)
	default:
		return shellJob(tool, arguments.Text("command"), text), true
	}
}
