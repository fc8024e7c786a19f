package proxy_test

import (
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"hookctl/internal/rig"
	"hookctl/pkg/config"
	"hookctl/pkg/proxy"
)

const (
	hello = `{"model":"big","max_tokens":900,"messages":[{"role":"user","content":"hi"}]}`
	reply = `{"model":"served","content":[{"type":"thinking","signature":"s"}],` +
		`"usage":{"input_tokens":7,"output_tokens":5,"cache_read_input_tokens":3,"cache_creation_input_tokens":2}}`
)

// upstream is a back end that remembers its latest request.
type upstream struct {
	*httptest.Server
	mu      sync.Mutex
	request *http.Request
	body    string
}

func newUpstream(t testing.TB, answer http.HandlerFunc) *upstream {
	u := &upstream{}
	u.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		u.mu.Lock()
		u.request, u.body = r, string(body)
		u.mu.Unlock()
		answer(w, r)
	}))
	t.Cleanup(u.Close)
	return u
}

// take returns the latest request and forgets it.
func (u *upstream) take() (request *http.Request, body string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	request, body, u.request, u.body = u.request, u.body, nil, ""
	return request, body
}

func answerJSON(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, reply) }

type gateway struct {
	t          testing.TB
	url, state string
	// stop returns once the open requests are finished.
	stop func()
}

func start(t testing.TB, upstreamURL string, settings config.Proxy) gateway {
	listener, err := proxy.Listen("127.0.0.1:0")
	rig.Must(t, err)
	g := gateway{t: t, url: "http://" + listener.Addr().String(), state: t.TempDir()}
	server, err := proxy.New(proxy.Options{
		Listener: listener, Upstream: upstreamURL, Config: settings, StateDir: g.state, Log: log.New(t.Output(), "", 0),
		Keys: map[string]string{"LOCAL_KEY": "local-key"},
	})
	rig.Must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- server.Serve(ctx) }()
	g.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(g.stop)
	return g
}

// allLocal sends simple prompts to a second back end.
func allLocal(url string) config.Proxy {
	return config.Proxy{
		Backend: map[string]config.Backend{"local": {URL: url, KeyEnv: "LOCAL_KEY"}},
		Route:   config.Routes{Simple: &config.Route{Backend: "local", Model: "small", MaxTokens: 100}},
	}
}

// open posts a body with headers given as "Name: value".
func (g gateway) open(path string, body io.Reader, headers ...string) *http.Response {
	request, err := http.NewRequest(http.MethodPost, g.url+path, body)
	rig.Must(g.t, err)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Add(name, value)
	}
	request.Host = request.Header.Get("Host")
	response, err := (&http.Transport{DisableCompression: true}).RoundTrip(request)
	rig.Must(g.t, err)
	return response
}

// post sends a short prompt.
func (g gateway) post(path string, headers ...string) (status int, answer string) {
	return g.postBody(path, hello, headers...)
}

func (g gateway) postBody(path, body string, headers ...string) (status int, answer string) {
	response := g.open(path, strings.NewReader(body), headers...)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	rig.Must(g.t, err)
	return response.StatusCode, string(text)
}
