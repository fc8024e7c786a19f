package transcript

import (
	"encoding/json"
	"strings"
	"testing"
)

func FuzzALongLineStaysJSONAndKeepsItsEnds(f *testing.F) {
	f.Add("é\"\\\x01 ", uint8(3))
	f.Add(`\`, uint8(1))
	f.Fuzz(func(t *testing.T, piece string, shift uint8) {
		if piece == "" {
			return
		}
		line, _ := json.Marshal(struct{ Long, After string }{"start" + strings.Repeat("a", int(shift)) + strings.Repeat(piece, wholeLine/len(piece)+1) + "end", "after"})
		var got struct{ Long, After string }
		err := eachLine(strings.NewReader(string(line)), func(_ int, line []byte) bool { return json.Unmarshal(line, &got) == nil })
		if err != nil || !strings.HasPrefix(got.Long, "start") || !strings.HasSuffix(got.Long, "end") || got.After != "after" {
			t.Errorf("%v: %.80q", err, got)
		}
	})
}
