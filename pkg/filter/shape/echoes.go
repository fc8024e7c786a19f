package shape

import (
	"slices"
	"strconv"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

// cycles counts a few lines that repeat in a row, as the frames of a recursion do.
func cycles(lines []*page.Line, c *Context) {
	const longestCycle = 8
	for i := 0; i < len(lines) && !c.Sifted; i++ {
		for period := 2; period <= longestCycle; period++ {
			end := i + period
			for end < len(lines) && lines[end].Text == lines[end-period].Text && lines[end].Heading == lines[i].Heading {
				end++
			}
			if count := (end - i) / period; count >= 4 {
				last := lines[i+period-1]
				last.Note += "\n[these " + strconv.Itoa(period) + " lines repeated " + strconv.Itoa(count) + " times]"
				last.Absorb(lines[i+period : i+count*period]...)
				i += count*period - 1
				break
			}
		}
	}
}

// echoes omits a passage of a failure's report that was printed before, as when
// many tests fail for one cause. The cause and its values stay in each.
func echoes(lines []*page.Line, c *Context) {
	if !slices.ContainsFunc(lines, isFailure) {
		return
	}
	shortest := c.scaled(6)
	keys := make([]uint64, len(lines))
	for i, line := range lines {
		keys[i] = page.Hash(line.Text)
	}
	firstAt := make(map[uint64]int, len(lines))
	for i := 0; i+shortest <= len(lines); i++ {
		start := keys[i] + 3*keys[i+1] + 5*keys[i+2]
		earlier, seen := firstAt[start]
		if !seen {
			firstAt[start] = i
			continue
		}
		n := 0
		for i+n < len(lines) && earlier+n < i && keys[earlier+n] == keys[i+n] {
			n++
		}
		if passage := lines[i : i+n]; n >= shortest {
			if cause := causeIn(passage); cause >= 0 && endsReport(passage, lines[i+n:]) {
				foldAll(passage[:cause], "as above")
				foldAll(passage[endOfValues(passage, cause):], "as above")
			}
			i += n - 1
		}
	}
}

// endsReport tells a passage that runs to the end of its report from one that
// stops amid values, where a cut would put the rest under the wrong label.
func endsReport(passage, rest []*page.Line) bool {
	if len(rest) == 0 || page.IsBlank(rest[0].Text) || strs.HasPrefix(rest[0].Text, "___", "===") || page.IsBlank(passage[len(passage)-1].Text) {
		return true
	}
	return !slices.ContainsFunc(passage, func(line *page.Line) bool {
		return !page.IsBlank(line.Text) && page.Indent(line.Text) <= page.Indent(rest[0].Text)
	})
}

func isFailure(line *page.Line) bool { return line.Level == page.Failure }

// causeIn finds the line that best names the failure in a passage, or -1.
func causeIn(passage []*page.Line) int {
	i := slices.IndexFunc(passage, func(line *page.Line) bool {
		return isFailure(line) && (strings.HasPrefix(line.Text, "E  ") || strs.Contains(line.Text, "Error: ", "Error [", "Exception: ", "error: "))
	})
	if i < 0 {
		return slices.IndexFunc(passage, isFailure)
	}
	return i
}

// endOfValues is the end of the lines that say what was expected and found. They
// follow the cause, and tell one failure from another with the same message.
func endOfValues(passage []*page.Line, cause int) int {
	const mostLines = 6
	end := cause + 1
	for i := end; i < min(len(passage), cause+1+mostLines) && frameLength(passage[i:]) == 0; i++ {
		if text := passage[i].Text; !page.IsBlank(text) {
			if page.Indent(text) < page.Indent(passage[cause].Text) || strings.HasPrefix(passage[cause].Text, "E  ") && text[0] != 'E' {
				break
			}
			end = i + 1
		}
	}
	return end
}
