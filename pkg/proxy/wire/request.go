package wire

import (
	"bytes"
	"errors"
	"fmt"
)

// MaxBlocks bounds the memory that the outline of one body takes.
const MaxBlocks = 200_000

// Request is the outline of a body sent to /v1/messages.
type Request struct {
	Model    string
	HasTools bool
	// Checked is set when the client asks the server to check the agent's actions, as it does in auto mode.
	Checked  bool
	Messages []Message

	body                     []byte
	fields                   []field
	model, maxTokens, budget span
}

// field is a member of the request's object.
type field struct {
	name string
	// whole runs from the key to the end of the value. The value of "messages" is outlined apart.
	whole, value span
}

// Message is one entry of "messages".
type Message struct {
	Role   string
	Blocks []Block

	end int
}

// Block is a content block. Content given as a string is one text block.
type Block struct {
	Type string
	// Name is the tool that a tool_use calls, and ID ties it to its tool_result.
	Name, ID string
	IsError  bool

	whole, text span
	// signature is that of a thinking block, or the data of a redacted one.
	signature span
}

// Text decodes a text block.
func (r *Request) Text(block *Block) string { return unquote(block.text.in(r.body)) }

// parser fills an outline, and counts the messages and blocks in it.
type parser struct {
	walker
	request Request
	blocks  int
}

// Parse outlines a body, which must not change afterwards.
func Parse(body []byte) (*Request, error) { return newParser(body).parse() }

func newParser(body []byte) *parser {
	return &parser{walker: newWalker(body), request: Request{body: body}}
}

// parse reads a body from its start, or from after the messages that the outline already has.
func (p *parser) parse() (*Request, error) {
	if len(p.request.Messages) == 0 {
		p.expect('{')
	} else {
		p.messages()
		p.request.fields[len(p.request.fields)-1].whole.end = p.offset()
	}
	for p.more('}') {
		p.count()
		p.field()
	}
	switch {
	case p.blocks > MaxBlocks:
		return nil, p.err
	case p.finish() != nil:
		return nil, errors.New("it is not JSON of that shape")
	case len(p.request.Messages) == 0:
		return nil, errors.New(`it has no "messages"`)
	}
	p.request.readSettings()
	return new(p.request), nil
}

func (p *parser) field() {
	key := p.value()
	f := field{name: unquote(key.in(p.body))}
	if f.name == "messages" {
		p.expect('[')
		p.messages()
	} else {
		f.value = p.value()
	}
	f.whole = span{key.start, p.offset()}
	p.request.fields = append(p.request.fields, f)
}

// readSettings fills in what the fields other than "messages" say.
func (r *Request) readSettings() {
	for _, field := range r.fields {
		switch value := field.value.in(r.body); field.name {
		case "model":
			r.model, r.Model = field.value, unquote(value)
		case "max_tokens":
			r.maxTokens = field.value
		case "thinking":
			w := newWalker(value)
			if budget := w.find("budget_tokens"); budget != (span{}) {
				r.budget = span{field.value.start + budget.start, field.value.start + budget.end}
			}
		case "tools":
			r.HasTools = !isEmpty(value)
		case "safeguards":
			r.Checked = !isEmpty(value)
		}
	}
}

// isEmpty is true of null and of a list with no items.
func isEmpty(value []byte) bool {
	return string(value) == "null" || len(bytes.Trim(value, "[] \t\r\n")) == 0
}

func (p *parser) count() {
	if p.blocks++; p.blocks > MaxBlocks {
		p.fail(fmt.Errorf("it has more than %d messages and content blocks", MaxBlocks))
	}
}

func (p *parser) messages() {
	for p.more(']') {
		p.request.Messages = append(p.request.Messages, p.message())
	}
}

func (p *parser) message() (message Message) {
	p.count()
	message.end = p.object(func(key string) {
		switch {
		case key == "role":
			message.Role = p.word()
		case key == "content" && p.peek() == '"':
			message.Blocks = []Block{{Type: "text", text: p.value()}}
		case key == "content" && p.peek() == '[':
			message.Blocks = nil
			for p.expect('['); p.more(']'); {
				message.Blocks = append(message.Blocks, p.block())
			}
		default:
			p.value()
		}
	}).end
	return message
}

func (p *parser) block() (block Block) {
	p.count()
	block.whole = p.object(func(key string) {
		switch key {
		case "type":
			block.Type = p.word()
		case "name":
			block.Name = p.word()
		case "id", "tool_use_id":
			block.ID = p.word()
		case "is_error":
			block.IsError = string(p.value().in(p.body)) == "true"
		case "text":
			block.text = p.value()
		case "signature", "data":
			block.signature = p.value()
		default:
			p.value()
		}
	})
	return block
}
