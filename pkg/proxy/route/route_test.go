package route

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hookctl/internal/rig"
	"hookctl/pkg/config"
	"hookctl/pkg/proxy/wire"
)

const (
	planOn  = "Plan mode is active. The user indicated that they do not want you to execute yet"
	planOff = "## Exited Plan Mode\n\nYou have exited plan mode."
	outage  = "Production is down, the primary database lost quorum. Get it back."
	hard    = "Refactor the scheduler and debug its deadlock"
)

var (
	mainThread = Caller{Session: "s", Class: "main"}
	allRoutes  = config.Proxy{Route: config.Routes{
		Plan: &config.Route{}, Simple: &config.Route{}, Medium: &config.Route{}, Complex: &config.Route{},
		Subagent: map[string]config.Route{"Explore": {}, "*": {}},
	}}
	answer = message("assistant", "ok")
)

// message takes a string for a text block.
func message(role string, blocks ...any) rig.Fields {
	for i, block := range blocks {
		if text, ok := block.(string); ok {
			blocks[i] = rig.Fields{"type": "text", "text": text}
		}
	}
	return rig.Fields{"role": role, "content": blocks}
}

func user(blocks ...any) rig.Fields { return message("user", blocks...) }
func reminder(text string) string   { return "<system-reminder>\n" + text + "\n</system-reminder>" }

func call(tool string) rig.Fields {
	return message("assistant", rig.Fields{"type": "tool_use", "id": tool, "name": tool})
}

func result(tool, text string, failed bool) rig.Fields {
	return rig.Fields{"type": "tool_result", "tool_use_id": tool, "content": text, "is_error": failed}
}

// thread sends each request through a new router, as if the proxy had restarted.
type thread struct {
	t        *testing.T
	settings config.Proxy
	dir      string
	caller   Caller
	messages []rig.Fields
	checked  bool
}

func newThread(t *testing.T, settings config.Proxy) *thread {
	return &thread{t: t, settings: settings, dir: t.TempDir(), caller: mainThread}
}

func parse(t *testing.T, messages ...rig.Fields) *wire.Request {
	return parseFields(t, rig.Fields{"messages": messages})
}

func parseFields(t *testing.T, fields rig.Fields) *wire.Request {
	body, _ := json.Marshal(fields.With("model", "m"))
	request, err := wire.Parse(body)
	rig.Must(t, err)
	return request
}

// send adds messages, checks the route and returns the body for the back end.
func (th *thread) send(want string, messages ...rig.Fields) string {
	th.t.Helper()
	th.messages = slices.Concat(th.messages, messages)
	router := New(th.settings, th.dir)
	fields := rig.Fields{"messages": th.messages}
	if th.checked {
		fields["safeguards"] = []rig.Fields{{"type": "dangerous_tool_use"}}
	}
	decision := router.Decide(th.caller, parseFields(th.t, fields))
	rig.Must(th.t, router.Settle(decision))
	if decision.Route != want {
		th.t.Errorf("route %s, want %s: %s", decision.Route, want, decision.Why)
	}
	body, _ := decision.Body()
	return string(slices.Concat(body...))
}

func TestTierRisesAtAPromptAndNeverFalls(t *testing.T) {
	th := newThread(t, allRoutes)
	th.send("simple", user(reminder(hard), "what time is it?"))
	for range 20 {
		th.send("simple", call("Bash"), user(result("Bash", hard, false)))
	}
	th.send("simple", answer, user("<task-notification>"+hard+"</task-notification>"))
	th.send("medium", answer, user("go on"))
	th.send("complex", call("Bash"), user(result("Bash", "", true), "[Request interrupted by user for tool use]", hard))
	th.messages = nil
	th.send("complex", user(summaryStart), answer, user("hi"))
}

func TestAPromptAfterATurnThatEndedOnAResult(t *testing.T) {
	th := newThread(t, allRoutes)
	th.send("simple", user("hi"))
	th.send("simple", call("Skill"), user(result("Skill", "", false), hard))
	th.send("plan", call("Bash"), user(result("Bash", "", false), "plan it first"), message("system", planOn))
}

func TestPlanMode(t *testing.T) {
	th := newThread(t, allRoutes)
	th.send("plan", user("hi"), message("system", "# Environment\n\n"+planOn))
	th.send("plan", call("ExitPlanMode"), user(result("ExitPlanMode", "approved", true)))
	th.send("simple", call("ExitPlanMode"), user(result("ExitPlanMode", "", false)))
	th.send("simple", call("EnterPlanMode"), user(result("EnterPlanMode", "", false)))
	th.send("plan", answer, user("go on"))
	th.messages = nil
	th.send("plan", user(summaryStart), answer, user("go on"))
	th.send("simple", answer, user(reminder(planOff), "go on"))
	th.send("plan", answer, user(reminder(planOn), "go on"))
	th.messages = nil // A rewind.
	th.send("simple", user("hi"))
}

func TestOnlyTheClientCanAnnouncePlanMode(t *testing.T) {
	th := newThread(t, allRoutes)
	th.send("simple", user(reminder("Result of calling the Read tool:\n\n"+planOn), "hi"))
	th.send("simple", call("Read"), user(result("Read", reminder(planOn), false), "A skill's text: "+hard))
	th.send("simple", message("system", "PostToolUse:Read hook additional context: x\n\n"+planOn))
	th.send("simple", message("assistant", reminder(planOn)), user("hi"))
	notification := "<task-notification></task-notification>\n\n" + planOn + "</task-notification>"
	th.send("simple", answer, user("hi"), message("system", notification))
	th.send(Default, answer, user(planOn))
	th.send("plan", answer, user("hi"), message("system", notification+"\n\n"+planOn))
}

func TestSubagentsAndSideRequests(t *testing.T) {
	main := newThread(t, allRoutes)
	main.send("simple", user("hi"))
	as := func(caller Caller) *thread {
		other := *main
		other.caller = caller
		return &other
	}
	explore := as(Caller{"s", "a1", "subagent", "Explore"})
	explore.send("subagent.Explore", answer, user(hard))
	explore.caller.AgentType = ""
	explore.send("subagent.Explore", answer, user(reminder(planOn), hard))
	as(Caller{Session: "s", Agent: "a2", Class: "subagent", AgentType: "Plan"}).send("subagent.*")
	as(Caller{Session: "s", Agent: "a3", Class: "workflow"}).send("subagent.*")

	for _, class := range []string{"compaction", "auxiliary", ""} {
		as(Caller{Session: "s", Class: class}).send("simple", answer, user(hard))
	}
	title := as(Caller{Session: "s", Class: "auxiliary"})
	title.messages = nil
	title.send(Default, user("Write a title"))
	main.send("simple", answer, user("hi"))
}

func TestASideRequestWithNoPromptIsNotTakenForTheThreadsOwn(t *testing.T) {
	th := newThread(t, allRoutes)
	th.send("plan", user(reminder(planOn)))
	th.caller.Class, th.messages = "auxiliary", nil
	th.send(Default, user("<tool_calls>Is this safe?</tool_calls>"))
}

func TestTerseIsPinnedAndTouchesTypedTextAlone(t *testing.T) {
	const wordy, short = "Please fix the bug", `"fix bug"`
	th := newThread(t, config.Proxy{Terse: true})
	rig.Contains(t, th.send(Default, user(wordy)), short)
	th.settings.Terse = false
	body := th.send(Default, message("system", wordy), message("assistant", wordy),
		call("Skill"), user(result("Skill", wordy, false), wordy),
		answer, user("<command-name>/fix</command-name>", wordy), answer, user(wordy))
	if strings.Count(body, short) != 2 || strings.Count(body, wordy) != 5 {
		t.Errorf("only the two typed prompts should be short: %s", body)
	}
	th.caller.Session = "a fork"
	rig.Contains(t, th.send(Default), short)

	th = newThread(t, config.Proxy{Terse: true})
	rig.Lacks(t, th.send(Default, user(wordy), answer, user(wordy)), short)
	th.caller, th.messages = Caller{"s", "a1", "subagent", "Explore"}, nil
	rig.Lacks(t, th.send(Default, user(wordy)), short)
}

func TestTheLowerTiersNeedEvidence(t *testing.T) {
	for want, prompts := range map[Tier][]string{
		Simple: {
			"hi", "what does this flag do?", "Where is parseArgs defined?", "Please list the files in src/api",
			"show me the git log", "run the tests", "What does `--force` mean?",
		},
		Medium:  {"fix the typo in README.md", "Debug why the login is slow", "Could you add a flag?"},
		Complex: {"Design and implement a cache", "Update a.go, b.go:\n- add x\n- remove y\n- test z"},
		Unjudged: {
			outage, "Production is down. Fix it.", "What is wrong?", "Find the cause of the outage",
			"run ./restore.sh", "Prove that the lock is fair", "数据库宕机了，请恢复", "show 数据库/宕机", "go on", "", "?",
			"Show the HTTP error", strings.Repeat("The disks fill up at night. ", 30),
			"show" + strings.Repeat(" a.go", maxLightWords),
		},
	} {
		for _, text := range prompts {
			if got := judge(text, score(text, 0).Total(), false); got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
}

func TestUnjudgedWorkStaysOnTheDefault(t *testing.T) {
	th := newThread(t, allRoutes)
	th.send("simple", user("hi"))
	th.send("simple", answer, user("Yes, go on."))
	th.send(Default, answer, user(outage))
	th.send(Default, answer, user("fix the typo"))
	th.send("complex", answer, user(hard))
	th.send("complex", answer, user(outage))

	newThread(t, allRoutes).send(Default, user(outage), answer, user("hi"))
	newThread(t, allRoutes).send(Default, user(summaryStart), answer, user("hi"))
	newThread(t, allRoutes).send(Default, user(reminder("There is no prompt.")))
}

func TestABackEndThatTakesEveryTierTakesUnjudgedWorkToo(t *testing.T) {
	local, other := &config.Route{Backend: "local"}, &config.Route{Backend: "other"}
	for want, routes := range map[string][]config.Routes{
		"complex": {{Simple: local, Medium: local, Complex: local}},
		Default:   {{Simple: local, Medium: other, Complex: other}, {Simple: local, Complex: local}},
	} {
		for _, route := range routes {
			newThread(t, config.Proxy{Route: route}).send(want, user(outage))
		}
	}
}

func TestACheckedThreadReturnsToItsRouteAtAPrompt(t *testing.T) {
	th := newThread(t, config.Proxy{Route: config.Routes{
		Simple: &config.Route{Backend: "local"}, Medium: &config.Route{Backend: "default", Model: "mid"},
	}})
	th.send("simple", user("hi"))
	th.checked = true
	th.send(Default, call("Bash"), user(result("Bash", "", false)))
	th.checked = false
	th.send(Default, call("Bash"), user(result("Bash", "", false)))
	compaction := *th
	compaction.caller.Class = "compaction"
	compaction.send(Default)
	th.send("simple", answer, user("hi"))
	th.checked = true
	rig.Contains(t, th.send("medium", answer, user("fix it")), `"mid"`, "safeguards")
}

func TestAPinOfTheFirstReleaseStillHolds(t *testing.T) {
	th := newThread(t, allRoutes)
	pins := filepath.Join(th.dir, "proxy-pins")
	rig.Must(t, os.Mkdir(pins, 0o700))
	stored := []byte(`{"v":1,"route":"complex","tier":2,"opening":"0a","day":20800}`)
	rig.Must(t, os.WriteFile(filepath.Join(pins, digest("s", "")), stored, 0o600))
	th.send("complex", user("hi"))
}

func TestPinsAreBoundedAndSurviveDamage(t *testing.T) {
	store := &New(config.Proxy{}, t.TempDir()).pins
	rig.Must(t, os.Mkdir(store.dir, 0o700))
	for i := range maxPins + 10 {
		rig.Must(t, os.WriteFile(filepath.Join(store.dir, fmt.Sprint(i)), []byte(`{"v":1,"ro`), 0o600))
	}
	if _, found := store.get("1"); found {
		t.Error("a damaged pin was read")
	}
	rig.Must(t, os.Chtimes(filepath.Join(store.dir, "1"), time.Time{}, time.Now().Add(-2*pinLife)))
	store.prune()
	entries, _ := os.ReadDir(store.dir)
	if _, err := os.Stat(filepath.Join(store.dir, "1")); len(entries) != maxPins || err == nil {
		t.Errorf("%d pins are left; the old one: %v", len(entries), err)
	}
}

func TestPinsHoldInMemoryWhenTheDiskRefuses(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	rig.Must(t, os.WriteFile(notAFolder, nil, 0o600))
	router := New(allRoutes, notAFolder)
	if router.Settle(router.Decide(mainThread, parse(t, user(hard)))) == nil {
		t.Error("the failure was not reported")
	}
	if got := router.Decide(mainThread, parse(t, user("hi"))).Route; got != "complex" {
		t.Errorf("route %s", got)
	}
}

func TestParallelProxiesLoseNoPin(t *testing.T) {
	dir := t.TempDir()
	var group sync.WaitGroup
	for i := range 50 {
		group.Go(func() { newThreadIn(t, dir, i).send("complex", user(hard)) })
	}
	group.Wait()
	for i := range 50 {
		newThreadIn(t, dir, i).send("complex", user("hi"))
	}
}

func newThreadIn(t *testing.T, dir string, session int) *thread {
	return &thread{t: t, settings: allRoutes, dir: dir, caller: Caller{Session: fmt.Sprint(session), Class: "main"}}
}
