package hook

import (
	"bytes"
	"encoding/json"
	"maps"
	"testing"
)

func TestAChangedObjectKeepsAllElse(t *testing.T) {
	object, err := ParseObject([]byte(` {"z": [1, 2.50], "a\u0062": "x\n\ud83d", "gone": true, "in": {"on": true}} `))
	if err != nil || object.Text("ab") != "x\n\ufffd" || !object.Object("in").IsTrue("on") {
		t.Fatalf("got %s, %v", object.JSON(), err)
	}
	if object.Text("z") != "" || object.Object("ab") != nil || object.IsTrue("absent") {
		t.Error("a field of another type must count as missing")
	}
	got := object.With("ab", Quote("<\xff>")).With("gone", nil).With("new", []byte("1")).With("never", nil).JSON()
	if want := `{"z":[1, 2.50],"ab":"<` + "\ufffd" + `>","in":{"on": true},"new":1}`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !object.IsTrue("gone") {
		t.Error("the original has changed")
	}
}

// The standard library is the judge of what an object holds.
func FuzzParseObject(f *testing.F) {
	for _, seed := range []string{`{}`, `{"a":{"b":[1,"\u00e9"]},"c":"\ud800"}`, `{"a":1}x`, `{"a"`, `[]`, `null`, ``} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var want, got map[string]json.RawMessage
		isObject := json.Unmarshal(text, &want) == nil && want != nil
		object, err := ParseObject(text)
		if (err == nil) != isObject {
			t.Fatalf("%q: %v", text, err)
		}
		same := func(a, b json.RawMessage) bool { return bytes.Equal(a, b) }
		if isObject && (json.Unmarshal(object.JSON(), &got) != nil || !maps.EqualFunc(got, want, same)) {
			t.Errorf("%q became %q", text, object.JSON())
		}
	})
}

func TestNumbersAndListsOfStrings(t *testing.T) {
	text := Object{}.With("size", []byte("1.5e3")).WithText("name", "7").
		With("list", QuoteAll([]string{`"`, ""})).JSON()
	if want := `{"size":1.5e3,"name":"7","list":["\"",""]}`; string(text) != want {
		t.Errorf("got %s, want %s", text, want)
	}
	object, err := ParseObject(text)
	if err != nil || object.Number("size") != 1500 || object.Number("name") != 0 {
		t.Errorf("got %q: %v", object, err)
	}
}

func TestBytesThatAreNoCharacterAreReplaced(t *testing.T) {
	if got := Unquote([]byte("\"a\xff\"")); got != "a\ufffd" {
		t.Errorf("got %q", got)
	}
}
