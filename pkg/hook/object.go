package hook

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"
	"unicode/utf8"
	"unsafe"

	"github.com/goccy/go-json/jsontext"
)

// Object is a JSON object whose values are still as they were spelled, so that a
// reply can carry fields that we do not know. It is for the hooks that run at every
// step: it copies nothing and needs no reflection, which package structs sets up at each start.
type Object []member

type member struct {
	name  string
	value []byte
}

// ParseObject checks all of the text, and returns values that point into it.
func ParseObject(text []byte) (object Object, err error) {
	decoder := takeDecoder(text)
	defer decoders.Put(decoder)
	if opening, err := decoder.ReadToken(); err != nil || opening.Kind() != '{' {
		return nil, errors.Join(errors.New("not a JSON object"), err)
	}
	for decoder.PeekKind() == '"' {
		name, err := nextValue(decoder, text)
		if err != nil {
			return nil, err
		}
		value, err := nextValue(decoder, text)
		if err != nil {
			return nil, err
		}
		object = append(object, member{Unquote(name), value})
	}
	if _, err := decoder.ReadToken(); err != nil { // Only the closing brace may stand here.
		return nil, err
	}
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text follows the JSON object")
	}
	return object, nil
}

// Fields are those of the call's event.
func (c Call) Fields() (Object, error) {
	fields, err := ParseObject(c.Input)
	if err != nil {
		return nil, fmt.Errorf("malformed event: %w", err)
	}
	return fields, nil
}

// List gives the JSON of each item of a list that has been checked, and nil for any other value.
func List(value []byte) (items [][]byte) {
	decoder := takeDecoder(value)
	defer decoders.Put(decoder)
	if opening, _ := decoder.ReadToken(); opening.Kind() != '[' {
		return nil
	}
	for {
		item, err := nextValue(decoder, value)
		if err != nil { // The closing bracket is no value.
			return items
		}
		items = append(items, item)
	}
}

// decoders are used again, since one is larger than most objects, and a compaction reads thousands.
var decoders = sync.Pool{New: func() any { return new(jsontext.Decoder) }}

// takeDecoder allows invalid UTF-8, since a client may cut an output in the middle of a character.
func takeDecoder(text []byte) *jsontext.Decoder {
	decoder := decoders.Get().(*jsontext.Decoder)
	decoder.Reset(bytes.NewBuffer(text), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	return decoder
}

// nextValue points into the decoder's text, as the decoder's own result lasts only until its next call.
func nextValue(decoder *jsontext.Decoder, text []byte) ([]byte, error) {
	value, err := decoder.ReadValue()
	end := int(decoder.InputOffset())
	return text[end-len(value) : end], err
}

// Raw is the JSON of a field, or nil.
func (o Object) Raw(name string) []byte {
	for _, field := range o {
		if field.name == name {
			return field.value
		}
	}
	return nil
}

// Text is a field's string. It is empty if the field is missing or of another type.
func (o Object) Text(name string) string { return Unquote(o.Raw(name)) }

// Number is a field's number. It is 0 if the field is missing or of another type.
func (o Object) Number(name string) float64 {
	number, _ := strconv.ParseFloat(string(o.Raw(name)), 64)
	return number
}

// IsTrue reports whether a field is true.
func (o Object) IsTrue(name string) bool { return string(o.Raw(name)) == "true" }

// Object is a field's object. It is empty if the field is missing or of another type.
func (o Object) Object(name string) Object {
	object, _ := ParseObject(o.Raw(name))
	return object
}

// All yields each field's name and JSON, in order.
func (o Object) All(yield func(name string, value []byte) bool) {
	for _, field := range o {
		if !yield(field.name, field.value) {
			return
		}
	}
}

// Names lists the fields in order.
func (o Object) Names() (names []string) {
	for _, field := range o {
		names = append(names, field.name)
	}
	return names
}

// With returns a copy in which a field has the given JSON. Nil leaves the field out.
func (o Object) With(name string, value []byte) Object {
	changed := slices.Clone(o)
	if i := slices.Index(o.Names(), name); i >= 0 {
		changed[i].value = value
	} else {
		changed = append(changed, member{name, value})
	}
	return slices.DeleteFunc(changed, func(field member) bool { return field.value == nil })
}

// WithText is With for a string.
func (o Object) WithText(name, text string) Object { return o.With(name, Quote(text)) }

// JSON spells the object.
func (o Object) JSON() []byte {
	size := len("{}")
	for _, field := range o {
		size += len(field.name) + len(`"":,`) + len(field.value)
	}
	text := append(make([]byte, 0, size), '{')
	for i, field := range o {
		if i > 0 {
			text = append(text, ',')
		}
		text, _ = jsontext.AppendQuote(text, field.name)
		text = append(append(text, ':'), field.value...)
	}
	return append(text, '}')
}

// MarshalJSON lets an object stand where a struct may.
func (o Object) MarshalJSON() ([]byte, error) { return o.JSON(), nil }

// QuoteAll spells a list of strings.
func QuoteAll(texts []string) []byte {
	quoted := make([][]byte, len(texts))
	for i, text := range texts {
		quoted[i] = Quote(text)
	}
	return slices.Concat([]byte("["), bytes.Join(quoted, []byte(",")), []byte("]"))
}

// Quote spells a text as a JSON string. Bytes that are not UTF-8 become U+FFFD.
func Quote(text string) []byte {
	quoted, _ := jsontext.AppendQuote(nil, text)
	return quoted
}

// Unquote reads a JSON string that has been checked, and gives "" for any other value.
// The result may point into the value.
func Unquote(value []byte) string {
	if !bytes.HasPrefix(value, []byte(`"`)) {
		return ""
	}
	text := value[1 : len(value)-1]
	if bytes.IndexByte(text, '\\') >= 0 || !utf8.Valid(text) {
		text, _ = jsontext.AppendUnquote(nil, value) // Half a character becomes U+FFFD.
	}
	return unsafe.String(unsafe.SliceData(text), len(text))
}
