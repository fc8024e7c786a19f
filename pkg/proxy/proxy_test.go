package proxy_test

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
	"net"
	"net/http"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/andybalholm/brotli"

	"hookctl/internal/rig"
	"hookctl/pkg/config"
	"hookctl/pkg/proxy"
	"hookctl/pkg/proxy/usage"
	"hookctl/pkg/proxy/wire"
)

func TestPassThroughEqualsADirectCall(t *testing.T) {
	up := newUpstream(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["Content-Type"] = nil
		w.Header().Set("Date", "today")
		w.Header().Set("Retry-After", "3")
		w.WriteHeader(529)
		fmt.Fprint(w, `{"type": "error"}`)
	})
	observe := func(g gateway, path, body string) []any {
		response := g.open(path, strings.NewReader(body), "X-Api-Key: k", "Anthropic-Beta: a", "Anthropic-Beta: b",
			"X-Forwarded-For: 10.0.0.1", "Accept-Encoding: br, zstd")
		defer response.Body.Close()
		answer, _ := io.ReadAll(response.Body)
		request, received := up.take()
		return []any{
			request.Host, request.RequestURI, request.Header, received,
			response.StatusCode, response.Header, string(answer),
		}
	}
	for _, settings := range []config.Proxy{{}, {Terse: true}} {
		g := start(t, up.URL+"/base/", settings)
		for _, path := range []string{"/v1/messages?beta=true", "/v1/a%2Fb//c?x=1;y=%zz"} {
			for _, body := range []string{" " + hello + "\r\n", "{broken\xff", ""} {
				direct := observe(gateway{t: t, url: up.URL + "/base"}, path, body)
				if proxied := observe(g, path, body); !reflect.DeepEqual(direct, proxied) {
					t.Errorf(" direct %v\nproxied %v", direct, proxied)
				}
			}
		}
	}
}

func TestStreamsAreLiveCancelledAndFinished(t *testing.T) {
	const ping = "event: ping\ndata: {}\n\n"
	finish, cancelled := make(chan bool), make(chan bool)
	up := newUpstream(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, ping)
		w.(http.Flusher).Flush()
		select {
		case <-finish:
			fmt.Fprint(w, "the end")
		case <-r.Context().Done():
			cancelled <- true
		}
	})
	for _, settings := range []config.Proxy{{}, allLocal(up.URL)} {
		g := start(t, up.URL, settings)
		open := func() io.ReadCloser {
			body := g.open("/v1/messages", strings.NewReader(hello)).Body
			_, err := io.ReadFull(body, make([]byte, len(ping)))
			rig.Must(t, err)
			return body
		}
		rig.Must(t, open().Close())
		<-cancelled

		stream := open()
		go func() {
			time.AfterFunc(50*time.Millisecond, func() { finish <- true })
			g.stop()
		}()
		if rest, err := io.ReadAll(stream); err != nil || string(rest) != "the end" {
			t.Errorf("after the shutdown: %q, %v", rest, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	up := newUpstream(t, answerJSON)
	g := start(t, up.URL, config.Proxy{})
	for header, want := range map[string]string{
		"Host: 127.0.0.1.example.test":         "loopback",
		"Origin: null":                         "browser",
		"Sec-Fetch-Site: cross-site":           "browser",
		"Authorization: Bearer sk-ant-oat01-x": "hooks work with any login",
		"X-Api-Key: sk-ant-oat01-x":            "hooks work with any login",
	} {
		status, answer := g.post("/v1/messages", header)
		rig.Contains(t, fmt.Sprint(status, answer), `403{"type":"error","error":{"type":"permission_error"`, want)
	}
	for _, request := range []string{
		fmt.Sprintf("Content-Length: %d\r\n\r\n", proxy.MaxBody+1),
		fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n",
			proxy.MaxBody+1, strings.Repeat("x", proxy.MaxBody+1)),
	} {
		connection, err := net.Dial("tcp", strings.TrimPrefix(g.url, "http://"))
		rig.Must(t, err)
		fmt.Fprint(connection, "POST /v1/messages HTTP/1.1\r\nHost: localhost\r\n", request)
		status, _ := bufio.NewReader(connection).ReadString('\n')
		rig.Contains(t, status, " 413 ")
		rig.Must(t, connection.Close())
	}
	if request, _ := up.take(); request != nil {
		t.Error("a refused request reached the upstream")
	}
	up.Close()
	status, answer := g.post("/v1/messages?key=secret", "Host: [::1]:1")
	rig.Contains(t, fmt.Sprint(status, answer), `502{"type":"error","error":{"type":"api_error"`, "cannot reach")
	rig.Lacks(t, answer, "secret")
}

func TestEachBackEndGetsItsOwnCredential(t *testing.T) {
	cloud, local := newUpstream(t, answerJSON), newUpstream(t, answerJSON)
	g := start(t, cloud.URL, allLocal(local.URL))
	secrets := []string{
		"X-Api-Key: secret", "Authorization: Bearer secret", "Cookie: secret", "X-Gateway-Token: secret",
		"X-Claude-Code-Prompt-Id: secret", "Anthropic-Version: 1",
	}
	_, answer := g.post("/v1/messages?beta=true&key=secret", secrets...)
	request, body := local.take()
	seen := fmt.Sprint(request.RequestURI, request.Header, body)
	rig.Contains(t, seen, "?beta=true", "X-Api-Key:[local-key]", "Bearer local-key", "Anthropic-Version",
		`"model":"small","max_tokens":100`)
	rig.Lacks(t, seen, "secret")
	rig.Contains(t, answer, `"signature":"hookctl1:local:s"`)

	g.post("/v1/messages/count_tokens", secrets...)
	if request, body = cloud.take(); request.Header.Get("X-Api-Key") != "secret" || body != hello {
		t.Errorf("the count got %v and %s", request.Header, body)
	}
}

func TestTheDefaultTakesOverAtTheFirstRequestOnly(t *testing.T) {
	var status atomic.Int32
	cloud := newUpstream(t, answerJSON)
	local := newUpstream(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", cloud.URL)
		w.WriteHeader(int(status.Load()))
	})
	g := start(t, cloud.URL, allLocal(local.URL))
	check := func(session string, localStatus int32, want int, byDefault bool) {
		t.Helper()
		status.Store(localStatus)
		got, _ := g.post("/v1/messages", "X-Claude-Code-Session-Id: "+session, "X-Claude-Code-Request-Class: main")
		if _, body := cloud.take(); got != want || (body == hello) != byDefault {
			t.Errorf("session %s: status %d, and the default got %q", session, got, body)
		}
	}
	check("down", 503, 200, true)
	check("down", 200, 200, true)
	check("redirected", 307, 200, true)
	check("up", 404, 404, false)
	check("up", 200, 200, false)
	check("up", 503, 503, false)
	check("up", 307, 502, false)
	local.Close()
	check("up", 0, 502, false)
	check("closed", 0, 200, true)
}

func TestUsageIsReadFromPackedReplies(t *testing.T) {
	packed := map[string]*bytes.Buffer{"gzip": {}, "deflate": {}, "br": {}, "identity": bytes.NewBufferString(reply)}
	for _, packer := range []io.WriteCloser{
		gzip.NewWriter(packed["gzip"]), zlib.NewWriter(packed["deflate"]), brotli.NewWriter(packed["br"]),
	} {
		fmt.Fprint(packer, reply)
		rig.Must(t, packer.Close())
	}
	g := start(t, newUpstream(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Encoding", r.Header.Get("Accept-Encoding"))
		fmt.Fprint(w, packed[r.Header.Get("Accept-Encoding")])
	}).URL, config.Proxy{})
	for encoding, want := range packed {
		if _, answer := g.post("/v1/messages", "Accept-Encoding: "+encoding); answer != want.String() {
			t.Errorf("the %s reply was changed", encoding)
		}
	}
	g.stop()
	totals, err := usage.Since(g.state, time.Time{})
	rig.Must(t, err)
	want := usage.Total{
		Path: usage.Path{Route: "default", Backend: "default", Model: "served"}, Requests: 4,
		Tokens: wire.Tokens{Input: 28, Output: 20, CacheRead: 12, CacheWrite: 8},
	}
	if len(totals) != 1 || totals[0] != want {
		t.Errorf("got %+v", totals)
	}
}

func TestAnInheritedGatewayIsKeptUnlessItIsTheProxy(t *testing.T) {
	listener, err := proxy.Listen("localhost:0")
	rig.Must(t, err)
	defer listener.Close()
	own, gateway := "http://"+listener.Addr().String(), "http://127.0.0.1:9"
	implied := map[string]string{"": proxy.DefaultUpstream, own: proxy.DefaultUpstream, gateway: gateway}
	for inherited, want := range implied {
		if got := proxy.ImpliedUpstream(listener, inherited); got != want {
			t.Errorf("%q implies %s", inherited, got)
		}
	}
	_, err = proxy.New(proxy.Options{Listener: listener, Upstream: own})
	rig.Contains(t, fmt.Sprint(err), "the proxy's own address")
}
