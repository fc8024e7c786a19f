package shell

import "mvdan.cc/sh/v3/syntax"

// Tree parses a script for callers that walk it themselves. It is nil for one
// that does not parse or is past the limits.
func Tree(text string) *syntax.File { return parse(text) }

// Words spells words without their quotes. A variable becomes "$NAME", and
// whatever else only the shell can know becomes "$".
func Words(words ...*syntax.Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = unquote(word.Parts)
	}
	return texts
}

// Program finds what the words run, past any wrapper such as sudo.
func Program(words []string) (name string, args []string) {
	c := unwrap(words)
	return c.program, c.args
}
