package proxy

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	json "github.com/goccy/go-json"
)

// MaxBody is the size limit of a request, which is the API's own.
const MaxBody = 32 << 20

// Listen opens a loopback address, and no other.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil || !isLoopback(host) {
		return nil, fmt.Errorf("%q is not a loopback address with a port, and the proxy listens on no other", address)
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1" // whatever the resolver says
	}
	return net.Listen("tcp", net.JoinHostPort(host, port))
}

// isAddressOf reports whether a URL leads to the listener.
func isAddressOf(listener net.Listener, baseURL string) bool {
	own := listener.Addr().(*net.TCPAddr)
	target, err := url.Parse(baseURL)
	if err != nil || target.Port() != strconv.Itoa(own.Port) {
		return false
	}
	return target.Hostname() == own.IP.String() || strings.EqualFold(target.Hostname(), "localhost")
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// admit reads the body of a request that may pass. A web page can reach
// loopback too, directly or by rebinding its own name, and would then spend
// the keys of the routed back ends.
func admit(w http.ResponseWriter, r *http.Request) (*body, *refusal) {
	switch {
	case !isLoopback((&url.URL{Host: r.Host}).Hostname()):
		return nil, forbidden("the Host header must name a loopback address")
	case r.Header["Origin"] != nil || r.Header["Sec-Fetch-Site"] != nil:
		return nil, forbidden("requests from a browser are refused")
	case slices.ContainsFunc(slices.Concat(r.Header["Authorization"], r.Header["X-Api-Key"]), isSubscriptionToken):
		return nil, forbidden("this is a Claude.ai subscription token, and the proxy is for API keys. " +
			"Set ANTHROPIC_API_KEY, or run without the proxy: the hooks work with any login")
	case r.ContentLength > MaxBody:
		return nil, tooLarge()
	}
	body, err := readBody(http.MaxBytesReader(w, r.Body, MaxBody), r.ContentLength)
	if errors.As(err, new(*http.MaxBytesError)) {
		return nil, tooLarge()
	}
	if err != nil {
		return nil, &refusal{http.StatusBadRequest, "invalid_request_error", "cannot read the request: " + err.Error()}
	}
	return body, nil
}

func isSubscriptionToken(credential string) bool { return strings.Contains(credential, "sk-ant-oat") }

// refusal is an error of ours in the API's shape.
type refusal struct {
	status  int
	Type    string `json:"type"`
	Message string `json:"message"`
}

func forbidden(message string) *refusal {
	return &refusal{http.StatusForbidden, "permission_error", message}
}

func tooLarge() *refusal {
	message := fmt.Sprintf("the request is larger than the limit of %d MiB", MaxBody>>20)
	return &refusal{http.StatusRequestEntityTooLarge, "request_too_large", message}
}

func (r refusal) write(w http.ResponseWriter) {
	r.Message = "hookctl proxy: " + r.Message
	detail, _ := json.Marshal(r) // Two strings always encode.
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(r.status)
	fmt.Fprintf(w, `{"type":"error","error":%s}`, detail)
}
