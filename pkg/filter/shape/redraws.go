package shape

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

// redraws settles a line that carriage returns drew several times. A drawing goes
// only if the next is the same meter at another point. Anything else between
// carriage returns may be a record or a message, and stays.
func redraws(lines []*page.Line, c *Context) {
	if !c.MayDrop {
		return
	}
	for _, line := range lines {
		if !strings.Contains(line.Text(), "\r") {
			continue
		}
		var kept []string
		last, overwritten := drawing{}, 0
		for text := range strings.SplitSeq(line.Text(), "\r") {
			if page.IsBlank(text) {
				continue
			}
			next := readDrawing(text)
			if next.redraws(last) {
				overwritten++
			} else if last.text != "" {
				kept = append(kept, last.text)
			}
			last = next
		}
		if overwritten == 0 {
			continue
		}
		settled := strings.Join(append(kept, strings.TrimRight(last.text, " ")), "\n")
		marked := settled + " [" + strs.Count(overwritten, "redraw") + " omitted]"
		if isExUnitTrace(settled) {
			line.Reformat(settled)
		} else if len(marked) < line.Size() {
			line.Abridge(marked)
		}
	}
}

// drawing is one state of a line.
type drawing struct {
	text string
	// label is a hash of the words, without amounts, units and bars.
	label uint64
	// values is a hash of the numbers that are no part of a meter. Without a bar, they may be a record's data.
	values uint64
	hasBar bool
	// isMeter means that it has a percentage, a count out of a total, a bar or a spinner.
	isMeter bool
	// measure is the first percentage or count. On a meter it never falls.
	measure float64
	// endsInDots means that it may be a message with moving dots after it.
	endsInDots bool
}

func (d drawing) redraws(last drawing) bool {
	if isExUnitTrace(d.text) {
		name, _, _ := strings.Cut(last.text, " [L#")
		return name != "" && strings.HasPrefix(d.text, name)
	}
	if d.isMeter && last.isMeter {
		sameValues := d.hasBar || d.values == last.values
		return d.label == last.label && sameValues && d.measure >= last.measure
	}
	return d.endsInDots && last.endsInDots && strings.TrimRight(d.text, ". ") == strings.TrimRight(last.text, ". ")
}

// isExUnitTrace matches the line of a test, which ExUnit draws a second time to add its duration.
func isExUnitTrace(text string) bool {
	return strs.HasPrefix(text, "  * test ", "  * doctest ") && strings.Contains(text, "ms) [L#")
}

func readDrawing(text string) drawing {
	d := drawing{text: text, endsInDots: strings.HasSuffix(strings.TrimRight(text, " "), ".")}
	d.hasBar = strs.Contains(text, "[#", "[=", "[>", "|#", "=>", "##")
	for i, measured := 0, false; i < len(text); {
		c, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case strs.IsDigit(text[i]):
			size = page.Digits(text[i:])
			if !measured && isMeasure(text[:i], text[i+size:]) {
				number := text[len(strings.TrimRight(text[:i], "0123456789.")) : i+size]
				d.measure, _ = strconv.ParseFloat(strings.TrimLeft(number, "."), 64)
				d.isMeter, measured = true, true
			} else if !isAmount(text[:i], text[i+size:]) {
				d.values = d.values*31 + page.Hash(text[i:i+size])
			}
		case unicode.IsLetter(c):
			for size < len(text[i:]) && isWordByte(text[i+size]) {
				size++
			}
			if word := text[i : i+size]; !isUnit(word) {
				d.label = d.label*31 + page.Hash(word)
			}
		case isBar(c):
			d.isMeter, d.hasBar = true, true
		}
		i += size
	}
	return d
}

func isWordByte(c byte) bool { return strs.IsLetter(c) || strs.IsDigit(c) }

// isMeasure tells from the text around a number that it is "45%" or the start of "3/20".
func isMeasure(before, after string) bool {
	if before != "" && !strs.HasSuffix(before, " ", "[", "(", ".") {
		return false
	}
	total, outOf := strings.CutPrefix(after, "/")
	isDate := strings.HasPrefix(total[page.Digits(total):], "/")
	isCount := outOf && page.StartsWithDigit(total) && !isDate
	return isCount || strings.HasPrefix(after, "%")
}

// isAmount tells from the text around digits that they are part of a share, a time, a size or a speed.
func isAmount(before, after string) bool {
	after = strings.TrimLeft(after, "0123456789.,")
	if strs.HasSuffix(before, "/", ":") || strs.HasPrefix(after, "/", ":", "%") {
		return true
	}
	after = strings.TrimPrefix(after, " ")
	return isUnit(after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))])
}

func isUnit(word string) bool {
	switch word {
	case "B", "k", "K", "M", "G", "kB", "KB", "MB", "GB", "KiB", "MiB", "GiB", "it", "s", "ms", "m",
		"eta", "ETA", "done":
		return true
	}
	return false
}

// isBar matches the block and Braille characters of bars and spinners.
func isBar(c rune) bool {
	isBlock := c >= '▀' && c <= '▟'
	return c == '━' || isBlock || unicode.Is(unicode.Braille, c)
}
