package rig

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Model is a scripted Messages API on loopback. A request that the real API would refuse fails the test.
type Model struct {
	URL string

	t        testing.TB
	mu       sync.Mutex
	steps    []Step
	all      []Request
	requests []Request
}

// NewModel serves the steps in order, and then "done", until the test ends.
func NewModel(t testing.TB, steps ...Step) *Model {
	model := &Model{t: t, steps: steps}
	server := httptest.NewServer(model)
	t.Cleanup(server.Close)
	model.URL = server.URL
	return model
}

// Script adds steps after those that are still to come.
func (m *Model) Script(steps ...Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.steps = slices.Concat(m.steps, steps)
}

// Requests are those that took a step: no summaries, titles or token counts.
func (m *Model) Requests() []Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// LastRequest is the newest of Requests.
func (m *Model) LastRequest() Request {
	m.t.Helper()
	requests := m.Requests()
	if len(requests) == 0 {
		m.t.Fatal("the model has had no request")
	}
	return requests[len(requests)-1]
}

// AllRequests are all that a user would pay for: summaries and titles too, but no token counts.
func (m *Model) AllRequests() []Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.all)
}

// Summaries counts the requests for a compaction's summary.
func (m *Model) Summaries() (count int) {
	for _, request := range m.AllRequests() {
		if request.IsSummary() {
			count++
		}
	}
	return count
}

// Results are what the model read for each tool call, in call order.
func (m *Model) Results() (texts []string) {
	seen := map[string]bool{}
	for _, request := range m.Requests() {
		for _, result := range request.Results() {
			if !seen[result.ToolUseID] {
				seen[result.ToolUseID] = true
				texts = append(texts, result.Content.Text())
			}
		}
	}
	return texts
}

func (m *Model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.Method != http.MethodPost {
		return
	}
	if strings.Contains(r.URL.Path, "count_tokens") {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"input_tokens":100}`)
		return
	}
	request := Request{Header: r.Header, Body: body}
	if err = json.Unmarshal(body, &request); err == nil {
		err = Validate(request.Messages)
	}
	if err != nil {
		m.t.Errorf("the API would refuse this request: %v\n%s", err, outline(request.Messages))
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	step := m.next(request)
	if step.Decide != nil {
		step = step.Decide(request)
	}
	step.stream(w, request.Model)
}

func (m *Model) next(request Request) Step {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.all = append(m.all, request)
	switch {
	case request.IsSummary():
		return Step{Text: "<summary>Work was under way.</summary>"}
	case len(request.Tools) == 0:
		return Step{Text: "ok"}
	}
	m.requests = append(m.requests, request)
	if len(m.steps) == 0 {
		return Step{Text: "done"}
	}
	step := m.steps[0]
	m.steps = m.steps[1:]
	return step
}
