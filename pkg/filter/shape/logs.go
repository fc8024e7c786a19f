package shape

import (
	"strconv"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

const similar page.Reason = "like earlier ones"

// logs keeps the first line of each template with a count, and all rare lines.
// Failures are alike only when nothing but their time differs.
func logs(lines []*page.Line, c *Context) {
	const lastLines = 2 // The end of a log tells the present state.
	fewest := c.scaled(8)
	if c.goRun {
		fewest = c.scaled(3)
	}
	wholeLog := c.Intent.Has(intent.ReadsLog) && len(lines) > c.Threshold && !c.TestRun
	// What tests print is a log too, up to the first failure, whose report may have any form.
	chatter, failed := c.TestRun && !c.Intent.Has(intent.NamesTests), false
	var groups groupsOf[uint64]
	for i, line := range lines[:max(0, len(lines)-lastLines)] {
		failed = (failed || line.Level == page.Failure) && !isGoTestEvent(line.Text) && !isGoPackageResult(line.Text)
		switch {
		case line.Level == page.Detail || line.Level == page.Total || page.IsBlank(line.Text) || c.isPass(line):
		case c.TestRun && line.Level == page.Plain && (lines[i+1].Level == page.Detail || lines[i+1].Level == page.Failure):
		case isLogLine(line.Text), wholeLog && page.Indent(line.Text) == 0,
			chatter && !failed && line.Level == page.Plain && isSentence(line.Text):
			groups.add(logTemplate(line, c.TestRun && !failed), line)
		}
	}
	for _, template := range groups.all {
		if len(template) < fewest {
			continue
		}
		var variants groupsOf[uint64]
		for i, variant := range page.Variants(template) {
			variants.add(variant, template[i])
		}
		for _, group := range variants.all {
			if len(group) >= fewest {
				foldAll(group[c.scaled(1):], similar)
				if !c.TestRun || group[0].Level >= page.Warning {
					group[0].Note += countNote(len(group), c)
				}
			}
		}
	}
}

func countNote(count int, c *Context) string {
	if c.Sifted {
		return " [at least " + strconv.Itoa(count) + " like this]"
	}
	return " [" + strconv.Itoa(count) + " like this]"
}

// isSentence tells what a program says from code, data and frames.
func isSentence(text string) bool {
	return strings.Count(text[page.Indent(text):], " ") >= 2 && !isGoTestEvent(text) && !strs.Contains(text, " == ", " = ", " | ")
}

// isLogLine matches a line with a time and a level, and a web server's access line.
func isLogLine(text string) bool {
	head := text[:min(len(text), 160)]
	if strings.HasPrefix(text, "{") {
		return strs.Contains(text, `"level":`, `"severity":`, `"levelname":`, `"log.level":`)
	}
	return clockEnd(head) > 0 && strs.Contains(head,
		"INFO", "DEBUG", "WARN", "ERROR", "TRACE", "[info]", "[debug]", "[warn", "[error]", "[notice]", "level=", " HTTP/", " INF ", " DBG ", " LOG: ")
}

// clockEnd is the offset after the first time of day, with its fraction, or 0.
func clockEnd(text string) int {
	for i := 2; i+6 <= len(text); i++ {
		if text[i] == ':' && text[i+3] == ':' && page.Digits(text[i-2:]) == 2 && page.Digits(text[i+1:]) == 2 && strs.IsDigit(text[i+4]) {
			return len(text) - len(strings.TrimLeft(text[i:], "0123456789:.,"))
		}
	}
	return 0
}

func logTemplate(line *page.Line, isChatter bool) uint64 {
	if line.Level == page.Failure {
		end := clockEnd(line.Text)
		start := len(strings.TrimRight(line.Text[:end], "0123456789:.,"))
		return page.Hash(line.Text[:start]) + 3*page.Hash(line.Text[end:])
	}
	if message, _, _ := strings.Cut(line.Text, "="); isChatter && line.Level == page.Plain && strings.Count(message, " ") > 3 {
		return page.Template(message) // The message counts, and its fields do not.
	}
	return page.Template(line.Text) + uint64(line.Level)
}
