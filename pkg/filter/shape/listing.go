package shape

import (
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

// longListing states once the mode, owner and date that most rows of ls -l share.
func longListing(lines []*page.Line, _ *Context) {
	const fewest = 8
	var rows []fileRow
	for _, line := range lines {
		if row, ok := cutFileRow(line); ok {
			rows = append(rows, row)
		}
	}
	attributes := usual(rows, fewest, func(row fileRow) string { return row.attributes })
	if attributes == "" {
		return
	}
	date := usual(rows, fewest, func(row fileRow) string { return row.date })
	for _, row := range rows {
		var fields []string
		for _, field := range []string{row.attributes, row.size, row.date} {
			if field != attributes && field != date {
				fields = append(fields, field)
			}
		}
		row.line.Text, row.line.Level = strings.Join(append(fields, row.name), " "), page.Plain
	}
	rows[0].line.Heading = "[unless a row says otherwise: " + strings.TrimSuffix(attributes+", "+date, ", ") + "]"
}

// usual is the commonest value of a field, if enough rows have it.
func usual(rows []fileRow, fewest int, field func(fileRow) string) (best string) {
	counts := make(map[string]int)
	for _, row := range rows {
		value := field(row)
		if counts[value]++; counts[value] >= fewest && counts[value] > counts[best] {
			best = value
		}
	}
	return best
}

type fileRow struct {
	line                         *page.Line
	attributes, size, date, name string
}

// cutFileRow reads "-rw-r--r-- 1 owner group 120 Jan  2 03:04 name".
func cutFileRow(line *page.Line) (fileRow, bool) {
	rest := line.Text
	if !strs.HasPrefix(rest, "-r", "dr", "lr") || line.Heading != "" {
		return fileRow{}, false
	}
	var fields [8]string
	for i := range fields {
		fields[i], rest, _ = strings.Cut(strings.TrimLeft(rest, " "), " ")
	}
	row := fileRow{line, strings.Join(fields[:4], " "), fields[4], strings.Join(fields[5:], " "), rest}
	return row, rest != "" && strings.Trim(fields[0], "-dlrwxsStT@+.") == "" &&
		page.StartsWithDigit(fields[1]) && page.StartsWithDigit(fields[4]) && page.StartsWithDigit(fields[7]) && len(fields[7]) <= len("03:04")
}
