package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/jsontree"
	"hookctl/pkg/filter/page"
)

// jsonDocuments writes each JSON document without white space, and GitHub's without their boilerplate.
func jsonDocuments(lines []*page.Line, c *Context) {
	// The layout of hits is what the agent will match when it edits, and that of a test's values may be the failure.
	if c.Intent.Has(intent.Searches|intent.Tests) || !slices.ContainsFunc(lines, opensDocument) {
		return
	}
	var parser jsontree.Parser
	originals := texts(lines)
	text, next, resume := strings.Join(originals, "\n"), 0, 0
	for i, original := range originals {
		offset := next
		next += len(original) + 1
		if offset < resume || !opensDocument(lines[i]) || !worthParsing(original, c) {
			continue
		}
		documents, size, ok := parseDocuments(&parser, text[offset:])
		read := text[offset : offset+size]
		if ok {
			compact(lines[i:i+1+strings.Count(read, "\n")], documents, c)
			resume = offset + size
		} else {
			resume = offset + strings.LastIndexByte(read, '\n') // No text is parsed twice, bar one line.
		}
	}
}

func opensDocument(line *page.Line) bool {
	text := line.Text()
	return text == "{" || text == "[" || strs.HasPrefix(text, `{"`, `[{`, `["`, `[[`)
}

// itemWidth is the width past which a document that may be cut has a line for each member.
const itemWidth = 600

// worthParsing is false for a line that is a whole record already, as those of a log are.
func worthParsing(first string, c *Context) bool {
	if len(first) == 1 || c.MayCut() && len(first) > itemWidth {
		return true
	}
	return c.MayDrop && strings.Contains(first, `"node_id"`)
}

// parseDocuments reads up to the end of a line. Calls in a row print documents with nothing between them.
func parseDocuments(parser *jsontree.Parser, text string) (documents []jsontree.Node, size int, ok bool) {
	for size < len(text) && text[size] != '\n' {
		if text[size] != '{' && text[size] != '[' {
			return nil, size, false
		}
		document, n, ok := parser.Parse(text[size:])
		if size += n; !ok {
			return nil, size, false
		}
		documents = append(documents, document)
	}
	return documents, size, true
}

func compact(lines []*page.Line, documents []jsontree.Node, c *Context) {
	width, dropped := 0, false
	if c.MayCut() {
		width = itemWidth
	}
	parts := make([]string, len(documents))
	for i := range documents {
		dropped = c.MayDrop && trimGitHub(&documents[i]) || dropped
		parts[i] = documents[i].Format(width)
	}
	lines[0].Absorb(lines[1:]...)
	if text := strings.Join(parts, "\n"); dropped {
		lines[0].Abridge(text)
	} else {
		lines[0].Reformat(text)
	}
}
