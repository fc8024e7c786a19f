package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// Set returns the text of config.toml with one key set, and the setting as it now stands there. Every
// other byte stays. The value is read as TOML if the key accepts that, and otherwise as plain text.
// It is an error if the result would not load.
func (p Paths) Set(text, dottedKey, value string) (string, Setting, error) {
	key := splitKey(dottedKey)
	if len(key) < 2 {
		return "", Setting{}, fmt.Errorf("%q is not a key: give its table too, as in defaults.mode", dottedKey)
	}
	body, name := strings.TrimPrefix(text, bom), strings.Join(key, ".")
	isThisKey := func(s Setting) bool { return s.Key == name }
	literal, err := p.literalFor(key, value, slices.ContainsFunc(List(body), isThisKey))
	if err != nil {
		return "", Setting{}, err
	}
	edited := text[:len(text)-len(body)] + withValue(body, key, literal)
	if _, err := p.parse(edited); err != nil {
		_, badAlready := p.parse(text)
		return "", Setting{}, cmp.Or(badAlready, err)
	}
	settings := List(edited)
	return edited, settings[slices.IndexFunc(settings, isThisKey)], nil
}

// splitKey reads a dotted key. A name that the user chooses needs no quotes: command.python3.12.mode.
func splitKey(dotted string) (key []string) {
	for rest, more := dotted, true; more; {
		var part string
		if last := strings.LastIndexByte(rest, '.'); last >= 0 && namesFollow(key) {
			part, rest = rest[:last], rest[last+1:]
		} else {
			part, rest, more = strings.Cut(rest, ".")
		}
		key = appendPart(key, strings.Trim(part, `"'`))
	}
	return key
}

// literalFor spells a value as TOML that the key accepts. Plain text may start a list, but does not
// replace one: whoever means to add a folder to disabled_projects must not lose the others.
func (p Paths) literalFor(key []string, value string, isSet bool) (string, error) {
	spellings := []string{quote(value)}
	if isLiteral(value) {
		spellings = []string{value, quote(value)}
	}
	if !isSet && !strings.HasPrefix(value, "[") {
		spellings = append(spellings, "["+quote(value)+"]")
	}
	var problem string
	for _, literal := range spellings {
		_, err := p.parse(spell(key) + " = " + literal)
		if err == nil {
			return literal, nil
		}
		// A complaint about the content says more than one about the kind of value.
		saysMore := problem == "" || strings.HasSuffix(problem, wantedList) && !isLiteral(value)
		if mistake, ok := errors.AsType[*Error](err); ok && saysMore {
			problem = mistake.Problem
		}
	}
	return "", errors.New(cmp.Or(problem, strings.Join(key, ".")+" does not take this value"))
}

// isLiteral reports text that is one TOML value other than a table, and nothing else.
func isLiteral(value string) bool {
	line := "v = " + value
	items := outline(line)
	return len(items) == 1 && items[0].kind == pair && items[0].to == len(line)
}

func quote(text string) string {
	if !strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || strings.ContainsRune("\"\\\x7f", c) }) {
		return `"` + text + `"`
	}
	line, _ := toml.Marshal(map[string]string{"v": text})
	return strings.TrimSpace(strings.TrimPrefix(string(line), "v = "))
}

func spell(key []string) string {
	parts := slices.Clone(key)
	for i, part := range parts {
		if !isName(strings.ReplaceAll(part, "-", "_")) {
			parts[i] = quote(part)
		}
	}
	return strings.Join(parts, ".")
}

// withValue replaces the key's value, or adds the key where TOML lets it stand.
func withValue(text string, key []string, literal string) string {
	table, newline := key[:len(key)-1], "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	entry := func(depth int) string { return spell(key[depth:]) + " = " + literal }
	items := outline(text)
	if i := slices.IndexFunc(items, func(it item) bool { return slices.Equal(it.key, key) }); i >= 0 {
		return replaceValue(text, items[i], literal, newline)
	}
	// Backwards, so that an inner table is met before an outer one, and a table's last key before its header.
	for _, it := range slices.Backward(items) {
		if it.kind == inlineTable && startsWith(key, it.key) {
			separator := ","
			if strings.TrimSpace(text[it.from+1:it.to-1]) == "" {
				separator = ""
			}
			return text[:it.from+1] + " " + entry(len(it.key)) + separator + text[it.from+1:]
		}
	}
	for _, it := range slices.Backward(items) {
		isDottedMember := it.kind != header && it.depth <= len(table) && startsWith(it.key, table)
		switch {
		case it.kind == header && slices.Equal(it.key, table):
			return insertLine(text, belowSample(text, it.to, key[len(table)]), entry(len(table)), newline)
		case isDottedMember:
			return insertLine(text, it.to, entry(it.depth), newline)
		}
	}
	if text != "" {
		text = strings.TrimSuffix(text, newline) + newline + newline
	}
	return text + "[" + spell(table) + "]" + newline + entry(len(table)) + newline
}

func startsWith(key, start []string) bool {
	return len(start) <= len(key) && slices.Equal(key[:len(start)], start)
}

// replaceValue moves the comments from within the old value, a list, to the lines above its key.
func replaceValue(text string, old item, literal, newline string) string {
	parser := unstable.Parser{KeepComments: true}
	parser.Reset([]byte("v = " + text[old.from:old.to]))
	var comments strings.Builder
	var collect func(*unstable.Node)
	collect = func(node *unstable.Node) {
		if node.Kind == unstable.Comment {
			comments.WriteString(strings.TrimSpace(string(node.Data)) + newline)
		}
		for children := node.Children(); children.Next(); {
			collect(children.Node())
		}
	}
	if parser.NextExpression() {
		collect(parser.Expression())
	}
	lineStart := strings.LastIndexByte(text[:old.from], '\n') + 1
	return text[:lineStart] + comments.String() + text[lineStart:old.from] + literal + text[old.to:]
}

// belowSample gives an offset on the line "# name = ..." among the comments after a header, as
// `hookctl config init` writes them. With no such line it gives the header's own offset.
func belowSample(text string, headerEnd int, name string) int {
	at := headerEnd
	for line := range strings.Lines(text[headerEnd:]) {
		if strings.HasPrefix(line, "# "+name+" = ") {
			return at
		}
		if at > headerEnd && !strings.HasPrefix(line, "#") {
			break
		}
		at += len(line)
	}
	return headerEnd
}

// insertLine adds a line after the one that holds an offset.
func insertLine(text string, at int, line, newline string) string {
	length := strings.IndexByte(text[at:], '\n')
	if length < 0 {
		return text + newline + line + newline
	}
	at += length + 1
	return text[:at] + line + newline + text[at:]
}
