// Package prose shortens and inspects what people write. Limits are in bytes,
// and whatever is left out is marked.
package prose

import (
	"strings"
	"unicode/utf8"
)

const (
	gap      = " […] "
	ellipsis = "…"
	// longestWord is how far a cut moves to fall between words.
	longestWord = 200
	spaces      = " \t\r\n"
)

// Ends keeps the start and the end of a text, since people put their question
// before or after what they paste.
func Ends(text string, limit int) string {
	if len(text) <= limit || limit < 8*len(gap) {
		return Start(text, limit)
	}
	start := head(text, (limit-len(gap))*2/3)
	return start + gap + tail(text, limit-len(gap)-len(start))
}

// Start keeps the start of a text.
func Start(text string, limit int) string {
	switch {
	case len(text) <= limit:
		return text
	case limit < len(ellipsis):
		return ""
	}
	return head(text, limit-len(ellipsis)) + ellipsis
}

// End keeps the end of a text.
func End(text string, limit int) string {
	switch {
	case len(text) <= limit:
		return text
	case limit < len(ellipsis):
		return ""
	}
	return ellipsis + tail(text, limit-len(ellipsis))
}

// Line puts a text on one line.
func Line(text string) string { return strings.Join(strings.Fields(text), " ") }

func head(text string, size int) string {
	if space := strings.LastIndexAny(text[:size+1], spaces); space >= size-min(size/8, longestWord) {
		return strings.TrimRight(text[:space], spaces)
	}
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size]
}

func tail(text string, size int) string {
	from := len(text) - size
	if space := strings.IndexAny(text[from-1:], spaces); space >= 0 && space <= min(size/4, longestWord) {
		return strings.TrimLeft(text[from+space:], spaces)
	}
	for from < len(text) && !utf8.RuneStart(text[from]) {
		from++
	}
	return text[from:]
}

// CutBullet returns a line without the marker that makes it an item of a list.
func CutBullet(line string) (item string, ok bool) {
	marker, rest, _ := strings.Cut(line, " ")
	number := strings.TrimRight(marker, ".)")
	isSign := marker == "-" || marker == "*" || marker == "•"
	isNumber := number != marker && number != "" && strings.Trim(number, "0123456789") == ""
	if isSign || isNumber {
		return strings.TrimPrefix(strings.TrimSpace(rest), "[ ] "), true
	}
	return line, false
}
