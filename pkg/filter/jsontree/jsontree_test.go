package jsontree

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	f.Add(`{"b": [1.50, -2e3, "\"\u00e9"], "a": {}, "b": null}`)
	f.Add(strings.Repeat("[", 10_000))
	f.Fuzz(func(t *testing.T, text string) {
		node, _, ok := new(Parser).Parse(text)
		var want bytes.Buffer
		mayBeDeep := strings.Count(text, "[")+strings.Count(text, "{") > maxDepth
		if json.Compact(&want, []byte(text)) != nil || mayBeDeep {
			return
		}
		if !ok || node.Format(0) != want.String() {
			t.Errorf("got %t, %q; want %q", ok, node.Format(0), want.String())
		}
		var broken bytes.Buffer
		if err := json.Compact(&broken, []byte(node.Format(1))); err != nil || broken.String() != want.String() {
			t.Errorf("with line breaks: %q", node.Format(1))
		}
	})
}
