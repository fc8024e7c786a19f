package edit

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hookctl/internal/seeded"
)

type sampleEntry struct {
	Name string   `json:"name"`
	Args []string `json:"args"`
}

var entry = sampleEntry{"a<b", []string{}}

func parse(t rapid.TB, text string) *Document {
	t.Helper()
	doc, err := Parse("settings.json", text, true)
	if err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return doc
}

func TestAppendFollowsTheFilesStyle(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"one line":    {`{"a":1}`, `{"a":1,"list":[{"name":"a<b","args":[]}]}`},
		"inline list": {"{\n  \"list\": [1]\n}", "{\n  \"list\": [1,{\"name\":\"a<b\",\"args\":[]}]\n}"},
		"tabs, CRLF and a BOM": {
			"\ufeff{\r\n\t\"a\": 1\r\n}",
			"\ufeff{\r\n\t\"a\": 1,\r\n\t\"list\": [\r\n" +
				"\t\t{\r\n\t\t\t\"name\": \"a<b\",\r\n\t\t\t\"args\": []\r\n\t\t}\r\n\t]\r\n}",
		},
		"a comment stays on its line": {
			"{\n \"list\": [\n  1 // one\n ]\n}",
			"{\n \"list\": [\n  1, // one\n  {\n   \"name\": \"a<b\",\n   \"args\": []\n  }\n ]\n}",
		},
		"the last of two equal keys": {`{"list":[1],"list":[2]}`, `{"list":[1],"list":[2,{"name":"a<b","args":[]}]}`},
	} {
		doc := parse(t, c.before)
		if err := doc.Append(Path{"list"}, entry); err != nil || doc.String() != c.after {
			t.Errorf("%s: got %q, %v\nwant %q", name, doc, err, c.after)
		}
	}
}

func TestRemoveKeepsNeighboursAndComments(t *testing.T) {
	for before, after := range map[string]string{
		`{"x": 1, "a": 2}`:                       `{"a": 2}`,
		"{\n  \"x\": 1, // why\n  \"a\": 2\n}":   "{\n  // why\n  \"a\": 2\n}",
		"{\n  \"a\": 2, // why\n  \"x\": 1\n}":   "{\n  \"a\": 2 // why\n}",
		"{\"a\": 2, // why\n  \"x\": 1}":         "{\"a\": 2 // why\n  }",
		`{"a": 1 , "x": {"x": [1, 2]} , "b": 3}`: `{"a": 1 , "b": 3}`,
	} {
		doc := parse(t, before)
		if err := doc.Remove(Path{"x"}); err != nil || doc.String() != after {
			t.Errorf("%q: got %q, %v, want %q", before, doc, err, after)
		}
	}
}

func TestParseNamesLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": 1,\n}":                  "f:2: a trailing comma",
		"{\n\n// note\n\"a\": 1}":          "f:3: a comment",
		"{\n\"a\" 1}":                      "f:2: invalid character",
		"\n[]":                             "f:2: the settings are not a JSON object",
		"\xff\xfe{\x00}\x00":               "f:1: the file is UTF-16",
		`{"a":` + strings.Repeat("[", 1e6): "f:1: nested deeper",
	} {
		if _, err := Parse("f", text, false); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
}

// drawObject spells settings with any spacing, and perhaps our containers.
func drawObject(t *rapid.T, keys ...string) string {
	gap := func() string {
		return rapid.SampledFrom([]string{"", " ", "\n", "\r\n\t", "\n    ", " /* c */ ", " // c\n"}).Draw(t, "gap")
	}
	var members []string
	for range rapid.IntRange(0, 2).Draw(t, "others") {
		members = append(members, gap()+`"other"`+gap()+":"+gap()+`["]\\", {}]`+gap())
	}
	if len(keys) > 0 && rapid.Bool().Draw(t, "present") {
		value := rapid.SampledFrom([]string{"null", "[" + gap() + "]", "[" + gap() + "1" + gap() + "]"}).Draw(t, "list")
		if len(keys) > 1 {
			value = drawObject(t, keys[1:]...)
		}
		members = append(members, gap()+`"`+keys[0]+`":`+gap()+value+gap())
		members = rapid.Permutation(members).Draw(t, "order")
	}
	return "{" + strings.Join(members, ",") + gap() + "}"
}

func addAndUndo(t rapid.TB, text string) {
	doc, origin, list := parse(t, text), parse(t, text), Path{"hooks", "Event"}
	if doc.Append(list, entry) != nil {
		return // The containers are of another kind.
	}
	last := doc.At(list...).Len() - 1
	if doc = parse(t, doc.String()); doc.At(list.To(last, "name")...).Text() != entry.Name {
		t.Fatalf("the entry is not in %q", doc)
	}
	if err := doc.Remove(list.To(last)); err != nil {
		t.Fatal(err)
	}
	if err := doc.Tidy(list, origin); err != nil || doc.String() != origin.String() {
		t.Fatalf("got %q, %v\nwant %q", doc, err, origin)
	}
}

func TestUndoingAnAppendGivesTheSameBytes(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) { addAndUndo(t, drawObject(t, "hooks", "Event")) })
}

func FuzzDocument(f *testing.F) {
	for _, text := range []string{"", `{"hooks":{"Event":[1]}}`, "{ // c\n\"hooks\": null }", `{"a":[1,]}`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if doc, err := Parse("f", text, false); err == nil && !json.Valid([]byte(doc.text)) {
			t.Fatalf("took %q for JSON", text)
		}
		if _, err := Parse("f", text, true); err == nil {
			addAndUndo(t, text)
		}
	})
}
