package proxy

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"

	"hookctl/pkg/config"
)

type backend struct {
	name string
	url  *url.URL
	key  string
}

// ImpliedUpstream is where the client would have gone without the proxy: a key
// that is meant for a gateway must go on to that gateway.
func ImpliedUpstream(listener net.Listener, clientBaseURL string) string {
	if clientBaseURL == "" || isAddressOf(listener, clientBaseURL) {
		return DefaultUpstream
	}
	return clientBaseURL
}

func newBackends(options Options) (map[string]*backend, error) {
	upstream, err := newBackend(config.DefaultBackend, config.Backend{URL: options.Upstream}, options)
	if err != nil {
		return nil, err
	}
	backends := map[string]*backend{"": upstream}
	for _, route := range options.Config.Route.ByName() {
		if settings, ok := options.Config.Backend[route.Backend]; ok {
			if backends[route.Backend], err = newBackend(route.Backend, settings, options); err != nil {
				return nil, err
			}
		}
	}
	return backends, nil
}

func newBackend(name string, settings config.Backend, options Options) (*backend, error) {
	if err := config.CheckBaseURL(settings.URL); err != nil {
		return nil, fmt.Errorf("back end %q: %w", name, err)
	}
	base, err := url.Parse(settings.URL)
	if err != nil {
		return nil, fmt.Errorf("back end %q: %w", name, err)
	}
	key := strings.TrimSpace(options.Keys[settings.KeyEnv])
	switch {
	case isAddressOf(options.Listener, settings.URL):
		return nil, fmt.Errorf("back end %q is the proxy's own address: give it another URL", name)
	case settings.KeyEnv != "" && key == "":
		return nil, fmt.Errorf("back end %q has no key: set %s", name, settings.KeyEnv)
	case isSubscriptionToken(key):
		return nil, fmt.Errorf("back end %q: %s holds a Claude.ai subscription token: set it to an API key",
			name, settings.KeyEnv)
	}
	return &backend{name, base, key}, nil
}

func (b *backend) isDefault() bool { return b.name == config.DefaultBackend }

// request addresses a copy of the client's request to this back end, with its body edited into pieces.
func (b *backend) request(in *http.Request, body *body, pieces [][]byte) *http.Request {
	out := in.Clone(in.Context())
	(&httputil.ProxyRequest{In: in, Out: out}).SetURL(b.url)
	if !b.isDefault() {
		b.replaceCredentials(out)
	}
	out.Body, out.ContentLength, out.TransferEncoding = nil, 0, nil
	for _, piece := range pieces {
		out.ContentLength += int64(len(piece))
	}
	if out.ContentLength > 0 {
		// GetBody lets the transport retry on a connection that had gone stale.
		out.GetBody = func() (io.ReadCloser, error) { return body.reader(pieces), nil }
		out.Body, _ = out.GetBody()
	}
	return out
}

// replaceCredentials keeps only what is known to be harmless, since a client
// can be told to put a secret under any name. Accept-Encoding goes too: the
// reply has to be readable for its thinking blocks to be marked.
func (b *backend) replaceCredentials(out *http.Request) {
	for name := range out.Header {
		switch name {
		case "Accept", "Content-Type", "User-Agent", "Anthropic-Version", "Anthropic-Beta":
		default:
			delete(out.Header, name)
		}
	}
	out.URL.RawQuery = url.Values{"beta": out.URL.Query()["beta"]}.Encode()
	if b.key != "" { // Servers differ in which of the two they read.
		out.Header.Set("X-Api-Key", b.key)
		out.Header.Set("Authorization", "Bearer "+b.key)
	}
}
