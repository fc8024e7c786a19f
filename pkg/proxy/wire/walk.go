// Package wire reads and edits the bodies of the Messages API in place.
//
// Whatever is not edited must stay byte for byte, so a body is never decoded and
// encoded again. It is outlined: the values that matter are known by their offsets.
package wire

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/goccy/go-json/jsontext"
)

// span is the place of a JSON value in a body. The zero span is a missing value.
type span struct{ start, end int }

func (s span) in(body []byte) []byte { return body[s.start:s.end] }

var errShape = errors.New("a value has the wrong type")

// walker steps through a body and reports where its values are. After an error it finds no more values.
type walker struct {
	body    []byte
	decoder *jsontext.Decoder
	// shift turns the decoder's offsets into the body's.
	shift int
	err   error
}

// lenient leaves lone surrogates and repeated keys for the back end to judge.
func lenient(source io.Reader) *jsontext.Decoder {
	return jsontext.NewDecoder(source, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

func newWalker(body []byte) walker {
	return walker{body: body, decoder: lenient(bytes.NewBuffer(body))}
}

// walkerInArray starts at an offset just after an item of an array, which is a member of the outermost object.
func walkerInArray(body []byte, offset int) walker {
	// A decoder cannot seek, so it first reads a stand-in for all that comes before.
	const standIn, standInTokens = `{"":[{}`, 5
	source := io.MultiReader(strings.NewReader(standIn), bytes.NewReader(body[offset:]))
	w := walker{body: body, decoder: lenient(source), shift: offset - len(standIn)}
	for range standInTokens {
		_, w.err = w.decoder.ReadToken()
	}
	return w
}

// offset is where the last token or value ended.
func (w *walker) offset() int { return int(w.decoder.InputOffset()) + w.shift }

func (w *walker) peek() jsontext.Kind { return w.decoder.PeekKind() }

func (w *walker) fail(err error) { w.err = cmp.Or(w.err, err) }

// expect consumes a bracket or a brace.
func (w *walker) expect(kind jsontext.Kind) {
	if token, err := w.decoder.ReadToken(); err != nil || token.Kind() != kind {
		w.fail(cmp.Or(err, errShape))
	}
}

// more reports whether an array or object has another item, and otherwise consumes its end.
func (w *walker) more(closing jsontext.Kind) bool {
	if w.err == nil && w.peek() != closing {
		return true
	}
	w.expect(closing)
	return false
}

// value consumes any value.
func (w *walker) value() span {
	raw, err := w.decoder.ReadValue()
	if err != nil {
		w.fail(err)
		return span{}
	}
	return span{w.offset() - len(raw), w.offset()}
}

// word consumes a value and returns its text, if it is a string.
func (w *walker) word() string { return unquote(w.value().in(w.body)) }

// object calls member with each key, and returns the object's place. Member must consume the value.
func (w *walker) object(member func(key string)) span {
	w.expect('{')
	start := w.offset() - 1
	for w.more('}') {
		member(w.word())
	}
	return span{start, w.offset()}
}

// find consumes a value, and finds a key's value in it if it is an object.
func (w *walker) find(name string) (found span) {
	if w.peek() != '{' {
		w.value()
		return span{}
	}
	w.object(func(key string) {
		if value := w.value(); key == name {
			found = value
		}
	})
	return found
}

// finish returns the first error. Anything after the outermost value is one.
func (w *walker) finish() error {
	if _, err := w.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		w.fail(cmp.Or(err, errShape))
	}
	return w.err
}

// unquote decodes a JSON string, with U+FFFD for what is not Unicode. Any other value is empty.
func unquote(raw []byte) string {
	var room [64]byte
	text, _ := jsontext.AppendUnquote(room[:0], raw)
	return string(text)
}

// quote spells a JSON string, with U+FFFD for what is not UTF-8.
func quote(text string) []byte {
	raw, _ := jsontext.AppendQuote(nil, text)
	return raw
}
