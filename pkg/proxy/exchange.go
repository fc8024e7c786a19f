package proxy

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"hookctl/pkg/proxy/route"
	"hookctl/pkg/proxy/usage"
)

// exchange is the round trip of one request.
type exchange struct {
	*Proxy
	body     *body
	decision *route.Decision // nil for a request that passes through
}

func (x *exchange) RoundTrip(in *http.Request) (*http.Response, error) {
	reply, err := x.send(in)
	if x.needsDefault(reply, err) && in.Context().Err() == nil {
		if err == nil {
			err = fmt.Errorf("the back end %q answered %d", x.backend().name, reply.StatusCode)
			err = errors.Join(err, reply.Body.Close())
		}
		x.log.Printf("the default takes over route %s: %v", x.decision.Route, err)
		x.decision.FallBack()
		reply, err = x.send(in)
	}
	if err != nil || reply.StatusCode != http.StatusOK || in.URL.Path != messagesPath {
		return reply, err
	}
	path := usage.Path{Route: route.Default, Backend: x.backend().name}
	if x.decision != nil {
		path.Route, path.Model = x.decision.Route, x.decision.Model()
		x.report(x.router.Settle(x.decision))
	}
	reply.Body = x.metered(reply, path)
	if !x.backend().isDefault() {
		err = markThinking(reply, path.Backend)
	}
	return reply, err
}

// needsDefault reports whether a routed request that failed should go to the default, with the client's model.
func (x *exchange) needsDefault(reply *http.Response, err error) bool {
	if x.decision == nil || !x.decision.IsRouted() {
		return false
	}
	if err != nil || reply.StatusCode >= http.StatusInternalServerError {
		// An outage passes, so a thread that has a cache there waits for the client's retry.
		return x.decision.First && !x.backend().isDefault()
	}
	// A refusal of the request itself would come at every retry. Mostly the thread has outgrown the model,
	// which each server says in other words. The thread moves only if the default accepts it.
	refusals := []int{http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity}
	return slices.Contains(refusals, reply.StatusCode)
}

func (x *exchange) backend() *backend {
	if x.decision == nil {
		return x.backends[""]
	}
	return x.backends[x.decision.Target.Backend]
}

func (x *exchange) send(in *http.Request) (*http.Response, error) {
	backend, pieces := x.backend(), [][]byte{x.body.Bytes()}
	if x.decision != nil {
		pieces, _ = x.decision.Body()
	}
	reply, err := x.transport.RoundTrip(backend.request(in, x.body, pieces))
	if err != nil {
		return nil, fmt.Errorf("cannot reach the back end %q at %s: %w", backend.name, backend.url.Host, err)
	}
	if !backend.isDefault() && reply.StatusCode/100 == 3 {
		// The client would follow it, and take its own credential along.
		err = fmt.Errorf("the back end %q redirects: put its final URL in the config", backend.name)
		return nil, errors.Join(err, reply.Body.Close())
	}
	return reply, nil
}

func (p *Proxy) report(err error) {
	if err != nil {
		p.log.Print(err)
	}
}
