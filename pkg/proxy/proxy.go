// Package proxy is a gateway on loopback for the Messages API. It passes
// requests through untouched, unless the config routes or shortens them.
package proxy

import (
	"cmp"
	"context"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"strings"
	"time"

	"hookctl/pkg/config"
	"hookctl/pkg/proxy/route"
	"hookctl/pkg/proxy/wire"
)

// DefaultUpstream is Anthropic's API.
const DefaultUpstream = "https://api.anthropic.com"

const (
	messagesPath    = "/v1/messages"
	countTokensPath = "/v1/messages/count_tokens"
)

// Options set a proxy up.
type Options struct {
	Listener net.Listener
	Upstream string
	Config   config.Proxy
	StateDir string
	// Keys holds the value of each variable that a back end's key_env names.
	Keys map[string]string
	// Log takes faults that no client is told of.
	Log *log.Logger
}

// Proxy is the gateway's handler.
type Proxy struct {
	listener  net.Listener
	backends  map[string]*backend // the default upstream is ""
	router    *route.Router
	history   wire.History
	transport *http.Transport
	stateDir  string
	log       *log.Logger
}

// New checks that every back end in use has its key.
func New(options Options) (*Proxy, error) {
	backends, err := newBackends(options)
	if err != nil {
		return nil, err
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.DisableCompression = true // or it adds a header and unpacks replies
	transport.MaxIdleConnsPerHost = transport.MaxIdleConns
	transport.DialContext = (&net.Dialer{Timeout: 10 * time.Second}).DialContext
	return &Proxy{
		listener: options.Listener, backends: backends, router: route.New(options.Config, options.StateDir),
		transport: transport, stateDir: options.StateDir, log: options.Log,
	}, nil
}

// Serve answers until ctx ends, and then until the open requests are finished.
func (p *Proxy) Serve(ctx context.Context) error {
	server := &http.Server{Handler: p, ErrorLog: p.log, ReadHeaderTimeout: time.Minute}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(p.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return server.Shutdown(context.WithoutCancel(ctx))
	}
}

func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, refused := admit(w, r)
	if refused != nil {
		refused.write(w)
		return
	}
	defer body.release()
	x := &exchange{Proxy: p, body: body, decision: p.decide(r, body.Bytes())}
	w.Header()["Content-Type"] = nil // or the server guesses one where the upstream gave none
	relay := httputil.ReverseProxy{
		Rewrite: keepAsSent, Transport: x, FlushInterval: -1, ErrorLog: p.log,
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			(&refusal{http.StatusBadGateway, "api_error", err.Error()}).write(w)
		},
	}
	relay.ServeHTTP(w, r)
}

// decide returns nil for a request that passes through unread.
func (p *Proxy) decide(r *http.Request, body []byte) *route.Decision {
	counting := r.URL.Path == countTokensPath
	caller := route.Caller{
		Session:   r.Header.Get("X-Claude-Code-Session-Id"),
		Agent:     r.Header.Get("X-Claude-Code-Agent-Id"),
		Class:     r.Header.Get("X-Claude-Code-Request-Class"),
		AgentType: r.Header.Get("X-Claude-Code-Agent-Type"),
	}
	hasMessages := r.Method == http.MethodPost && (r.URL.Path == messagesPath || counting)
	if !hasMessages || !p.router.Concerns(caller) {
		return nil
	}
	request, err := p.history.Parse(caller.Session+" "+caller.Agent, body)
	if err != nil {
		return nil // The upstream's own error says more than ours would.
	}
	if !counting {
		return p.router.Decide(caller, request)
	}
	caller.Class = "auxiliary"
	decision := p.router.Decide(caller, request)
	decision.FallBack() // Few other back ends can count.
	return decision
}

// keepAsSent undoes the tidying that ReverseProxy does before it calls Rewrite.
func keepAsSent(r *httputil.ProxyRequest) {
	r.Out.URL.RawQuery = r.In.URL.RawQuery
	for name, values := range r.In.Header {
		if name == "Forwarded" || strings.HasPrefix(name, "X-Forwarded-") {
			r.Out.Header[name] = values
		}
	}
}

// ClientEnv is the environment that sends Claude Code through the proxy. Behind
// a base URL the client turns tool search off, so we turn it on unless the user has chosen.
func (p *Proxy) ClientEnv(toolSearch string) map[string]string {
	return map[string]string{
		"ANTHROPIC_BASE_URL":               "http://" + p.listener.Addr().String(),
		"CLAUDE_CODE_GATEWAY_HINT_HEADERS": "1",
		"ENABLE_TOOL_SEARCH":               cmp.Or(toolSearch, "true"),
	}
}

// Notice tells the user which routes auto mode sets aside. It is empty if there are none.
func (p *Proxy) Notice() string {
	routes := p.router.Elsewhere()
	if len(routes) == 0 {
		return ""
	}
	return "In auto mode every request stays on the default back end, which checks the agent's actions.\n" +
		"These routes need another mode, such as --permission-mode acceptEdits: " + strings.Join(routes, ", ") + "\n"
}
