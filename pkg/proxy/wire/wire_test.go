package wire

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"hookctl/internal/rig"
)

const (
	cloud    = `{"type":"thinking","thinking":"a","signature":"SIG"}`
	local    = `{"type":"thinking","thinking":"b","signature":"hookctl1:local:sig"}`
	unmarked = `{"type":"thinking","thinking":"b","signature":"sig"}`
	redacted = `{"type":"redacted_thinking","data":"DATA"}`
	text     = `{"type":"text","text":"\\\"]}"}`
)

func assistant(blocks ...string) string {
	return `{"messages":[{"content":[ ` + strings.Join(blocks, " , ") + ` ],"role":"assistant"}]}`
}

func TestThinkingGoesBackToItsMakerAlone(t *testing.T) {
	for _, c := range []struct{ backend, in, want string }{
		{"", assistant(cloud, redacted, text), assistant(cloud, redacted, text)},
		{"", assistant(local, local, text, local, cloud, local), assistant(text, cloud)},
		{"local", assistant(cloud, local, redacted, text), assistant(unmarked, text)},
		{"loc", assistant(local, text), assistant(text)},
		{"local", assistant(cloud, redacted), assistant(`{"type":"text","text":"(no content)"}`)},
	} {
		request, err := Parse([]byte(c.in))
		rig.Must(t, err)
		edits, _ := request.KeepThinkingOf(c.backend)
		if got := string(slices.Concat(request.Apply(edits)...)); got != c.want {
			t.Errorf("for %q:\n got %s\nwant %s", c.backend, got, c.want)
		}
	}
}

func TestEditsLeaveAllElseAlone(t *testing.T) {
	const body = `{ "tools":[{"model":"x"}], "model" : "big",` + "\r\n" + `"n":1.0e2,"max_tokens":9000,
		"thinking":{"budget_tokens":8999},"messages":[{"role":"user","content":"\ud83d \u00e9"}]}` + "\n"
	request, err := Parse([]byte(body))
	rig.Must(t, err)
	got := string(slices.Concat(request.Apply(append(request.CapTokens(10), request.SetModel(`s"m`)))...))
	if want := strings.NewReplacer(`"big"`, `"s\"m"`, "9000", "10", "8999", "9").Replace(body); got != want {
		t.Errorf("got %s", got)
	}
	if got := string(slices.Concat(request.Apply(request.CapTokens(9001))...)); got != body {
		t.Errorf("a high cap gave %s", got)
	}
}

func TestOnlyKnownFieldsAreKeptWhereverTheOthersStand(t *testing.T) {
	const kept = `"model":"m" , "messages":[{"metadata":1}]`
	for _, body := range []string{
		`{"metadata":{"user_id":"u"}, "new":1 ,` + kept + `}`,
		`{` + kept + ` , "mcp_servers":[],"s\u0061feguards":[{}]}`,
		`{"model":"m","safeguards":null , "messages":[{"metadata":1}]}`,
	} {
		request, err := Parse([]byte(body))
		rig.Must(t, err)
		if got := string(slices.Concat(request.Apply(request.KeepOnlyTheQuestion())...)); got != "{"+kept+"}" {
			t.Errorf("%s became %s", body, got)
		}
		if request.Checked != strings.Contains(body, "[{}]") {
			t.Errorf("%s: checked is %v", body, request.Checked)
		}
	}
}

func TestLimits(t *testing.T) {
	deep := strings.Repeat("[", 5_000_000) + strings.Repeat("]", 5_000_000)
	if _, err := Parse([]byte(`{"deep":` + deep + `,"messages":[{}]}`)); err == nil {
		t.Error("endless nesting was accepted")
	}
	_, err := Parse([]byte(`{"messages":[` + strings.Repeat("{},", MaxBlocks) + `{}]}`))
	if err == nil || !strings.Contains(err.Error(), "more than 200000") {
		t.Errorf("too many messages: %v", err)
	}
}

func events(data ...string) string {
	return "event: e\r\ndata: " + strings.Join(data, "\r\n\r\nevent: e\r\ndata: ") + "\r\n\r\n"
}

var thinkingStream = events(
	`{"type":"message_start","message":{"model":"m","usage":{"input_tokens":7,"output_tokens":1,`+
		`"cache_read_input_tokens":3,"cache_creation_input_tokens":null}}}`,
	`{"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":""}}`,
	`{"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"ab"}}`,
	`{"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"cd"}}`,
	`{"type":"content_block_stop","index":0}`,
	`{"type":"content_block_start","index":1,"content_block":{"type":"thinking","thinking":""}}`,
	`{"type":"content_block_stop","index":1}`,
	`{"type":"content_block_start","index":2,"content_block":{"type":"redacted_thinking","data":"xyz"}}`,
	`{"type":"content_block_delta","index":3,"delta":{"type":"text_delta","text":"\"usage\":{\"input_tokens\":99}"}}`,
	`{"type":"message_delta","usage":{"output_tokens":20}}`,
)

func TestMarks(t *testing.T) {
	marked, err := io.ReadAll(MarkStream(iotest.OneByteReader(strings.NewReader(thinkingStream)), "local"))
	rig.Must(t, err)
	rig.Contains(t, string(marked), `"signature":"hookctl1:local:abcd"`, `"data":"hookctl1:local:xyz"`,
		`"index":1,"delta":{"type":"signature_delta","signature":"hookctl1:local:"`)
	rig.Lacks(t, string(marked), `"ab"`, `"cd"`)

	got := MarkMessage([]byte(`{"content":[`+unmarked+`,{"type":"thinking"},`+text+`]}`), "local")
	want := `{"content":[` + local + `,{"type":"thinking","signature":"hookctl1:local:"},` + text + `]}`
	if string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestMeter(t *testing.T) {
	whole := "{\n\"model\": \"m\",\n\"usage\": {\"input_tokens\":7,\"output_tokens\":20," +
		"\"cache_read_input_tokens\":3}\n}"
	for _, reply := range []string{thinkingStream, whole} {
		meter := Meter{Stream: reply == thinkingStream}
		_, err := io.Copy(&meter, iotest.OneByteReader(strings.NewReader(reply)))
		rig.Must(t, err)
		if model, tokens := meter.Result(); model != "m" || tokens != (Tokens{Input: 7, Output: 20, CacheRead: 3}) {
			t.Errorf("%q and %+v from %s", model, tokens, reply)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(assistant(local, cloud, text, redacted)))
	f.Add([]byte(`{"model":"m","max_tokens":5,"tools":[{}],"messages":[{"role":"user","content":"hi"}]}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		request, err := Parse(body)
		if err != nil {
			return
		}
		edits, _ := request.KeepThinkingOf("local")
		edits = append(slices.Concat(edits, request.CapTokens(1), request.KeepOnlyTheQuestion()),
			request.SetModel("new"))
		for _, message := range request.Messages {
			for _, block := range message.Blocks {
				if block.Type == "text" && request.Text(&block) != "" {
					edits = append(edits, block.SetText("short"))
				}
			}
		}
		if edited := slices.Concat(request.Apply(edits)...); !json.Valid(edited) {
			t.Fatalf("%s became %s", body, edited)
		}
	})
}

func FuzzReply(f *testing.F) {
	f.Add([]byte(thinkingStream))
	f.Add([]byte(`{"content":[` + cloud + `,{"type":"thinking"}],"usage":{"input_tokens":1}}`))
	f.Fuzz(func(t *testing.T, reply []byte) {
		meter := Meter{Stream: true}
		marked, _ := io.ReadAll(io.TeeReader(MarkStream(bytes.NewReader(reply), "local"), &meter))
		meter.Result()
		mayThink := bytes.Contains(reply, []byte("thinking")) || bytes.Contains(reply, []byte(`\u`))
		if !mayThink && !bytes.Equal(marked, reply) {
			t.Fatalf("%q became %q", reply, marked)
		}
		if marked := MarkMessage(reply, "local"); json.Valid(reply) && !json.Valid(marked) {
			t.Fatalf("%s became %s", reply, marked)
		}
	})
}
