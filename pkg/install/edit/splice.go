package edit

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	json "github.com/goccy/go-json"
	"github.com/tailscale/hujson"
)

// Set puts a value at a path of keys, and makes the objects on the way.
func (d *Document) Set(path Path, value any) error {
	if old := d.At(path...); old.Exists() {
		return d.splice(old.value.StartOffset, old.value.EndOffset, layout{}.spell(value))
	}
	return d.add(path.Parent(), '{', path[len(path)-1].(string), value)
}

// Append adds an element to the array at path, and makes that if need be.
func (d *Document) Append(path Path, value any) error { return d.add(path, '[', "", value) }

func (d *Document) add(path Path, kind hujson.Kind, key string, value any) error {
	empty := json.RawMessage(map[hujson.Kind]string{'{': "{}", '[': "[]"}[kind])
	if container := d.At(path...); !container.Exists() || container.value.Value.Kind() == 'n' {
		if err := d.Set(path, empty); err != nil {
			return err
		}
	}
	container := d.At(path...).value
	if container.Value.Kind() != kind {
		return d.errorAt(container.StartOffset, fmt.Sprintf("%q should be of the form %s", path[len(path)-1], empty))
	}
	style := d.layoutIn(container)
	text := style.lead() + style.member(key, value)
	closing := container.EndOffset - 1
	end := len(strings.TrimRight(d.text[:closing], spaces)) // past any comment
	items := itemsOf(container)
	if len(items) == 0 {
		style.indent = d.indentAt(container.StartOffset)
		return d.splice(end, closing, text+style.lead())
	}
	last := items[len(items)-1].value.EndOffset
	return d.splice(last, end, ","+d.text[last:end]+text)
}

// Remove takes out the value at path, with its key and comma. Comments stay.
func (d *Document) Remove(path Path) error {
	parent := d.At(path.Parent()...)
	node, i := parent.child(path[len(path)-1])
	if !node.Exists() {
		return nil
	}
	items := itemsOf(parent.value)
	start, end := items[i].first.StartOffset, node.value.EndOffset
	if i < len(items)-1 {
		next := items[i+1].first.StartOffset
		comments := string(node.value.AfterExtra) + string(items[i+1].first.BeforeExtra)
		return d.splice(start, next, strings.TrimLeft(comments, spaces))
	}
	before := string(items[i].first.BeforeExtra)
	start -= len(before)
	// The line break after a comment has to stay unless another one follows.
	if rest := strings.TrimLeft(d.text[end:], " \t\r"); rest[0] == '\n' || !strings.Contains(before, "//") {
		before = strings.TrimRight(before, spaces)
	}
	if i > 0 {
		start-- // the comma
	}
	return d.splice(start, end, before)
}

// Tidy undoes what adding did to the containers on a path, as far up as they
// are empty now. One that the original had gets its spelling back; the others go.
func (d *Document) Tidy(path Path, original *Document) error {
	for ; ; path = path.Parent() {
		node, old := d.At(path...), original.At(path...)
		if !node.Exists() || node.Len() > 0 {
			return nil
		}
		comments := d.inside(node)
		if old.Exists() && original.inside(old) == comments {
			spelling := original.text[old.value.StartOffset:old.value.EndOffset]
			return d.splice(node.value.StartOffset, node.value.EndOffset, spelling)
		}
		if len(path) == 0 || comments != "" {
			return nil
		}
		before := *d
		if err := d.Remove(path); err != nil {
			return err
		}
		if _, isKey := path[len(path)-1].(string); isKey && d.At(path...).Exists() {
			*d = before // The empty container hides an earlier key of its name, and has to go on doing so.
			return nil
		}
	}
}

// inside is the text between a container's brackets. Null holds nothing.
func (d *Document) inside(n Node) string {
	text := d.text[n.value.StartOffset:n.value.EndOffset]
	switch n.value.Value.Kind() {
	case '{', '[':
		return strings.Trim(text[1:len(text)-1], spaces)
	case 'n':
		return ""
	}
	return text
}

// splice parses its result, so no edit can leave a file that does not parse.
func (d *Document) splice(start, end int, text string) error {
	text = d.text[:start] + text + d.text[end:]
	root, err := hujson.Parse([]byte(text))
	if err != nil {
		return fmt.Errorf("%s: the edit would break the file: %w", d.name, err)
	}
	d.text, d.root = text, root
	return nil
}

// layout is how the items of a container are written. The zero layout is one line.
type layout struct{ newline, indent, step string }

func (d *Document) layoutIn(container *hujson.Value) layout {
	style := layout{newline: "\n", step: "  "}
	if strings.Contains(d.text, "\r\n") {
		style.newline = "\r\n"
	}
	top, items := itemsOf(&d.root), itemsOf(container)
	if len(top) > 0 {
		style.step = cmp.Or(d.indentAt(top[0].first.StartOffset), style.step)
	}
	around := container
	if len(items) == 0 {
		around = &d.root
	}
	if len(top) > 0 && !strings.Contains(d.text[around.StartOffset:around.EndOffset], "\n") {
		return layout{}
	}
	style.indent = d.indentAt(container.StartOffset) + style.step
	if len(items) > 0 {
		if last := items[len(items)-1].first; bytes.ContainsRune(last.BeforeExtra, '\n') {
			style.indent = d.indentAt(last.StartOffset)
		}
	}
	return style
}

func (d *Document) indentAt(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (l layout) lead() string {
	if l.newline == "" {
		return ""
	}
	return l.newline + l.indent
}

func (l layout) member(key string, value any) string {
	switch {
	case key == "":
		return l.spell(value)
	case l.newline == "":
		return l.spell(key) + ":" + l.spell(value)
	}
	return l.spell(key) + ": " + l.spell(value)
}

func (l layout) spell(value any) string {
	// Our values are plain data, and the splice checks the result all the same.
	text, _ := json.MarshalWithOption(value, json.DisableHTMLEscape())
	if l.newline == "" {
		return string(text)
	}
	var indented bytes.Buffer
	_ = json.Indent(&indented, text, "", l.step)
	return strings.ReplaceAll(indented.String(), "\n", l.lead())
}
