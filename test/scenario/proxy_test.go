//go:build unix

package scenario

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"hookctl/internal/rig"
	"hookctl/pkg/config"
)

// pausingUpstream starts a stream, and ends it once hold is closed.
func pausingUpstream(t *testing.T, hold chan bool) string {
	const start = `{"type":"message_start","message":{"model":"m","usage":{"input_tokens":9}}}`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: %s\n\n", start)
		w.(http.Flusher).Flush()
		<-hold
		fmt.Fprint(w, "data: the end\n\n")
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// proxyServing starts hookctl proxy with terse prompts and a route, and returns its address.
func proxyServing(s *rig.Sandbox, upstream string) (*exec.Cmd, string) {
	const routes = "[proxy]\nterse = true\nbackend.local.url = %q\nroute.medium.backend = 'local'"
	s.Write(s.ConfigFile(), fmt.Sprintf(routes, upstream))
	cmd := s.Command(rig.Bin("hookctl"), "proxy", "--listen", "127.0.0.1:0", "--upstream", upstream)
	stdout, err := cmd.StdoutPipe()
	rig.Must(s.T, errors.Join(err, cmd.Start()))
	line, err := bufio.NewReader(stdout).ReadString('\n')
	rig.Must(s.T, err)
	return cmd, strings.TrimSpace(strings.TrimPrefix(line, "export ANTHROPIC_BASE_URL="))
}

func proxyOpen(t *testing.T, address string, session int) io.ReadCloser {
	const body = `{"model":"m","messages":[{"role":"user","content":"fix a secret"}]}`
	request, err := http.NewRequest(http.MethodPost, address+"/v1/messages", strings.NewReader(body))
	rig.Must(t, err)
	request.Header.Set("X-Claude-Code-Session-Id", fmt.Sprint(session))
	request.Header.Set("X-Claude-Code-Request-Class", "main")
	request.Header.Set("X-Api-Key", "secret")
	response, err := http.DefaultClient.Do(request)
	rig.Must(t, err)
	return response.Body
}

func TestProxyFinishesParallelStreamsAndStoresNoWords(t *testing.T) {
	hold := make(chan bool)
	s := rig.New(t)
	cmd, address := proxyServing(s, pausingUpstream(t, hold))
	var streams []io.ReadCloser
	for session := range 50 {
		streams = append(streams, proxyOpen(t, address, session))
	}
	rig.Must(t, cmd.Process.Signal(syscall.SIGTERM))
	close(hold)
	for _, stream := range streams {
		reply, err := io.ReadAll(stream)
		rig.Must(t, errors.Join(err, stream.Close()))
		rig.Contains(t, string(reply), "the end")
	}
	rig.Must(t, cmd.Wait())

	rig.Contains(t, s.Hookctl("stats", "--json"), `"route": "medium"`, `"requests": 50`, `"input_tokens": 450`)
	rig.Must(t, filepath.Walk(config.DefaultPaths(s.Home).State, func(path string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			rig.Lacks(t, s.Read(path), "secret")
		}
		return err
	}))
}

func TestProxyLeavesTimeToReadItsNoticeOnATerminal(t *testing.T) {
	terminal, err := exec.LookPath("script")
	if err != nil || runtime.GOOS != "linux" {
		rig.Skip(t, "util-linux's script is not installed")
	}
	s := rig.New(t)
	s.Write(s.ConfigFile(), "[proxy]\nbackend.local.url = 'http://127.0.0.1:9'\nroute.simple.backend = 'local'")
	start := time.Now()
	shown := s.Run("", terminal, "-qc", "hookctl proxy --upstream http://127.0.0.1:9 -- echo started", "/dev/null")
	rig.Contains(t, shown.Stdout, "acceptEdits: simple\r\nstarted")
	if waited := time.Since(start); waited < 3*time.Second {
		t.Errorf("the command started after %v", waited)
	}
}

func TestProxySampleIsAValidConfig(t *testing.T) {
	s := rig.New(t)
	s.Write(s.ConfigFile(), regexp.MustCompile(`(?m)^# `).ReplaceAllString(config.ProxySample, ""))
	request := "\ufeff" + `{"messages":[{"role":"user","content":"hi"}]}` + "\r\n"
	explained := s.Run(request, rig.Bin("hookctl"), "proxy", "explain", "--agent-type", "Explore", "-")
	rig.Contains(t, explained.Stdout, "qwen3-coder")
}

func TestProxyManualShowsWhatExplainPrints(t *testing.T) {
	s := rig.New(t)
	_, explained, _ := strings.Cut(s.Read("testdata/proxy.txtar"), "-- explained.txt --\n")
	explained, _, _ = strings.Cut(explained, "-- ")
	rig.Contains(t, s.Read("../../docs/proxy.md"), "```text\n"+explained+"```")
}
