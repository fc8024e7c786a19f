package rig

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Other is an agent other than Claude Code, in a sandbox.
type Other struct {
	*Sandbox
	argv    []string
	dialect dialect
}

// Action is a shell command, or with none a read of the file that the last result named.
type Action struct{ Command string }

// dialect is a model's wire format.
type dialect interface {
	// results are the tool results in a request.
	results(*http.Request) ([]string, error)
	// reply spells a shell call, a read or, with neither, the end of the turn.
	reply(id int, command, path string) Fields
	env(url string) []string
}

// NewGemini takes Gemini CLI from HOOKCTL_TEST_GEMINI.
func NewGemini(t testing.TB) *Other {
	argv := []string{Client(t, "HOOKCTL_TEST_GEMINI"), "--model", "gemini-2.5-pro", "-p", "go"}
	o := &Other{argv: argv, Sandbox: New(t), dialect: gemini{}}
	o.Env = append(o.Env, "PATH="+NodeAlone(o.Sandbox))
	o.Write(filepath.Join(o.Home, ".gemini", "trustedFolders.json"), fmt.Sprintf(`{%q: "TRUST_FOLDER"}`, o.Project))
	o.Write(filepath.Join(o.Home, ".gemini", "settings.json"), `{
  // Comments are allowed here.
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "privacy": {"usageStatisticsEnabled": false},
  "tools": {"allowed": ["run_shell_command"]}
}`)
	return o
}

// NodeAlone is a PATH with a link to Node. Node's own folder may also hold the developer's agents.
func NodeAlone(s *Sandbox) string {
	node, err := exec.LookPath("node")
	Must(s.T, err)
	Must(s.T, os.Symlink(node, filepath.Join(s.Root, "node")))
	return s.Root + ":/usr/bin:/bin"
}

// NewCopilot takes Copilot CLI from HOOKCTL_TEST_COPILOT.
func NewCopilot(t testing.TB) *Other {
	argv := []string{Client(t, "HOOKCTL_TEST_COPILOT"), "--allow-tool", "shell", "-p", "go"}
	return &Other{argv: argv, Sandbox: New(t), dialect: copilot{}}
}

// Play has the model take the actions, and returns what it read for each.
func (o *Other) Play(actions ...Action) []string {
	o.T.Helper()
	var mu sync.Mutex
	var read []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		results, err := o.dialect.results(r)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		mu.Lock()
		defer mu.Unlock()
		read = results
		var command, path string
		if done := len(results); done < len(actions) {
			if command = actions[done].Command; command == "" {
				path = RecoveryPath(results[done-1])
			}
		}
		data, _ := json.Marshal(o.dialect.reply(len(results), command, path))
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: %s\n\n", data)
	}))
	o.Env = slices.Concat(o.Env, o.dialect.env(server.URL))
	result := o.Run("", o.argv[0], o.argv[1:]...)
	server.Close()
	if result.ExitCode != 0 || len(read) != len(actions) {
		o.T.Fatalf("the model read %.500q; the client: %+v", read, result)
	}
	return read
}

type gemini struct{}

func (gemini) env(url string) []string {
	return []string{"GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL=" + url}
}

func (gemini) results(r *http.Request) (texts []string, err error) {
	var body struct {
		Contents []struct {
			Parts []struct {
				FunctionResponse *struct {
					Response struct{ Output, Error string }
				}
			}
		}
	}
	if !strings.Contains(r.URL.Path, "streamGenerateContent") {
		return nil, http.ErrNotSupported
	}
	err = json.NewDecoder(r.Body).Decode(&body)
	for _, content := range body.Contents {
		for _, part := range content.Parts {
			if result := part.FunctionResponse; result != nil {
				texts = append(texts, result.Response.Output+result.Response.Error)
			}
		}
	}
	return texts, err
}

func (gemini) reply(_ int, command, path string) Fields {
	part := Fields{"text": "done"}
	if command != "" {
		part = Fields{"functionCall": Fields{"name": "run_shell_command", "args": Fields{"command": command}}}
	} else if path != "" {
		part = Fields{"functionCall": Fields{"name": "read_file", "args": Fields{"file_path": path}}}
	}
	content := Fields{"role": "model", "parts": []Fields{part}}
	return Fields{"candidates": []Fields{{"content": content, "finishReason": "STOP"}}}
}

type copilot struct{}

func (copilot) env(url string) []string {
	return []string{
		"COPILOT_OFFLINE=true", "COPILOT_MODEL=gpt-4.1",
		"COPILOT_PROVIDER_BASE_URL=" + url + "/v1", "COPILOT_PROVIDER_API_KEY=dummy",
	}
}

func (copilot) results(r *http.Request) (texts []string, err error) {
	var body struct{ Messages []Message }
	err = json.NewDecoder(r.Body).Decode(&body)
	for _, message := range body.Messages {
		if message.Role == "tool" {
			texts = append(texts, message.Content.Text())
		}
	}
	return texts, err
}

func (copilot) reply(id int, command, path string) Fields {
	delta, finish := Fields{"role": "assistant", "content": "done"}, "stop"
	if command != "" || path != "" {
		name, args := "view", Fields{"path": path}
		if command != "" {
			name, args = "bash", Fields{"command": command, "description": "a step"}
		}
		text, _ := json.Marshal(args)
		function := Fields{"name": name, "arguments": string(text)}
		call := Fields{"index": 0, "id": fmt.Sprint("call", id), "type": "function", "function": function}
		delta, finish = Fields{"role": "assistant", "tool_calls": []Fields{call}}, "tool_calls"
	}
	choice := Fields{"index": 0, "delta": delta, "finish_reason": finish}
	return Fields{"id": "reply", "object": "chat.completion.chunk", "model": "gpt-4.1", "choices": []Fields{choice}}
}
