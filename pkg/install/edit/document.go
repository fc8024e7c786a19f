// Package edit changes files that belong to the user: agents' JSON
// settings and rule files. An edit is a splice, so every other byte survives,
// and it is made atomically, under a lock, after a backup.
package edit

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	json "github.com/goccy/go-json"
	"github.com/tailscale/hujson"
)

const (
	bom      = "\ufeff"
	maxDepth = 200
	spaces   = " \t\r\n"
)

// Path leads from the root to a value, by keys (string) and indexes (int).
type Path []any

// Keys is the path that follows these keys.
func Keys(keys ...string) (path Path) {
	for _, key := range keys {
		path = append(path, key)
	}
	return path
}

// To is the path of a descendant.
func (p Path) To(steps ...any) Path { return append(p[:len(p):len(p)], steps...) }

// Parent is the path of the container.
func (p Path) Parent() Path { return p[:len(p)-1] }

// Document is the text of a JSON object, and where its values are.
type Document struct {
	name string
	bom  string
	text string
	root hujson.Value
}

// Parse reads the file called name. Blank text is an empty object. It refuses
// what would make the agent drop the whole file, and names the line.
func Parse(name, text string, allowComments bool) (*Document, error) {
	d := &Document{name: name}
	if strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
		return nil, d.errorAt(0, "the file is UTF-16, and must be UTF-8")
	}
	d.text = strings.TrimPrefix(text, bom)
	d.bom = text[:len(text)-len(d.text)]
	if strings.Trim(d.text, spaces) == "" {
		d.text = "{}\n"
	}
	if err := d.checkDepth(); err != nil {
		return nil, err
	}
	var err error
	if d.root, err = hujson.Parse([]byte(d.text)); err != nil {
		place := regexp.MustCompile(`^hujson: line (\d+), column \d+`)
		return nil, fmt.Errorf("%s:%s", name, place.ReplaceAllString(err.Error(), "$1"))
	}
	if d.root.Value.Kind() != '{' {
		return nil, d.errorAt(d.root.StartOffset, "the settings are not a JSON object")
	}
	return d, d.checkDialect(allowComments)
}

// Blank is the document of a file that does not exist yet.
func Blank() *Document {
	blank, _ := Parse("", "", false)
	return blank
}

// checkDepth runs ahead of the parser, which recurses without a limit.
func (d *Document) checkDepth() error {
	depth, quoted := 0, false
	for i := 0; i < len(d.text); i++ {
		switch c := d.text[i]; {
		case c == '"' || c == '\n':
			quoted = c == '"' && !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == '}' || c == ']'):
			depth--
		case !quoted && (c == '{' || c == '['):
			if depth++; depth > maxDepth {
				return d.errorAt(i, fmt.Sprintf("nested deeper than the limit of %d levels", maxDepth))
			}
		}
	}
	return nil
}

func (d *Document) checkDialect(allowComments bool) error {
	if d.root.IsStandard() {
		return nil
	}
	for value := range d.root.All() {
		if items := itemsOf(value); len(items) > 0 && items[len(items)-1].value.AfterExtra != nil {
			return d.errorAt(items[len(items)-1].value.EndOffset, "a trailing comma is not JSON")
		}
	}
	if allowComments {
		return nil
	}
	standard := d.root.Clone()
	standard.Standardize()
	blanked, offset := standard.Pack(), 0
	for blanked[offset] == d.text[offset] {
		offset++
	}
	return d.errorAt(offset, "a comment is not JSON")
}

func (d *Document) errorAt(offset int, cause string) error {
	return fmt.Errorf("%s:%d: %s", d.name, 1+strings.Count(d.text[:offset], "\n"), cause)
}

// String is the text of the file.
func (d *Document) String() string { return d.bom + d.text }

// Node is a value of a document, or the lack of one. It lasts until the next edit.
type Node struct{ value *hujson.Value }

// item is a member of an object or an element of an array.
type item struct {
	first, value *hujson.Value // a member starts with its name
}

func itemsOf(container *hujson.Value) (items []item) {
	switch v := container.Value.(type) {
	case *hujson.Object:
		for i := range v.Members {
			items = append(items, item{&v.Members[i].Name, &v.Members[i].Value})
		}
	case *hujson.Array:
		for i := range v.Elements {
			items = append(items, item{&v.Elements[i], &v.Elements[i]})
		}
	}
	return items
}

// At finds a value.
func (d *Document) At(path ...any) Node { return Node{&d.root}.At(path...) }

// At finds a value below this one.
func (n Node) At(path ...any) Node {
	for _, step := range path {
		n, _ = n.child(step)
	}
	return n
}

func (n Node) child(step any) (Node, int) {
	if !n.Exists() {
		return Node{}, -1
	}
	switch v := n.value.Value.(type) {
	case *hujson.Array:
		if i, ok := step.(int); ok && i < len(v.Elements) {
			return Node{&v.Elements[i]}, i
		}
	case *hujson.Object:
		// Of two equal keys the agents read the last.
		for i := range slices.Backward(v.Members) {
			if (Node{&v.Members[i].Name}).Text() == step {
				return Node{&v.Members[i].Value}, i
			}
		}
	}
	return Node{}, -1
}

// Exists reports whether there is a value.
func (n Node) Exists() bool { return n.value != nil }

// Text is the content of a string or the spelling of another scalar.
func (n Node) Text() string {
	if !n.Exists() {
		return ""
	}
	literal, _ := n.value.Value.(hujson.Literal)
	if literal.Kind() == '"' && !bytes.ContainsRune(literal, '\\') {
		return string(literal[1 : len(literal)-1])
	}
	return literal.String()
}

// JSON is the value without comments and spaces, or nil if there is none.
func (n Node) JSON() json.RawMessage {
	if !n.Exists() {
		return nil
	}
	value := n.value.Clone()
	value.Minimize()
	return value.Pack()
}

// Equal reports whether two scalars, or two lists of scalars, say the same, however they are spelled.
func (n Node) Equal(other Node) bool {
	if !n.Exists() || !other.Exists() {
		return n.Exists() == other.Exists()
	}
	sameKind := n.value.Value.Kind() == other.value.Value.Kind()
	return sameKind && n.Text() == other.Text() && slices.Equal(n.Texts(), other.Texts())
}

// Len counts the items of an object or array.
func (n Node) Len() int {
	if !n.Exists() {
		return 0
	}
	return len(itemsOf(n.value))
}

// Texts are the keys of an object, or the Text of each element of an array.
func (n Node) Texts() (texts []string) {
	if n.Exists() {
		for _, item := range itemsOf(n.value) {
			texts = append(texts, Node{item.first}.Text())
		}
	}
	return texts
}
