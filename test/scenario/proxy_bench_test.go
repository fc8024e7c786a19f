//go:build unix

package scenario

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"hookctl/internal/rig"
)

// proxyRequest is a conversation whose tool results are Go source, with a
// prompt before every fifth call.
func proxyRequest(t testing.TB, size int) []byte {
	source, err := os.ReadFile("proxy_bench_test.go")
	rig.Must(t, err)
	var messages []rig.Fields
	add := func(role string, blocks ...rig.Fields) {
		messages = append(messages, rig.Fields{"role": role, "content": blocks})
	}
	for call := 0; ; call++ {
		if call%5 == 0 {
			add("assistant", rig.Fields{"type": "text", "text": "Done."})
			add("user", rig.Fields{"type": "text", "text": "Could you please look at the handler in `server.go`, and explain why the second request is really slow?"})
		}
		add("assistant", rig.Fields{"type": "thinking", "thinking": "", "signature": strings.Repeat("s", 300)},
			rig.Fields{"type": "tool_use", "id": fmt.Sprint(call), "name": "Read", "input": rig.Fields{"file_path": "server.go"}})
		add("user", rig.Fields{"type": "tool_result", "tool_use_id": fmt.Sprint(call), "content": string(source[:2500])})
		if body, _ := json.Marshal(rig.Fields{"model": "m", "stream": true, "messages": messages[1:]}); len(body) >= size {
			return body
		}
	}
}

// proxyUpstream streams a short reply, which pauses until hold is closed.
func proxyUpstream(t testing.TB, hold chan bool) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, "event: message_start\n", `data: {"type":"message_start","message":{"model":"m","usage":{"input_tokens":9}}}`, "\n\n")
		w.(http.Flusher).Flush()
		<-hold
		for range 20 {
			fmt.Fprint(w, "event: content_block_delta\n", `data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"word "}}`, "\n\n")
			w.(http.Flusher).Flush()
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// proxyListening starts a server that prints its URL after a "=".
func proxyListening(t testing.TB, cmd *exec.Cmd) string {
	stdout, err := cmd.StdoutPipe()
	rig.Must(t, err)
	rig.Must(t, cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	rig.Must(t, err)
	_, address, _ := strings.Cut(strings.TrimSpace(line), "=")
	return address
}

// proxyServing starts hookctl proxy, either bare of config or with all its features on.
func proxyServing(s *rig.Sandbox, upstream string, routed bool) (*exec.Cmd, string) {
	if routed {
		s.Write(s.ConfigFile(), fmt.Sprintf("[proxy]\nterse = true\nbackend.local.url = %q\n"+
			"route.simple = {backend = 'local', model = 's'}\nroute.medium = {backend = 'local', model = 's'}\nroute.complex = {backend = 'local', model = 's'}\n", upstream))
	}
	cmd := s.Command(rig.Bin("hookctl"), "proxy", "--listen", "127.0.0.1:0", "--upstream", upstream)
	return cmd, proxyListening(s.T, cmd)
}

func proxyOpen(t testing.TB, address string, session int, body []byte) io.ReadCloser {
	request, _ := http.NewRequest(http.MethodPost, address+"/v1/messages?beta=true", bytes.NewReader(body))
	request.Header.Set("X-Claude-Code-Session-Id", fmt.Sprint(session))
	request.Header.Set("X-Api-Key", "secret")
	request.Header.Set("X-Claude-Code-Request-Class", "main")
	response, err := http.DefaultClient.Do(request)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatal(response, err)
	}
	return response.Body
}

func proxyDrain(t testing.TB, stream io.ReadCloser) {
	defer stream.Close()
	if size, err := io.Copy(io.Discard, stream); err != nil || size < 2000 {
		t.Fatalf("the stream ended after %d bytes: %v", size, err)
	}
}

// proxyBare starts the baseline, in a process of its own like the real one.
func proxyBare(t testing.TB, upstream string) string {
	s := rig.New(t)
	rig.Must(t, rig.Build(s.Root, "./testdata/bareproxy"))
	return proxyListening(t, s.Command(filepath.Join(s.Root, "bareproxy"), upstream))
}

// BenchmarkProxyOverhead takes turns between a direct call and three proxies,
// and compares the median time that each adds. The target is 3 times the bare one's.
func BenchmarkProxyOverhead(b *testing.B) {
	for _, kilobytes := range []int{20, 200, 2000} {
		b.Run(fmt.Sprint(kilobytes, "KB"), func(b *testing.B) {
			hold := make(chan bool)
			close(hold)
			upstream, body := proxyUpstream(b, hold), proxyRequest(b, kilobytes*1000)
			_, plain := proxyServing(rig.New(b), upstream, false)
			_, routed := proxyServing(rig.New(b), upstream, true)
			// A conversation is terse only if it was so from its start.
			proxyDrain(b, proxyOpen(b, routed, 0, []byte(`{"model":"m","messages":[{"role":"user","content":"hi"}]}`)))
			addresses := []string{upstream, proxyBare(b, upstream), plain, routed}
			times := make([][]float64, len(addresses))
			for b.Loop() {
				for i, address := range addresses {
					start := time.Now()
					proxyDrain(b, proxyOpen(b, address, 0, body))
					times[i] = append(times[i], float64(time.Since(start).Microseconds()))
				}
			}
			median := func(i int) float64 { return slices.Sorted(slices.Values(times[i]))[len(times[i])/2] }
			added := func(i int) float64 { return median(i) - median(0) }
			b.ReportMetric(added(1), "bare-µs")
			b.ReportMetric(added(2)/added(1), "plain/bare")
			b.ReportMetric(added(3)/added(1), "routed/bare")
		})
	}
}

// BenchmarkProxyMemory holds 200 streams of 200 KB requests open. The target is 150 MB.
func BenchmarkProxyMemory(b *testing.B) {
	body, peak := proxyRequest(b, 200_000), 0
	for b.Loop() {
		hold := make(chan bool)
		cmd, address := proxyServing(rig.New(b), proxyUpstream(b, hold), true)
		var streams []io.ReadCloser
		for session := range 200 {
			streams = append(streams, proxyOpen(b, address, session, body))
		}
		peak = max(peak, peakKiB(cmd.Process))
		rig.Must(b, cmd.Process.Signal(syscall.SIGTERM))
		close(hold)
		for _, stream := range streams {
			proxyDrain(b, stream)
		}
		rig.Must(b, cmd.Wait())
	}
	b.ReportMetric(float64(peak<<10)/1e6, "peak-MB")
}
