// Package jsontree holds JSON as a tree that keeps the order of keys and the
// exact spelling of every key and value, which unmarshalling would change.
package jsontree

import (
	"strings"

	"github.com/goccy/go-json/jsontext"
)

// maxDepth bounds recursion, since a stack overflow cannot be recovered from.
const maxDepth = 64

// Kind is an object, an array or a scalar.
type Kind uint8

// The kinds.
const (
	Scalar Kind = iota
	Object
	Array
)

// Node is one value.
type Node struct {
	Kind Kind
	// Key, in an object's member, and Text, in a scalar, are spelled as in the input, with their quotes.
	Key, Text string
	Children  []Node
}

// Parser reads one value after another with the same buffers.
type Parser struct {
	decoder jsontext.Decoder
	reader  strings.Reader
	text    string
	// stack holds the children of all open values, so that each gets one allocation.
	stack []Node
}

// Parse reads the value that the text starts with. It reports how far it read,
// also when that was not JSON.
func (p *Parser) Parse(text string) (node Node, size int, ok bool) {
	// The decoder fills all of its buffer, so a large one would slow each small value after it.
	if p.decoder.InputOffset() > 4<<10 {
		p.decoder = jsontext.Decoder{}
	}
	p.reader.Reset(text)
	p.decoder.Reset(&p.reader, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	p.text, p.stack = text, p.stack[:0]
	node, ok = p.value()
	return node, int(p.decoder.InputOffset()), ok
}

func (p *Parser) value() (Node, bool) {
	switch p.decoder.PeekKind() {
	case '{':
		return p.members(Object, '}')
	case '[':
		return p.members(Array, ']')
	}
	raw, err := p.decoder.ReadValue()
	end := int(p.decoder.InputOffset())
	return Node{Text: p.text[end-len(raw) : end]}, err == nil
}

func (p *Parser) members(kind Kind, closer jsontext.Kind) (Node, bool) {
	if _, err := p.decoder.ReadToken(); err != nil || p.decoder.StackDepth() > maxDepth {
		return Node{}, false
	}
	base := len(p.stack)
	for p.decoder.PeekKind() != closer {
		var key Node
		if kind == Object {
			var ok bool
			if key, ok = p.value(); !ok {
				return Node{}, false
			}
		}
		child, ok := p.value()
		if !ok {
			return Node{}, false
		}
		child.Key = key.Text
		p.stack = append(p.stack, child)
	}
	node := Node{Kind: kind, Children: append([]Node(nil), p.stack[base:]...)}
	p.stack = p.stack[:base]
	_, err := p.decoder.ReadToken()
	return node, err == nil
}

// Member returns the object's member with the quoted key, or nil.
func (n *Node) Member(key string) *Node {
	for i := range n.Children {
		if n.Children[i].Key == key {
			return &n.Children[i]
		}
	}
	return nil
}

// Format spells the value without white space. If width is not zero, a wider
// object or array has each of its members on a line, indented by its depth.
func (n *Node) Format(width int) string {
	var out strings.Builder
	n.write(&out, width, 0)
	return out.String()
}

func (n *Node) write(out *strings.Builder, width, depth int) {
	if n.Kind == Scalar {
		out.WriteString(n.Text)
		return
	}
	brackets := "[]"
	if n.Kind == Object {
		brackets = "{}"
	}
	if width > 0 && n.roomLeft(width) >= 0 {
		width = 0
	}
	out.WriteByte(brackets[0])
	for i := range n.Children {
		child := &n.Children[i]
		if i > 0 {
			out.WriteByte(',')
		}
		if width > 0 {
			out.WriteString("\n" + strings.Repeat(" ", depth+1))
		}
		if child.Key != "" {
			out.WriteString(child.Key)
			out.WriteByte(':')
		}
		child.write(out, width, depth+1)
	}
	out.WriteByte(brackets[1])
}

// roomLeft takes the value's width from room. It stops once that is negative.
func (n *Node) roomLeft(room int) int {
	room -= len(n.Key) + len(n.Text) + len(":,")
	for i := 0; i < len(n.Children) && room >= 0; i++ {
		room = n.Children[i].roomLeft(room)
	}
	return room
}
