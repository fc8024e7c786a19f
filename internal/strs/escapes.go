package strs

import "strings"

// Escape starts every ANSI sequence.
const Escape = '\x1b'

// StripEscapes removes ANSI escape sequences from a text. A move to the first
// column becomes a carriage return, which is what it does on a terminal.
func StripEscapes(text string) string {
	start := strings.IndexByte(text, Escape)
	if start < 0 {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for ; start >= 0; start = strings.IndexByte(text, Escape) {
		out.WriteString(text[:start])
		end := start + EscapeLength(text[start:])
		if sequence := text[start+1 : end]; (sequence == "[G" || sequence == "[1G") && out.Len() > 0 {
			out.WriteByte('\r')
		}
		text = text[end:]
	}
	out.WriteString(text)
	return out.String()
}

// EscapeLength measures the sequence that the text starts with. Of a broken
// one it takes the escape character alone, so that no text is swallowed.
func EscapeLength(text string) int {
	if len(text) < 2 {
		return 1
	}
	end, lastMiddle := 1, byte('/')
	switch text[1] {
	case ']': // A title or a link, ended by BEL or ESC \.
		stop := 2 + strings.IndexAny(text[2:], "\a\x1b")
		switch {
		case text[stop] == '\a':
			return stop + 1
		case strings.HasPrefix(text[stop:], "\x1b\\"):
			return stop + 2
		}
		return 1
	case '[':
		end, lastMiddle = 2, '?'
	case '(', ')', '7', '8', '=', '>', 'M', 'c':
	default:
		return 1
	}
	for end < len(text) && text[end] > ' ' && text[end] <= lastMiddle {
		end++
	}
	if end < len(text) && text[end] > lastMiddle && text[end] <= '~' {
		return end + 1
	}
	return 1
}
