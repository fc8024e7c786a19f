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
		long := strings.Repeat("a", int(shift)) + strings.Repeat(piece, wholeLine/len(piece)+1)
		line, _ := json.Marshal(struct{ Long, After string }{"start" + long + "end", "after"})
		var got struct{ Long, After string }
		take := func(_ int, line []byte) bool { return json.Unmarshal(line, &got) == nil }
		err := eachLine(strings.NewReader(string(line)), take)
		keepsEnds := strings.HasPrefix(got.Long, "start") && strings.HasSuffix(got.Long, "end")
		if err != nil || !keepsEnds || got.After != "after" {
			t.Errorf("%v: %.80q", err, got)
		}
	})
}

func TestALargeOutcomeHidesNoFieldWhereverItStands(t *testing.T) {
	outcome := `"toolUseResult":{"backgroundTaskId":"b1","stdout":"` + strings.Repeat("x", 4000) + `"}`
	const id, source, rest = `"uuid":"u"`, `"sourceToolAssistantUUID":"a"`, `"type":"user","copyOf":"c"`
	for _, fields := range [][]string{
		{id, outcome, source, rest}, {outcome, id, source, rest}, {id, `"data":{` + outcome + `}`, source, rest},
	} {
		rec := record{line: []byte("{" + strings.Join(fields, ",") + "}")}
		if !rec.parse(new([]byte)) || rec.UUID+rec.Type+rec.CopyOf != "uuserc" {
			t.Errorf("%.60q: %+v", fields, rec.UUID+rec.Type+rec.CopyOf)
		}
	}
}
