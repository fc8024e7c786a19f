//go:build unix

package scenario

import (
	"io"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"hookctl/internal/rig"
	"hookctl/pkg/config"
)

func TestProxyFinishesParallelStreamsAndStoresNoWords(t *testing.T) {
	hold := make(chan bool)
	s := rig.New(t)
	cmd, address := proxyServing(s, proxyUpstream(t, hold), true)
	var streams []io.ReadCloser
	request := []byte(`{"model":"m","messages":[{"role":"user","content":"fix a secret"}]}`)
	for session := range 50 {
		streams = append(streams, proxyOpen(t, address, session, request))
	}
	rig.Must(t, cmd.Process.Signal(syscall.SIGTERM))
	close(hold)
	for _, stream := range streams {
		proxyDrain(t, stream)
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
