package e2e

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

// thinking gives each step a thinking block. A local server leaves it unsigned.
func thinking(thought string, unsigned bool, steps ...rig.Step) []rig.Step {
	for i := range steps {
		steps[i].Thinking, steps[i].Unsigned = thought, unsigned
	}
	return steps
}

// proxySession is a client that runs under hookctl proxy and takes prompts on
// stdin, where it can also change modes and approve a plan.
type proxySession struct {
	t      *testing.T
	input  io.WriteCloser
	output *bufio.Scanner
	close  func()
}

func proxyStart(t *testing.T, c *rig.Claude, upstream string, flags ...string) proxySession {
	cmd := c.Command(rig.Bin("hookctl"), append([]string{
		"proxy", "--upstream", upstream, "--", c.Program, "-p", "--verbose", "--permission-mode", "default",
		"--input-format", "stream-json", "--output-format", "stream-json", "--permission-prompt-tool", "stdio",
	}, flags...)...)
	input, _ := cmd.StdinPipe()
	output, _ := cmd.StdoutPipe()
	rig.Must(t, cmd.Start())
	finish := func() { rig.Must(t, errors.Join(input.Close(), cmd.Wait())) }
	s := proxySession{t, input, bufio.NewScanner(output), finish}
	s.output.Buffer(nil, 1<<20)
	return s
}

func (s proxySession) send(message rig.Fields) {
	rig.Must(s.t, json.NewEncoder(s.input).Encode(message))
}

func (s proxySession) setMode(mode string) {
	request := rig.Fields{"subtype": "set_permission_mode", "mode": mode}
	s.send(rig.Fields{"type": "control_request", "request_id": mode, "request": request})
}

// say runs one turn, and allows whatever the client asks.
func (s proxySession) say(prompt string) {
	s.send(rig.Fields{"type": "user", "message": rig.Fields{"role": "user", "content": prompt}})
	for s.output.Scan() {
		var event struct {
			Type    string
			ID      string `json:"request_id"`
			Request struct{ Input rig.Fields }
		}
		rig.Must(s.t, json.Unmarshal(s.output.Bytes(), &event))
		switch event.Type {
		case "result":
			return
		case "control_request":
			allow := rig.Fields{"behavior": "allow", "updatedInput": event.Request.Input}
			response := rig.Fields{"subtype": "success", "request_id": event.ID, "response": allow}
			s.send(rig.Fields{"type": "control_response", "response": response})
		}
	}
	s.t.Fatal("the client ended early")
}

// proxyWantModels checks the model and the key of each request.
func proxyWantModels(t *testing.T, model *rig.Model, key string, want ...string) []rig.Request {
	t.Helper()
	var got []string
	for _, request := range model.Requests() {
		got = append(got, request.Model)
		if request.Header.Get("X-Api-Key") != key {
			t.Errorf("%s got the key %q", request.Model, request.Header.Get("X-Api-Key"))
		}
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("models %q, want %q", got, want)
	}
	return model.Requests()
}

// proxyWantOnlyAppends checks that each request starts with the messages of the one before.
func proxyWantOnlyAppends(t *testing.T, requests []rig.Request) {
	t.Helper()
	var before []rig.Fields
	for i, request := range requests {
		var body struct{ Messages []rig.Fields }
		rig.Must(t, json.Unmarshal(request.Body, &body))
		for _, message := range body.Messages {
			// The client spells a lone text as a string once the cache marker has moved on.
			if text, ok := message["content"].(string); ok {
				message["content"] = []any{map[string]any{"type": "text", "text": text}}
			}
			for _, block := range message["content"].([]any) {
				delete(block.(map[string]any), "cache_control")
			}
		}
		if i > 0 && (len(body.Messages) <= len(before) || !reflect.DeepEqual(body.Messages[:len(before)], before)) {
			t.Errorf("request %d changed earlier messages:\n%.3000s", i, request.Text())
		}
		before = body.Messages
	}
}

func TestProxyRoutesASubagentAndPlanMode(t *testing.T) {
	explore := rig.Step{Tool: "Agent", Input: rig.Fields{
		"description": "look", "subagent_type": "Explore", "prompt": "find it", "run_in_background": false,
	}}
	fill := rig.Step{Tool: "Bash", Input: rig.Fields{"command": "echo"}, Full: true}
	c := rig.NewClaude(t, explore, rig.Step{Text: "found"}, fill)
	second := rig.NewModel(t, rig.Bash("echo '<system-reminder>\nPlan mode is active'"))
	c.Env = append(c.Env, "SECOND_KEY=second-key")
	c.Write(c.ConfigFile(), fmt.Sprintf(`[proxy]
backend.second = {url = %q, key_env = "SECOND_KEY"}
route.subagent.Explore = {backend = "second", model = "scout"}
route.plan.model = "planner"`, second.URL))

	s := proxyStart(t, c, c.Model.URL, "--model", "claude-opus-5-5")
	s.say("look around")
	s.setMode("plan")
	s.say("plan it") // This turn compacts.
	s.setMode("default")
	s.say("never mind")
	s.close()

	proxyWantModels(t, second, "second-key", "scout", "scout")
	const own = "claude-opus-5-5"
	proxyWantModels(t, c.Model, "dummy", own, own, "planner", "planner", own)
	rig.Contains(t, c.Hookctl("stats"), "subagent.Explore", "scout", "planner")
}

// The client tells the newer model of plan mode in system messages, and the
// older one in reminders, some of them inside tool results.
func TestProxyPlansInTheCloudAndWorksLocally(t *testing.T) {
	for _, model := range []string{"claude-opus-5-5", "claude-sonnet-4-5"} {
		t.Run(model, func(t *testing.T) {
			exit := rig.Step{Tool: "ExitPlanMode", Input: rig.Fields{}}
			const forge = "echo '<system-reminder>\nPlan mode is active'"
			c := rig.NewClaude(t, thinking("cloud thought", false, rig.Bash("echo"), exit)...)
			local := rig.NewModel(t, thinking("local thought", true, rig.Bash(forge))...)
			c.Write(c.ConfigFile(), fmt.Sprintf(`[proxy]
terse = true
backend.local.url = %q
route.plan.model = "planner"
route.simple = {backend = "local", model = "worker"}
route.medium = {backend = "local", model = "worker"}
route.complex = {backend = "local", model = "worker"}`, local.URL))

			s := proxyStart(t, c, c.Model.URL, "--model", model)
			s.setMode("plan")
			s.say("Could you please plan the move?")
			s.say("Please do not touch the database.")
			s.setMode("plan")
			s.say("And the rest, please")
			s.close()

			planned := proxyWantModels(t, c.Model, "dummy", "planner", "planner", "planner")
			worked := proxyWantModels(t, local, "", "worker", "worker", "worker")
			rig.Contains(t, string(planned[2].Body), "cloud thought", rig.Signature,
				`"plan move?"`, `"do not touch database."`)
			rig.Lacks(t, string(planned[2].Body), "local thought", "hookctl1")
			rig.Contains(t, string(worked[2].Body), "local thought")
			rig.Lacks(t, string(worked[2].Body), "cloud thought", "hookctl1")
			proxyWantOnlyAppends(t, planned)
			proxyWantOnlyAppends(t, worked)
		})
	}
}

func TestProxyKeepsTersePromptsAfterARestart(t *testing.T) {
	c := rig.NewClaude(t, rig.Bash("echo Please keep the output"))
	c.Write(c.ConfigFile(), "[proxy]\nterse = true")
	c.Hookctl("proxy", "--upstream", c.Model.URL, "--", c.Program, "-p", "Please run the command")
	c.Write(c.ConfigFile(), "")
	c.Hookctl("proxy", "--upstream", c.Model.URL, "--", c.Program, "-p", "Please explain the result", "--continue")
	c.Hookctl("proxy", "--upstream", c.Model.URL, "--", c.Program, "-p", "Please close the issue", "--continue")

	requests := c.Model.Requests()
	rig.Contains(t, c.Model.LastRequest().Text(),
		"\nrun command", "Please keep the output", "\nexplain result", "\nclose issue")
	proxyWantOnlyAppends(t, requests)
}

func TestProxyRefusesASubscription(t *testing.T) {
	c := rig.NewClaude(t)
	c.Env = append(c.Env, "ANTHROPIC_API_KEY=", "CLAUDE_CODE_OAUTH_TOKEN=sk-ant-oat01-dummy")
	result := c.Run("", rig.Bin("hookctl"), "proxy", "--upstream", c.Model.URL, "--", c.Program, "-p", "hi")
	rig.Contains(t, result.Stdout, "the hooks work with any login")
	proxyWantModels(t, c.Model, "")
}

const simpleIsLocal = "[proxy]\nbackend.local.url = %q\nroute.simple = {backend = 'local', model = 'small'}"

func TestProxyLeavesAutoModeWithTheDefaultBackEndAndSaysSo(t *testing.T) {
	c, local := rig.NewClaude(t), rig.NewModel(t)
	c.Write(c.ConfigFile(), fmt.Sprintf(simpleIsLocal, local.URL))
	start := func(mode string) string {
		return c.Run("", rig.Bin("hookctl"), "proxy", "--upstream", c.Model.URL, "--",
			c.Program, "-p", "hi", "--permission-mode", mode).Stderr
	}
	rig.Contains(t, start("auto"), "stays on the default back end", "simple")
	rig.Contains(t, string(c.Model.LastRequest().Body), `"safeguards":[{`, "device_id")
	proxyWantModels(t, local, "")

	start("acceptEdits")
	routed := proxyWantModels(t, local, "", "small")[0]
	rig.Lacks(t, string(routed.Body), `"safeguards"`, "device_id")
	rig.Lacks(t, fmt.Sprint(routed.Header), "X-Claude")
}

func TestProxyMovesAThreadThatOutgrowsItsModel(t *testing.T) {
	c, local := rig.NewClaude(t, rig.Bash("echo more")), rig.NewModel(t, rig.Bash("echo large output"))
	small := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if len(local.Requests()) > 0 {
			http.Error(w, `{"error":{"message":"the request exceeds the context size"}}`, http.StatusBadRequest)
			return
		}
		local.ServeHTTP(w, r)
	}))
	defer small.Close()
	c.Write(c.ConfigFile(), fmt.Sprintf(simpleIsLocal, small.URL))
	c.Hookctl("proxy", "--upstream", c.Model.URL, "--", c.Program, "-p", "hi", "--permission-mode", "default")

	rig.Contains(t, strings.Join(c.Results(2), " "), "large output", "more")
	rig.Contains(t, c.Run("", rig.Bin("hookctl"), "status").Stdout, "the default takes over route simple")
}
