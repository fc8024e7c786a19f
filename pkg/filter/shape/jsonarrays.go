package shape

import (
	"strconv"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/jsontree"
	"hookctl/pkg/filter/page"
)

// sample keeps the start, the end and the outliers of a long array of like items.
func (t *trimmer) sample(array *jsontree.Node) {
	items := array.Children
	if len(items) <= t.longestArray || items[0].Kind == jsontree.Scalar && len(items) <= 8*t.longestArray {
		return
	}
	keep := outliers(items)
	var kept []jsontree.Node
	skipped := 0
	for i, item := range items {
		if i >= t.samples && i < len(items)-1 && !keep[i] {
			skipped++
			continue
		}
		if skipped > 0 {
			kept = append(kept, jsontree.Node{Text: `"… ` + strs.Count(skipped, "item") + ` omitted"`})
			skipped, t.dropped = 0, true
		}
		kept = append(kept, item)
	}
	array.Children = kept
}

// field is what one key holds across the items of an array.
type field struct {
	// holders are the items that have each value. Past mostValues the field is an id or free text.
	holders         map[string][]int
	count           int
	least, most     float64
	leastAt, mostAt int
}

const mostValues = 12

// outliers marks the items that report a failure, have a rare key or a rare
// value of a field that has few, the first with each such value, and the extremes of each number.
func outliers(items []jsontree.Node) []bool {
	keep := make([]bool, len(items))
	fields := make(map[string]*field)
	for i := range items {
		visitLeaves(&items[i], "", 0, func(path string, leaf *jsontree.Node) {
			f := fields[path]
			if f == nil {
				f = &field{holders: make(map[string][]int)}
				fields[path] = f
			}
			f.add(leaf.Text, i)
			keep[i] = keep[i] || len(leaf.Text) < 200 && reportsFailure(leaf)
		})
	}
	rare := max(min(5, len(items)/8), len(items)/20)
	for _, f := range fields {
		if len(f.holders) > mostValues && f.least < f.most {
			keep[f.leastAt], keep[f.mostAt] = true, true
		}
		for _, holders := range f.holders {
			if len(f.holders) > mostValues || len(f.holders) > f.count/3 && f.count > rare {
				break
			}
			if len(holders) > rare {
				holders = holders[:1]
			}
			for _, i := range holders {
				keep[i] = true
			}
		}
	}
	return keep
}

func reportsFailure(leaf *jsontree.Node) bool {
	if leaf.Text == "false" {
		return strs.HasPrefix(strings.ToLower(leaf.Key), `"ok"`, `"succe`, `"pass`, `"valid"`, `"healthy"`, `"ready"`)
	}
	return page.Classify(leaf.Key+":"+leaf.Text) == page.Failure
}

func (f *field) add(value string, item int) {
	if len(f.holders) <= mostValues {
		f.holders[value] = append(f.holders[value], item)
	}
	if page.StartsWithDigit(value) || value[0] == '-' {
		number, _ := strconv.ParseFloat(value, 64)
		if number < f.least || f.count == 0 {
			f.least, f.leastAt = number, item
		}
		if number > f.most || f.count == 0 {
			f.most, f.mostAt = number, item
		}
	}
	f.count++
}

// visitLeaves visits the scalars near the top of an item. Going no deeper keeps nested arrays linear.
func visitLeaves(node *jsontree.Node, path string, depth int, visit func(path string, leaf *jsontree.Node)) {
	if node.Kind == jsontree.Scalar {
		visit(path, node)
	}
	for i := 0; i < len(node.Children) && depth < 5; i++ {
		visitLeaves(&node.Children[i], path+node.Children[i].Key, depth+1, visit)
	}
}
