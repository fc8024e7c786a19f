package proxy_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"hookctl/internal/rig"
	"hookctl/pkg/config"
)

var mainThread = []string{"X-Claude-Code-Session-Id: s", "X-Claude-Code-Request-Class: main"}

func withField(field string) string { return "{" + field + "," + hello[1:] }

func TestARoutedBackEndLearnsNothingOfTheUserAndIsAskedForNoCheck(t *testing.T) {
	cloud, local := newUpstream(t, answerJSON), newUpstream(t, answerJSON)
	g := start(t, cloud.URL, allLocal(local.URL))

	g.postBody("/v1/messages", withField(`"metadata":{"user_id":"secret"},"new":"secret","top_k":3`), mainThread...)
	_, body := local.take()
	rig.Contains(t, body, `"top_k":3`, `"content":"hi"`)
	rig.Lacks(t, body, "secret")

	checked := withField(`"safeguards":[{"type":"dangerous_tool_use"}],"metadata":{}`)
	_, answer := g.postBody("/v1/messages", checked, mainThread...)
	if _, body = cloud.take(); body != checked || answer != reply {
		t.Errorf("the default got %q, and the client %q", body, answer)
	}
	if request, _ := local.take(); request != nil {
		t.Error("the routed back end got a checked request")
	}
}

// refusing answers with the status that is stored, or with a reply while that is 0.
func refusing(status *atomic.Int32) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if code := int(status.Load()); code != 0 {
			w.WriteHeader(code)
		}
		answerJSON(w, r)
	}
}

func TestAThreadThatItsBackEndRefusesMovesToTheDefaultIfThatAcceptsIt(t *testing.T) {
	for _, refusal := range []int32{400, 413, 422} {
		var cloudStatus, localStatus atomic.Int32
		cloud, local := newUpstream(t, refusing(&cloudStatus)), newUpstream(t, refusing(&localStatus))
		g := start(t, cloud.URL, allLocal(local.URL))
		check := func(cloudAnswers, localAnswers int32, want string) {
			t.Helper()
			cloudStatus.Store(cloudAnswers)
			localStatus.Store(localAnswers)
			status, _ := g.post("/v1/messages", mainThread...)
			_, atLocal := local.take()
			_, atCloud := cloud.take()
			if got := fmt.Sprint(status, " local:", atLocal != "", " cloud:", atCloud == hello); got != want {
				t.Errorf("refusal %d: got %s, want %s", refusal, got, want)
			}
		}
		check(0, 0, "200 local:true cloud:false")
		check(0, 429, "429 local:true cloud:false")
		check(400, refusal, "400 local:true cloud:true")
		check(0, 0, "200 local:true cloud:false")
		check(0, refusal, "200 local:true cloud:true")
		check(0, 0, "200 local:false cloud:true")
	}
}

func TestAThreadOutgrowsASmallModelOfTheDefaultBackEndToo(t *testing.T) {
	var cloud *upstream
	cloud = newUpstream(t, func(w http.ResponseWriter, _ *http.Request) {
		if _, body := cloud.take(); body != hello {
			w.WriteHeader(http.StatusBadRequest)
		}
	})
	g := start(t, cloud.URL, config.Proxy{Route: config.Routes{Simple: &config.Route{Model: "small"}}})
	if status, _ := g.post("/v1/messages", mainThread...); status != http.StatusOK {
		t.Errorf("status %d", status)
	}
}

// A back end that answers early leaves the transport reading a body whose request is over.
func TestParallelRequestsNeverShareTheirBodies(t *testing.T) {
	up := newEarlyOrEchoingUpstream(t)
	g := start(t, up, config.Proxy{})
	var group sync.WaitGroup
	for _, letter := range "abcd" {
		group.Go(func() {
			body := strings.Repeat(string(letter), 1<<20)
			for range 10 {
				g.postBody("/early", body)
				if _, echoed := g.postBody("/echo", body); echoed != body {
					t.Errorf("the body of %c came back with other bytes", letter)
				}
			}
		})
	}
	group.Wait()
}

func newEarlyOrEchoingUpstream(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/echo" {
			body, _ := io.ReadAll(r.Body)
			_, _ = w.Write(body)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}
