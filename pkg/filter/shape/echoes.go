package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/form"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// echoes replaces a passage that a known tool printed before with a reference to
// it, as when many tests fail for one cause. Failures and their values are always spelled out.
func echoes(lines []*page.Line, c *Context) {
	const leastSaving = 32 // bytes
	if !c.MayDrop || c.Intent.Has(intent.Lists) && !c.TestRun() {
		return
	}
	if !c.knowsATool() && !slices.ContainsFunc(lines, c.isToolText) {
		return
	}
	e := echoFinder{context: c, lines: lines, values: valueLines(lines), firstAt: make(map[string]int)}
	for i := 0; i < len(lines); i++ {
		if !c.isToolText(lines[i]) {
			continue
		}
		earlier, seen := e.firstAt[lines[i].Text()]
		if !seen {
			e.firstAt[lines[i].Text()] = i
		}
		if !seen || len(quotable(lines[i])) < shortestQuote/2 {
			continue
		}
		passage := lines[i : i+e.length(earlier, i)]
		if len(passage) == 0 {
			continue
		}
		if marker := e.marker(earlier, len(passage)); sizeOf(passage) >= len(marker)+leastSaving {
			passage[0].Abridge(marker)
			passage[0].SetLevel(page.Plain)
			passage[0].Absorb(passage[1:]...)
		}
		i += len(passage) - 1
	}
}

// isToolText is false for a line that may be another program's data, or what a test printed.
func (c *Context) isToolText(line *page.Line) bool {
	if line.Form() != nil || line.Reported() || line.Attached() {
		return true
	}
	text := line.Body()
	if c.seen[form.Cargo] && isRustNote(text) {
		return true
	}
	return strs.Contains(text, "WARN", "warning: ") && c.knowsATool()
}

func isRustNote(text string) bool {
	return isGutter(text) || strs.HasPrefix(strings.TrimLeft(text, " "), "--> ", "::: ", "note: ", "help: ")
}

// valueLines marks the lines of a report that say what was expected and found.
// They follow the failure's message, up to a blank line or a stack frame.
func valueLines(lines []*page.Line) []bool {
	values := make([]bool, len(lines))
	for i, line := range lines {
		if !line.Reported() || line.Attached() {
			continue
		}
		if page.IsBlank(line.Body()) || form.Matches("-{word} Captured {text}-", line.Body()) {
			continue
		}
		isDiff := strs.HasPrefix(strings.TrimSpace(line.Body()), "+", "-")
		goesOn := i > 0 && values[i-1]
		values[i] = isDiff || goesOn || namesFailure(line)
	}
	return values
}

func namesFailure(line *page.Line) bool {
	if line.Reported() && strings.HasPrefix(line.Body(), ">   ") {
		return false // pytest points at a line of source, and gives the failure below it.
	}
	return line.Level() == page.Failure || line.Level() == page.Detail && !line.Attached()
}

type echoFinder struct {
	context *Context
	lines   []*page.Line
	values  []bool
	firstAt map[string]int
	// starts counts the different lines that have each short quote. It is made at the first echo.
	starts map[string]int
}

// length is the number of lines at i that repeat those at earlier, and may go.
func (e *echoFinder) length(earlier, i int) (n int) {
	for ; i+n < len(e.lines) && earlier+n < i; n++ {
		source, line := e.lines[earlier+n], e.lines[i+n]
		isCopy := source.Visible() && source.Text() == line.Text() && source.Note()+line.Note() == ""
		runsOn := n == 0 || source.Follows(e.lines[earlier+n-1]) && line.Follows(e.lines[i+n-1])
		isResult := namesFailure(line) || line.Level() == page.Total
		mustStay := e.values[i+n] || isResult || !e.context.isToolText(line)
		if !isCopy || !runsOn || mustStay {
			break
		}
	}
	for n > 0 && page.IsBlank(e.lines[i+n-1].Body()) {
		n--
	}
	return n
}

const shortestQuote = 32

// marker quotes enough of the passage's first line to tell it from every other line.
func (e *echoFinder) marker(earlier, length int) string {
	if e.starts == nil {
		e.starts = make(map[string]int)
		distinct := make(map[string]bool, len(e.lines))
		for _, line := range e.lines {
			if text := quotable(line); !distinct[text] {
				distinct[text] = true
				e.starts[shortQuote(text)]++
			}
		}
	}
	quote := quotable(e.lines[earlier])
	if short := shortQuote(quote); e.starts[short] == 1 && short != quote {
		quote = short + page.Ellipsis
	}
	return "[" + strs.Count(length, "line") + " omitted, as above from: " + quote + "]"
}

// quotable is the line without its indentation, and without the rules around a title.
func quotable(line *page.Line) string { return strings.Trim(line.Body(), " \t-_=") }

func shortQuote(text string) string { return text[:page.RuneStart(text, shortestQuote)] }
