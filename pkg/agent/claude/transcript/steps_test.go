package transcript

import (
	"strings"
	"testing"

	"hookctl/pkg/conversation"
)

func FuzzSteps(f *testing.F) {
	f.Add(`{"type":"assistant","message":{"id":"m","content":[{"type":"tool_use","id":"c","input":{}}],` +
		`"usage":{"input_tokens":-5,"output_tokens":9e18,"cache_creation":{"ephemeral_1h_input_tokens":7}}}}`)
	f.Add(`{"type":"user","message":{"content":[{"type":"tool_result","content":[{"type":"image","source":1}]}]}}`)
	f.Add(`{"subtype":"compact_boundary","timestamp":"soon"}` + "\n" + `{"type":"user","message":{"content":"hi"}}`)
	f.Fuzz(func(t *testing.T, text string) {
		err := Steps(strings.NewReader(text), func(step Step) {
			u, isMessage := step.Usage, step.Role == conversation.User || step.Role == conversation.Assistant
			least := min(u.Input, u.Output, u.CacheRead, u.CacheWrite, u.LongCacheWrite)
			if least < 0 || isMessage == (step.Compaction != "") {
				t.Errorf("got %+v", step)
			}
		})
		if err != nil {
			t.Error(err)
		}
	})
}
