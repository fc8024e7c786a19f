// Package shell reads a shell command line for what the agent asked for.
package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookctl/pkg/filter/intent"
)

// The parser recurses, and a stack overflow cannot be recovered from, so lines
// past these limits are not parsed.
const (
	maxLength  = 64 << 10
	maxNesting = 200
	// maxScripts bounds scripts within scripts, as in sh -c "ssh host '...'".
	maxScripts = 4
)

// Line is a parsed command line.
type Line struct {
	// Name is the program that the line is about, without its folder: "go" for
	// "cd x && CI=1 go test ./... | tail", "pytest" for "uv run pytest". It is
	// empty when there is none.
	Name string
	// Names are the programs whose settings apply: those that start a pipeline,
	// and their launchers. Name comes last.
	Names  []string
	Intent intent.Intent
	// Off means that HOOKCTL=off stands before a command of the line, which is then left alone.
	Off bool
	// RecoveryFiles are the saved outputs that the line reads, as it spells them.
	RecoveryFiles []string

	// calls are the commands behind Names.
	calls []call
}

// Parse never fails: a line that does not parse has no name, and counts as a read.
func Parse(text string) Line {
	var r reader
	r.script(text)
	if r.line.Name != "" {
		r.line.Names = slices.DeleteFunc(r.line.Names, func(name string) bool { return name == r.line.Name })
		r.line.Names = append(r.line.Names, r.line.Name)
	}
	runsOther := func(c call) bool { return !testIntent(c).Has(intent.Tests) }
	if r.line.Intent.Has(intent.Tests) && !slices.ContainsFunc(r.line.calls, runsOther) {
		r.line.Intent.Set |= intent.OnlyTests
	}
	if len(r.line.RecoveryFiles) > 0 {
		r.line.Intent.Set |= intent.ReadsSaved
	}
	return r.line
}

func parse(text string) *syntax.File {
	if len(text) > maxLength || nesting(text) > maxNesting {
		return nil
	}
	for _, dialect := range []syntax.LangVariant{syntax.LangBash, syntax.LangZsh} {
		if file, err := syntax.NewParser(syntax.Variant(dialect)).Parse(strings.NewReader(text), ""); err == nil {
			return file
		}
	}
	return nil
}

// nesting is the deepest level of brackets, quoted or not.
func nesting(text string) (deepest int) {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(', '{', '[':
			depth++
			deepest = max(deepest, depth)
		case ')', '}', ']':
			depth = max(0, depth-1)
		}
	}
	return deepest
}

// unquote spells a word without its quotes. What only the shell can know becomes "$".
func unquote(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(part.Value)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(strings.ReplaceAll(unquote(part.Parts), `\"`, `"`))
		case *syntax.ParamExp:
			text.WriteByte('$')
			if part.Param != nil {
				text.WriteString(part.Param.Value)
			}
		default:
			text.WriteByte('$')
		}
	}
	return text.String()
}

// among reports whether word is in a list of words that spaces separate.
func among(word, list string) bool {
	for item := range strings.SplitSeq(list, " ") {
		if item == word {
			return word != ""
		}
	}
	return false
}
