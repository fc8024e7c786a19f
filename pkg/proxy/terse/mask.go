package terse

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"hookctl/internal/strs"
)

// hidden stands in the masked text for each byte that must stay exact.
const hidden = "\x00"

// mask hides code and quotations. What is opened and never closed runs to the end.
func mask(text string) string {
	var masked strings.Builder
	masked.Grow(len(text))
	for {
		done := masked.Len()
		skip := strings.IndexAny(text[done:], "`~\"'<“‘„«「『")
		if skip < 0 {
			return masked.String() + text[done:]
		}
		masked.WriteString(text[done : done+skip])
		before, rest := text[:done+skip], text[done+skip:]
		if length := quoted(before, rest); length > 0 {
			masked.WriteString(strings.Repeat(hidden, length))
		} else {
			masked.WriteByte(rest[0])
		}
	}
}

// quoted measures the quotation that rest starts with, if it starts with one.
func quoted(before, rest string) int {
	mark, size := utf8.DecodeRuneInString(rest)
	run := rest[:len(rest)-len(strings.TrimLeft(rest, rest[:size]))]
	previous, _ := utf8.DecodeLastRuneInString(before)
	switch {
	case mark == '<': // We cannot tell where markup or a here-document ends, so the rest stays.
		if next, _ := utf8.DecodeRuneInString(rest[1:]); unicode.IsLetter(next) || next == '<' || next == '!' {
			return len(rest)
		}
		return 0
	case mark == '~' && len(run) < 3: // Too short for a fence.
		return 0
	case (mark == '\'' || mark == '‘') && isAlphanumeric(previous): // An apostrophe.
		return 0
	case run == `""`, run == `''`:
		return len(run)
	}
	closing := run
	if i := strings.Index("“”‘’„“«»「」『』", string(mark)); i >= 0 {
		closing = "“”‘’„“«»「」『』"[i+size : i+2*size]
	}
	fence := len(run) >= 3 && size == 1 && startsLine(before)
	for end := len(run); ; {
		skip := strings.Index(rest[end:], closing)
		if skip < 0 {
			return len(rest)
		}
		inside := rest[:end+skip]
		end += skip + len(closing)
		next, _ := utf8.DecodeRuneInString(rest[end:])
		apostrophe := (closing == "'" || closing == "’") && isAlphanumeric(next)
		escaped := mark != '`' && strings.HasSuffix(inside, `\`)
		mayClose := !fence || startsLine(inside)
		if mayClose && !apostrophe && !escaped {
			return end
		}
	}
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func startsLine(before string) bool {
	before = strings.TrimRight(before, " \t")
	return before == "" || strings.HasSuffix(before, "\n")
}

// sentences yields the words of each sentence of prose. The slice is reused.
func sentences(masked string) iter.Seq[[]word] {
	return func(yield func([]word) bool) {
		var words []word
		offset := 0
		for line := range strings.Lines(masked) {
			start, end := prose(line)
			for start < end {
				length := strings.IndexByte(line[start:end]+" ", ' ')
				if length > 0 {
					words = append(words, newWord(line[start:start+length], offset+start))
				}
				start += length + 1
				if len(words) > 0 && (start >= end || strings.ContainsAny(words[len(words)-1].trail, ".!?")) {
					if !yield(words) {
						return
					}
					words = words[:0]
				}
			}
			if offset += len(line); announcesPaste(line) {
				return
			}
		}
	}
}

func announcesPaste(line string) bool {
	return strs.HasSuffix(strings.TrimSpace(line), ":", " error", " output", " log", " this", " following")
}

// prose finds the part of a line that reads as the writer's own words: none of
// an indented, quoted or code-like line, and nothing after a colon.
func prose(line string) (start, end int) {
	line = strings.TrimRight(line, " \r\n")
	if before, _, found := strings.Cut(line, ": "); found {
		line = line[:len(before)+1]
	}
	if marker, _, found := strings.Cut(line, " "); found && isListMarker(marker) {
		start = len(marker) + 1
	}
	first, _ := utf8.DecodeRuneInString(line[start:])
	startsWithWord := unicode.IsLetter(first) || strings.HasPrefix(line[start:], hidden)
	if !startsWithWord || looksLikeCode(line) {
		return 0, 0
	}
	return start, len(line)
}

func looksLikeCode(line string) bool {
	hasOperators := strings.ContainsAny(line, "\t{}=|$\\") || strings.HasSuffix(line, ";")
	hasColumns := strings.Contains(line, "  ") && !strings.Contains(line, ".  ")
	hasComment := strs.Contains(line, " //", " # ")
	return hasOperators || hasColumns || hasComment
}

func isListMarker(marker string) bool {
	suffix := strings.TrimLeft(marker, "0123456789")
	numbered := suffix != marker && (suffix == "." || suffix == ")")
	return numbered || marker == "-" || marker == "*"
}

func newWord(written string, start int) word {
	bare := strings.TrimRight(written, ".,!?:;")
	w := word{start: start, end: start + len(written), bare: strings.ToLower(bare), trail: written[len(bare):]}
	w.class, w.isName = classOf(w.bare), bare != w.bare && bare != strings.ToUpper(bare)
	return w
}
