package shape

import (
	"strconv"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/form"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// longListing states once the mode, owner and date that most rows of ls -l share.
func longListing(lines []*page.Line, c *Context) {
	const shortest = 12 // lines. A shorter output is best read as it is.
	if c.Intent.Has(intent.Selects) || len(lines) < shortest {
		return
	}
	for run := range page.Runs(lines, func(line *page.Line) bool { return cutFileRow(line).name != "" }) {
		rows := make([]fileRow, len(run))
		for i, line := range run {
			rows[i] = cutFileRow(line)
		}
		attributes := usual(rows, func(row fileRow) string { return row.attributes })
		date := usual(rows, func(row fileRow) string { return row.date })
		if attributes == "" {
			continue
		}
		heading := "[" + strconv.Itoa(len(rows)) + " rows; unless one says otherwise: " +
			strings.TrimSuffix(attributes+", "+date, ", ") + "]"
		for i, row := range rows {
			run[i].Reformat(unless(row.attributes, attributes) + row.size + " " + unless(row.date, date) + row.name)
			run[i].MoveUnder(heading)
			run[i].SetLevel(page.Plain)
		}
	}
}

// unless is the field with a space after it, or nothing if it is the usual one.
func unless(field, usual string) string {
	if field == usual {
		return ""
	}
	return field + " "
}

// usual is the commonest value of a field, if enough rows have it.
func usual(rows []fileRow, field func(fileRow) string) (best string) {
	const fewest = 4
	counts := make(map[string]int)
	for _, row := range rows {
		value := field(row)
		if counts[value]++; counts[value] >= fewest && counts[value] > counts[best] {
			best = value
		}
	}
	return best
}

type fileRow struct{ attributes, size, date, name string }

// cutFileRow reads "-rw-r--r-- 1 owner group 120 Jan  2 03:04 name". Any other
// line has no name, and nor has a row whose name could pass for a date.
func cutFileRow(line *page.Line) fileRow {
	rest := line.Text()
	if !strs.HasPrefix(rest, "-r", "dr", "lr") || line.Heading() != "" || line.Reported() {
		return fileRow{}
	}
	var fields [8]string
	for i := range fields {
		fields[i], rest, _ = strings.Cut(strings.TrimLeft(rest, " "), " ")
	}
	row := fileRow{strings.Join(fields[:4], " "), fields[4], strings.Join(fields[5:], " "), rest}
	isRow := strings.Trim(fields[0], "-dlrwxsStT@+.") == "" && form.Matches("{n}", fields[1]) &&
		page.StartsWithDigit(row.size)
	if !isRow || !matchesAny(fields[7], "{n}:{n}", "{n}") || form.Matches("{word} {word} {n}{text}", row.name) {
		return fileRow{}
	}
	return row
}
