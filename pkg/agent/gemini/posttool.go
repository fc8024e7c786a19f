package gemini

import (
	"errors"
	"path/filepath"
	"strconv"
	"strings"

	json "github.com/goccy/go-json"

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

type event struct {
	Name           string `json:"hook_event_name"`
	TranscriptPath string `json:"transcript_path"`
	Session        string `json:"session_id"`
	Cwd            string `json:"cwd"`
	ToolName       string `json:"tool_name"`
	ToolInput      struct {
		Command  string `json:"command"`
		FilePath string `json:"file_path"`
	} `json:"tool_input"`
	ToolResponse struct {
		Content json.RawMessage `json:"llmContent"`
		Error   json.RawMessage `json:"error,omitempty"`
	} `json:"tool_response"`
}

// PostTool cannot replace a result outright. It writes the new text to a file,
// and has the client's read_file call stand in for the shell call.
func (Agent) PostTool(call hook.Call) ([]byte, error) {
	var e event
	if err := call.Decode(&e); err != nil {
		return nil, err
	}
	var content string
	if e.Name != eventName || len(e.ToolResponse.Error) > 0 || !isText(e.ToolResponse.Content, &content) {
		return nil, nil
	}
	if e.ToolName == readTool {
		origin := ledger.Origin{Project: e.Cwd, Session: e.Session}
		output.CountRead(call.Paths, origin, e.ToolInput.FilePath, len(content))
		return nil, nil
	}
	printed, trailer, exitCode, ok := split(content)
	store, readable := readableStore(e)
	if e.ToolName != shellTool || !ok || !readable {
		return nil, nil
	}
	var shown string
	result, err := output.Do(call.Paths, output.Job{
		Route: output.RouteOf(exitCode), Command: e.ToolInput.Command, ExitCode: exitCode, Output: printed,
		Window:  filter.Window{Limit: outputLimit, Preview: outputLimit},
		Project: e.Cwd, Session: e.Session, Store: store,
		Deliver: func(text string) error {
			text = opening + text + trailer
			if !fitsOneRead(text) {
				return output.ErrDeclined
			}
			userFolder := filepath.Join(store.Dir, "..", "..", "..") // The store is in .gemini/tmp/PROJECT.
			if err := checkReadTool(userFolder, filepath.Join(e.Cwd, ".gemini")); err != nil {
				return err
			}
			shown = store.Path(text)
			return store.Save(shown, text)
		},
	})
	if !result.Changed {
		return nil, err
	}
	reply, badReply := readInstead(shown)
	return reply, errors.Join(err, badReply)
}

func isText(value json.RawMessage, text *string) bool { return json.Unmarshal(value, text) == nil }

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
func readableStore(e event) (store recovery.Store, readable bool) {
	end := strings.LastIndex(filepath.ToSlash(e.TranscriptPath), "/chats/")
	if end < 0 {
		return store, false
	}
	temp := e.TranscriptPath[:end]
	within, err := filepath.Rel(e.Cwd, temp)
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
func readInstead(path string) ([]byte, error) {
	var reply struct {
		Output struct {
			EventName string `json:"hookEventName"`
			Call      struct {
				Name string `json:"name"`
				Args struct {
					Path string `json:"file_path"`
				} `json:"args"`
			} `json:"tailToolCallRequest"`
		} `json:"hookSpecificOutput"`
	}
	reply.Output.EventName, reply.Output.Call.Name, reply.Output.Call.Args.Path = eventName, readTool, path
	return hook.Encode(reply)
}
