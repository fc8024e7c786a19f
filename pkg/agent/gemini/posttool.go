package gemini

import (
	"path/filepath"
	"strconv"
	"strings"

	"hookctl/pkg/filter"
	"hookctl/pkg/hook"
	"hookctl/pkg/output"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/recovery"
)

const (
	eventName = "AfterTool"
	shellTool = "run_shell_command"
	readTool  = "read_file"

	// storeName is our folder in the one that the client keeps for a project.
	storeName = "hookctl"

	// The client wraps what a command printed in these.
	opening = "<untrusted_context>\nOutput: "
	closing = "\n</untrusted_context>"
	// outputLimit is where the client cuts to head and tail, less room for its wrapper.
	outputLimit = 39_800
	// readLimit is how many lines read_file returns, and how long each may be.
	readLimit = 2000
)

// PostTool cannot replace a result outright. It writes the new text to a file,
// and has the client's read_file call stand in for the shell call.
func (Agent) PostTool(call hook.Call) ([]byte, error) {
	event, err := call.Fields()
	response := event.Object("tool_response")
	content := response.Text("llmContent")
	succeeded := response.Raw("error") == nil && content != ""
	if event.Text("hook_event_name") != eventName || !succeeded {
		return nil, err
	}
	tool, input := event.Text("tool_name"), event.Object("tool_input")
	cwd, session := event.Text("cwd"), event.Text("session_id")
	if tool == readTool {
		origin := ledger.Origin{Project: cwd, Session: session}
		output.CountRead(call.Paths, origin, input.Text("file_path"), len(content))
		return nil, nil
	}
	printed, trailer, exitCode, ok := split(content)
	store, readable := readableStore(event.Text("transcript_path"), cwd)
	if tool != shellTool || !ok || !readable {
		return nil, nil
	}
	var shown string
	result, err := output.Do(call.Paths, output.Job{
		Route: output.RouteOf(exitCode), Command: input.Text("command"), ExitCode: exitCode, Output: printed,
		Window:  filter.Window{Limit: outputLimit, Preview: outputLimit},
		Project: cwd, Session: session, Store: store,
		Deliver: func(text string) error {
			text = opening + text + trailer
			if !fitsOneRead(text) {
				return output.ErrDeclined
			}
			userFolder := filepath.Join(store.Dir, "..", "..", "..") // The store is in .gemini/tmp/PROJECT.
			if err := checkReadTool(userFolder, filepath.Join(cwd, ".gemini")); err != nil {
				return err
			}
			shown = store.Path(text)
			return store.Save(shown, text)
		},
	})
	if !result.Changed {
		return nil, err
	}
	return readInstead(shown), err
}

// split separates the output from the lines that the client adds after it.
func split(content string) (printed, trailer string, exitCode int, ok bool) {
	body, opened := strings.CutPrefix(content, opening)
	printed, closed := strings.CutSuffix(body, closing)
	if !opened || !closed {
		return "", "", 0, false // cancelled, or in the background
	}
	for _, label := range []string{"Process Group PGID: ", "Background PIDs: ", "Signal: ", "Exit Code: "} {
		end := strings.LastIndexByte(printed, '\n')
		value, found := strings.CutPrefix(printed[end+1:], label)
		if end < 0 || !found {
			continue
		}
		printed = printed[:end]
		switch label {
		case "Exit Code: ":
			exitCode, _ = strconv.Atoi(value)
		case "Signal: ":
			exitCode = 1
		}
	}
	return printed, body[len(printed):], exitCode, true
}

// readableStore is in the one folder outside the project that read_file may read.
// Inside the project an ignore file could hide it, and the output would be lost.
func readableStore(transcript, cwd string) (store recovery.Store, readable bool) {
	end := strings.LastIndex(filepath.ToSlash(transcript), "/chats/")
	if end < 0 {
		return store, false
	}
	temp := transcript[:end]
	within, err := filepath.Rel(cwd, temp)
	return recovery.Store{Dir: filepath.Join(temp, storeName)}, err == nil && !filepath.IsLocal(within)
}

func fitsOneRead(text string) bool {
	lines := 0
	for line := range strings.Lines(text) {
		if lines++; lines > readLimit || len(line) > readLimit {
			return false
		}
	}
	return true
}

// readInstead is the reply that has a read of the file stand in for the shell call.
func readInstead(path string) []byte {
	read := hook.Object{}.WithText("name", readTool).With("args", hook.Object{}.WithText("file_path", path).JSON())
	fields := hook.Object{}.WithText("hookEventName", eventName).With("tailToolCallRequest", read.JSON())
	return hook.Object{}.With("hookSpecificOutput", fields.JSON()).JSON()
}
