package config

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Setting is one key of a config file, as it is written there.
type Setting struct {
	Key, Value string
	Line       int
}

// List returns the keys of a file that Parse accepts, by their dotted names.
func List(text string) (settings []Setting) {
	text = strings.TrimPrefix(text, bom)
	line, counted := 1, 0
	for _, item := range outline(text) {
		if item.kind != pair {
			continue
		}
		line, counted = line+strings.Count(text[counted:item.from], "\n"), item.from
		value := strings.ReplaceAll(strings.ReplaceAll(text[item.from:item.to], "\r", ""), "\n", " ")
		settings = append(settings, Setting{strings.Join(item.key, "."), value, line})
	}
	return settings
}

func lineOf(text, key string) int {
	for _, setting := range List(text) {
		if setting.Key == key {
			return setting.Line
		}
	}
	return 1
}

type kind int

const (
	pair        kind = iota // key = value
	header                  // [key]
	inlineTable             // key = { ... }
)

// item is one thing that a file defines, and where.
type item struct {
	kind kind
	// key is the full name. Its first depth parts are those of the table in which the item is written.
	key   []string
	depth int
	// from and to are the offsets of the value. A header has none, and both are the end of its name.
	from, to int
}

// outline lists the items of a file with no BOM in order, up to its first syntax error.
func outline(text string) (items []item) {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for table := []string(nil); parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.Table:
			key, end := keyOf(nil, node)
			table, items = key, append(items, item{kind: header, key: key, from: end, to: end})
		case unstable.KeyValue:
			items = appendPair(items, text, table, node)
		}
	}
	return items
}

func appendPair(items []item, text string, table []string, node *unstable.Node) []item {
	key, keyEnd := keyOf(table, node)
	to := int(node.Raw.Offset + node.Raw.Length)
	from := to - len(strings.TrimLeft(text[keyEnd:to], " \t="))
	if node.Value().Kind != unstable.InlineTable {
		return append(items, item{pair, key, len(table), from, to})
	}
	items = append(items, item{inlineTable, key, len(table), from, to})
	for members := node.Value().Children(); members.Next(); {
		items = appendPair(items, text, key, members.Node())
	}
	return items
}

// keyOf gives the full name of a node in a table, and the offset at which its name ends.
func keyOf(table []string, node *unstable.Node) (key []string, end int) {
	key = slices.Clone(table)
	for parts := node.Key(); parts.Next(); {
		key = appendPart(key, string(parts.Node().Data))
		end = int(parts.Node().Raw.Offset + parts.Node().Raw.Length)
	}
	return key, end
}

// appendPart ignores case as the decoder does: in our own names, but not in those that the user chooses.
func appendPart(key []string, part string) []string {
	if !namesFollow(key) {
		part = strings.ToLower(part)
	}
	return append(key, part)
}

// namesFollow reports a table whose members the user names, such as [command].
func namesFollow(table []string) bool {
	tables := []string{"command", "mcp", "proxy.backend", "proxy.route.subagent"}
	return slices.Contains(tables, strings.Join(table, "."))
}
