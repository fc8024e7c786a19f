package rig

import (
	"encoding/json"
	"path/filepath"
	"testing"
)

// OpenCode is the real OpenCode client in a sandbox, with a scripted model.
type OpenCode struct {
	*Sandbox
	program string
}

// NewOpenCode takes the client from HOOKCTL_TEST_OPENCODE.
func NewOpenCode(t testing.TB) *OpenCode {
	t.Helper()
	o := &OpenCode{program: Client(t, "HOOKCTL_TEST_OPENCODE"), Sandbox: New(t)}
	o.Env = append(o.Env, "OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1",
		"OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1")
	// Before it loads a plugin the client fetches its own package into this folder, unless that seems to be there.
	dir := filepath.Join(o.Home, ".config", "opencode")
	const dependencies = `{"dependencies": {"@opencode-ai/plugin": "*"}}`
	o.Write(filepath.Join(dir, "package.json"), dependencies)
	o.Write(filepath.Join(dir, "package-lock.json"), `{"packages": {"": `+dependencies+`}}`)
	o.Write(filepath.Join(dir, "node_modules", ".keep"), "")
	return o
}

// Play has the model take the actions in one headless turn, and returns what it read for each. Whatever needs a
// prompt is refused.
func (o *OpenCode) Play(actions ...Action) []string {
	o.T.Helper()
	var steps []Step
	for _, action := range actions {
		step := Step{Tool: "bash", Input: Fields{"command": action.Command, "description": "a step"}}
		if action.Command == "" {
			step = Step{Decide: func(r Request) Step {
				return Step{Tool: "read", Input: Fields{"filePath": RecoveryPath(r.LastResult())}}
			}}
		}
		steps = append(steps, step)
	}
	model := NewModel(o.T, steps...)
	config, err := json.Marshal(Fields{"provider": Fields{"anthropic": Fields{
		"options": Fields{"baseURL": model.URL + "/v1", "apiKey": "dummy"}, "models": Fields{"scripted": Fields{}},
	}}})
	Must(o.T, err)
	o.Env = append(o.Env, "OPENCODE_CONFIG_CONTENT="+string(config))
	result := o.Run("", o.program, "run", "--model", "anthropic/scripted", "go")
	read := model.Results()
	if result.ExitCode != 0 || len(read) != len(actions) {
		o.T.Fatalf("the model read %.500q; the client: %+v", read, result)
	}
	return read
}
