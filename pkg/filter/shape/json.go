package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/jsontree"
	"hookctl/pkg/filter/page"
)

// jsonDocuments writes each JSON document on one line, without an API's
// boilerplate, and with its long arrays sampled.
func jsonDocuments(lines []*page.Line, c *Context) {
	// The layout of a file is what the agent will match when it edits, and that of a test's values may be the failure.
	if c.Intent.Has(intent.Reads|intent.Searches) && !c.Overflows || c.TestRun {
		return
	}
	if !slices.ContainsFunc(lines, opensDocument) {
		return
	}
	text, next, resume := strings.Join(texts(lines), "\n"), 0, 0
	for i, original := range texts(lines) {
		offset := next
		next += len(original) + 1
		if offset < resume || !opensDocument(lines[i]) {
			continue
		}
		documents, size, ok := parseDocuments(text[offset:])
		read := text[offset : offset+size]
		if ok {
			compact(lines[i:i+1+strings.Count(read, "\n")], documents, size, c)
			resume = offset + size
		} else {
			resume = offset + strings.LastIndexByte(read, '\n') // No text is parsed twice, bar one line.
		}
	}
}

func opensDocument(line *page.Line) bool { return strs.HasPrefix(line.Text, "{", "[") }

// parseDocuments reads up to the end of a line. Calls in a row print documents with nothing between them.
func parseDocuments(text string) (documents []jsontree.Node, size int, ok bool) {
	for size < len(text) && text[size] != '\n' {
		if text[size] != '{' && text[size] != '[' {
			return nil, size, false
		}
		document, n, ok := jsontree.Parse(text[size:])
		if size += n; !ok {
			return nil, size, false
		}
		documents = append(documents, document)
	}
	return documents, size, true
}

func compact(lines []*page.Line, documents []jsontree.Node, size int, c *Context) {
	t := trimmer{longestArray: c.scaled(30), samples: c.scaled(3), keepsLinks: c.Leniency > 1}
	if !c.Overflows && c.Intent.Has(intent.Lists|intent.Bounded) {
		t.longestArray = size // The agent chose how many items it wants.
	}
	if c.Overflows && size > roomyDocument {
		t.longestArray, t.longestString = c.scaled(8), c.scaled(600)
	}
	parts := make([]string, len(documents))
	for i := range documents {
		if c.mayDrop() {
			t.trim(&documents[i])
		}
		parts[i] = unescapeHTML(documents[i].String())
	}
	line := lines[0]
	line.Absorb(lines[1:]...)
	if line.Text, line.Structured = strings.Join(parts, "\n"), true; t.dropped {
		line.Abridge(line.Text)
	}
}

// unescapeHTML spells <, > and & as themselves, where Go's encoder has escaped them.
func unescapeHTML(document string) string {
	if !strings.Contains(document, `\u00`) {
		return document
	}
	return strings.NewReplacer(`\\`, `\\`, `\u003c`, "<", `\u003e`, ">", `\u0026`, "&").Replace(document)
}

// roomyDocument is the size past which a document is trimmed harder when the client has no room.
const roomyDocument = 16 << 10

// trimmer drops parts of documents, and leaves a count in the place of each.
type trimmer struct {
	longestArray, samples int
	// longestString is 0 while strings stay whole.
	longestString int
	keepsLinks    bool
	dropped       bool
}

func (t *trimmer) trim(node *jsontree.Node) {
	switch node.Kind {
	case jsontree.Object:
		if !t.keepsLinks {
			t.dropBoilerplate(node)
		}
	case jsontree.Array:
		t.sample(node)
	case jsontree.Scalar:
		if t.longestString > 0 {
			clipped := page.Clip(node.Text, t.longestString, nil)
			node.Text, t.dropped = clipped, t.dropped || len(clipped) < len(node.Text)
		}
	}
	for i := range node.Children {
		t.trim(&node.Children[i])
	}
}
