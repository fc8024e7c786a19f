// Package gemini adapts the events of Gemini CLI to the filter.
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
	geminiOpening = "<untrusted_context>\nOutput: "
	geminiClosing = "\n</untrusted_context>"
	// geminiLimit is where the client cuts to head and tail, less room for its wrapper.
	geminiLimit = 39_800
	// geminiReadLimit is how many lines read_file returns, and how long each may be.
	geminiReadLimit = 2000
)

type geminiEvent struct {
	Name           string `json:"hook_event_name"`
	TranscriptPath string `json:"transcript_path"`
	Cwd            string `json:"cwd"`
	ToolName       string `json:"tool_name"`
	ToolInput      struct {
		Command  string `json:"command"`
		FilePath string `json:"file_path"`
	} `json:"tool_input"`
	ToolResponse struct {
		Content json.RawMessage `json:"llmContent"`
		Error   json.RawMessage `json:"error"`
	} `json:"tool_response"`
}

// PostTool cannot replace a result outright. It writes the new text to a file,
// and has the client's read_file call stand in for the shell call.
func PostTool(call hook.Call) ([]byte, error) {
	var event geminiEvent
	if err := call.Decode(&event); err != nil {
		return nil, err
	}
	var content string
	if event.Name != "AfterTool" || len(event.ToolResponse.Error) > 0 || !isText(event.ToolResponse.Content, &content) {
		return nil, nil
	}
	if event.ToolName == "read_file" {
		output.CountRead(call.Paths, ledger.Origin{Project: event.Cwd}, event.ToolInput.FilePath, len(content))
		return nil, nil
	}
	printed, trailer, exitCode, ok := splitGemini(content)
	store, readable := geminiStore(event)
	if event.ToolName != "run_shell_command" || !ok || !readable {
		return nil, nil
	}
	var shown string
	result, err := output.Do(call.Paths, output.Job{
		Route: output.RouteOf(exitCode), Command: event.ToolInput.Command, ExitCode: exitCode, Output: printed,
		Window: filter.Window{Limit: geminiLimit, Preview: geminiLimit}, Project: event.Cwd, Store: store,
		Deliver: func(text string) error {
			text = geminiOpening + text + trailer
			if !fitsOneRead(text) {
				return output.ErrDeclined
			}
			shown = store.Path(text)
			return store.Save(shown, text)
		},
	})
	if !result.Changed {
		return nil, err
	}
	reply, badReply := geminiReply(shown)
	return reply, errors.Join(err, badReply)
}

func isText(value json.RawMessage, text *string) bool { return json.Unmarshal(value, text) == nil }

// splitGemini parts the output from the lines that the client adds after it.
func splitGemini(content string) (printed, trailer string, exitCode int, ok bool) {
	body, opened := strings.CutPrefix(content, geminiOpening)
	printed, closed := strings.CutSuffix(body, geminiClosing)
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

// geminiStore is in the one folder outside the project that read_file may read.
// Inside the project an ignore file could hide it, and the output would be lost.
func geminiStore(event geminiEvent) (store recovery.Store, readable bool) {
	end := strings.LastIndex(filepath.ToSlash(event.TranscriptPath), "/chats/")
	if end < 0 {
		return store, false
	}
	temp := event.TranscriptPath[:end]
	within, err := filepath.Rel(event.Cwd, temp)
	return recovery.Store{Dir: filepath.Join(temp, "hookctl")}, err == nil && !filepath.IsLocal(within)
}

func fitsOneRead(text string) bool {
	lines := 0
	for line := range strings.Lines(text) {
		if lines++; lines > geminiReadLimit || len(line) > geminiReadLimit {
			return false
		}
	}
	return true
}

func geminiReply(path string) ([]byte, error) {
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
	reply.Output.EventName, reply.Output.Call.Name, reply.Output.Call.Args.Path = "AfterTool", "read_file", path
	return hook.Encode(reply)
}
