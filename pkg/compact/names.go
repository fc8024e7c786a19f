package compact

import (
	"strings"

	"hookctl/internal/strs"
)

// The classes of a byte within a name.
const (
	lower uint8 = 1 << iota
	upper
	digit
	underscore
)

func classOf(c byte) uint8 { return classes[c] }

var classes = func() (table [256]uint8) {
	for c := range byte(128) {
		switch {
		case c >= 'a' && c <= 'z':
			table[c] = lower
		case c >= 'A' && c <= 'Z':
			table[c] = upper
		case strs.IsDigit(c):
			table[c] = digit
		case c == '_':
			table[c] = underscore
		}
	}
	return table
}()

// EachName yields the words of a text that a model could not guess: parseConfig, MAX_SIZE, 3f9a2c1.
func EachName(text string, yield func(name string)) {
	const shortest, longest = 5, 64
	for i := 0; i < len(text); i++ {
		if classOf(text[i]) <= lower {
			continue // Most words are all in lower case, and it is quicker not to see where those start and end.
		}
		start := i
		for start > 0 && classOf(text[start-1]) != 0 {
			start--
		}
		first, inner := classOf(text[start]), uint8(0)
		for i = start + 1; i < len(text) && classOf(text[i]) != 0; i++ {
			inner |= classOf(text[i])
		}
		all := first | inner
		isCompound := inner&underscore != 0 || inner&upper != 0 && all&lower != 0
		isID := all&digit != 0 && all&lower != 0
		fits := i-start >= shortest && i-start <= longest
		if fits && (isCompound || isID) {
			yield(text[start:i])
		}
	}
}

func (p *piece) findDeclarations() {
	for line := range strings.Lines(p.text) {
		if name := declaredName(line); name != "" {
			p.declared = append(p.declared, &declaration{name, never})
		}
	}
}

// declaredName is the name that a line of code or Markdown introduces, or "".
// It only words a marker, so a miss loses nothing.
func declaredName(line string) string {
	const deepest, longestHeading = 4, 50
	_, line = cutNumber(line)
	text := strings.TrimLeft(line, " \t")
	indented := len(text) < len(line)
	if len(line)-len(text) > deepest {
		return ""
	}
	if strings.HasPrefix(line, "## ") {
		return clip(strings.TrimSpace(line), longestHeading)
	}
	for {
		word, rest, _ := strings.Cut(text, " ")
		switch word {
		case "export", "default", "pub", "pub(crate)", "public", "private", "protected", "internal", "static",
			"final", "abstract", "async", "data", "sealed":
			text = rest
		case "func":
			if _, name, isMethod := strings.Cut(rest, ") "); isMethod && strings.HasPrefix(rest, "(") {
				rest = name
			}
			return leadingName(rest)
		case "function", "def", "defp", "fn", "fun", "class", "struct", "enum", "trait", "interface", "type", "module":
			return leadingName(rest)
		case "const", "let", "var", "val":
			if indented {
				return ""
			}
			return leadingName(rest)
		default:
			return methodName(text, indented)
		}
	}
}

// methodName is the name before the parameters in a line such as "void save(File to) {".
func methodName(text string, indented bool) string {
	head, _, hasParameters := strings.Cut(text, "(")
	if !indented || !hasParameters || !strings.HasSuffix(strings.TrimRight(text, "\r\n"), " {") {
		return ""
	}
	name := head[strings.LastIndexByte(head, ' ')+1:]
	isStatement := strs.HasPrefix(head, "if ", "for ", "while ", "switch ", "return ", "match ", "await ", "}")
	isExpression := strings.Contains(head, "=") || strings.Contains(text, "=>")
	if isStatement || isExpression || name != leadingName(name) {
		return ""
	}
	return name
}

func leadingName(text string) string {
	end := 0
	for end < len(text) && classOf(text[end]) != 0 {
		end++
	}
	return text[:end]
}
