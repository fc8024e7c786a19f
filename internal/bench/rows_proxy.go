package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hookctl/internal/rig"
	"hookctl/internal/tokens"
	"hookctl/pkg/agent/claude/api"
	"hookctl/pkg/conversation"
)

// routedConfig has terse prompts, and all work on a second back end.
const routedConfig = `[proxy]
terse = true
backend.local.url = %q
route.simple = {backend = "local", model = "small"}
route.medium = {backend = "local", model = "small"}
route.complex = {backend = "local", model = "small"}`

// traffic is how a proxy is set up and used.
type traffic struct {
	routed bool
	// unseen gives each request a new thread, as after a restart of the proxy.
	unseen bool
}

func proxyRows() (rows []row) {
	add := func(name string, size int, bound target, t traffic) {
		rows = append(rows, row{name, size, bound, func(w *world) (result, error) { return w.proxyDelay(size, t) }})
	}
	for _, size := range []int{20e3, 200e3, 2e6} {
		add("proxy, added to a request", size, target{other: 3}, traffic{})
		add("proxy with routes, added to a request", size, target{other: 3}, traffic{routed: true})
	}
	add("proxy with routes, added to a resumed thread's first request", 2e6, target{},
		traffic{routed: true, unseen: true})
	return append(rows,
		row{"proxy with routes, 200 open streams", 200e3, target{megabytes: 150}, (*world).proxyMemory},
		timed("hookctl proxy explain", 200e3, target{}, func(w *world) process {
			request := w.write(filepath.Join(w.home, "request"), string(w.requests(200e3)[0]))
			return w.hookctl("proxy explain", request).reading(request).printing("Route")
		}))
}

// requests are a thread's last requests before it reaches a size. Each is one exchange longer than the one before.
func (w *world) requests(size int) (bodies [][]byte) {
	const most = 20
	messages := api.Spell(w.window(tokens.OfBytes(size)))
	var ends []int
	for end, sum := 0, 0; end < len(messages) && sum < size; end++ {
		if sum += len(w.spell(messages[end])); messages[end].Role == conversation.User {
			ends = append(ends, end+1)
		}
	}
	// A twentieth of the exchanges at most, so that all are of nearly one size.
	for _, end := range ends[max(0, len(ends)-min(most, 1+len(ends)/most)):] {
		bodies = append(bodies, w.spell(struct {
			Model    string        `json:"model"`
			Messages []api.Message `json:"messages"`
			Metadata rig.Fields    `json:"metadata"`
		}{"large", messages[:end], rig.Fields{"user_id": "someone"}}))
	}
	if bodies == nil {
		return [][]byte{nil} // The failure is noted already.
	}
	return bodies
}

// newUpstream streams a short reply, which pauses after its start until resume is closed.
func newUpstream(resume chan struct{}) *httptest.Server {
	const (
		start = `{"type":"message_start","message":{"model":"m","usage":{"input_tokens":9}}}`
		delta = `{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"word "}}`
	)
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "event: message_start\ndata: %s\n\n", start)
		w.(http.Flusher).Flush()
		<-resume
		for range 20 {
			fmt.Fprintf(w, "event: content_block_delta\ndata: %s\n\n", delta)
			w.(http.Flusher).Flush()
		}
	}))
}

// server is a proxy in a process of its own.
type server struct {
	url  string
	pid  int
	stop func()
}

// serve starts a program that prints its URL after a "=".
func (w *world) serve(argv ...string) server {
	cmd := w.command(argv)
	stdout, err := cmd.StdoutPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		w.note(err)
		return server{stop: func() {}}
	}
	line, err := bufio.NewReader(stdout).ReadString('\n')
	w.note(err)
	_, url, _ := strings.Cut(strings.TrimSpace(line), "=")
	return server{url, cmd.Process.Pid, func() { _, _ = cmd.Process.Kill(), cmd.Wait() }}
}

func (w *world) serveProxy(upstream string, routed bool) server {
	if routed {
		w.write(w.paths.File(), fmt.Sprintf(routedConfig, upstream))
	}
	return w.serve(w.program("hookctl"), "proxy", "--listen", "127.0.0.1:0", "--upstream", upstream)
}

// peakMemory is the most that the server has had so far, or 0 outside Linux.
func (s server) peakMemory() (bytes int64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.pid))
	_, kibibytes, _ := strings.Cut(string(status), "VmHWM:")
	_, _ = fmt.Sscan(kibibytes, &bytes)
	return bytes << 10
}

func openStream(url string, thread int, body []byte) (io.ReadCloser, error) {
	request, err := http.NewRequest(http.MethodPost, url+"/v1/messages?beta=true", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("X-Claude-Code-Session-Id", fmt.Sprint(thread))
	request.Header.Set("X-Claude-Code-Request-Class", "main")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, errors.Join(errors.New(response.Status), response.Body.Close())
	}
	return response.Body, nil
}

func timeRequest(url string, thread int, body []byte) (time.Duration, error) {
	start := time.Now()
	stream, err := openStream(url, thread, body)
	if err != nil {
		return 0, err
	}
	defer stream.Close()
	_, err = io.Copy(io.Discard, stream)
	return time.Since(start), err
}

// proxyDelay compares the wall time that our proxy and a bare one add to a direct call.
func (w *world) proxyDelay(size int, t traffic) (result, error) {
	bodies, resume := w.requests(size), make(chan struct{})
	close(resume)
	upstream := newUpstream(resume)
	defer upstream.Close()
	bare, ours := w.serve(w.program("bareproxy"), upstream.URL), w.serveProxy(upstream.URL, t.routed)
	defer bare.stop()
	defer ours.stop()
	// A thread has terse prompts only if it had them from its start.
	_, err := timeRequest(ours.url, 0, []byte(`{"model":"large","messages":[{"role":"user","content":"hi"}]}`))
	w.note(err)

	sender := func(url string, median *time.Duration) contender {
		sent, thread := 0, 0
		return contender{func() (time.Duration, error) {
			if sent++; t.unseen {
				thread++
			}
			return timeRequest(url, thread, bodies[sent%len(bodies)])
		}, median}
	}
	r := result{size: int64(len(bodies[len(bodies)/2])), otherName: "bare proxy"}
	var direct time.Duration
	err = race(w.budget, []contender{
		sender(upstream.URL, &direct), sender(bare.url, &r.other), sender(ours.url, &r.own),
	})
	r.own, r.other, r.memory = r.own-direct, r.other-direct, ours.peakMemory()
	return r, err
}

func (w *world) proxyMemory() (result, error) {
	body, resume := w.requests(200e3)[0], make(chan struct{})
	upstream := newUpstream(resume)
	defer upstream.Close()
	defer close(resume)
	ours := w.serveProxy(upstream.URL, true)
	defer ours.stop()
	for thread := range 200 {
		stream, err := openStream(ours.url, thread, body)
		if err != nil {
			return result{}, err
		}
		defer stream.Close()
	}
	return result{size: int64(len(body)), memory: ours.peakMemory()}, nil
}
