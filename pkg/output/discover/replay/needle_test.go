package replay

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hookctl/internal/seeded"
	"hookctl/pkg/conversation"
)

func TestANeedleFindsWhatAPlainSearchDoes(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		part := rapid.StringMatching(`[exQ]{1,3}`).Draw(t, "part")
		text := rapid.StringMatching(`[exQ]{0,9}`).Draw(t, "text")
		view := []conversation.Message{message(conversation.Assistant, conversation.Block{Input: []byte(text)})}
		want := strings.Contains(text, part)
		if needleOf(part).in(text) != want || needleOf(part).inView(view) != want {
			t.Fatalf("want %v", want)
		}
	})
}
