package filter

import (
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

// outline knows under which line each line of an output stands.
type outline struct {
	lines []*page.Line
	// parents holds the index of the nearest heading or less indented line above, or -1.
	parents []int
	sizes   []int
}

func newOutline(lines []*page.Line) outline {
	o := outline{lines: lines, parents: make([]int, len(lines)), sizes: make([]int, len(lines))}
	type open struct{ index, depth int }
	var stack []open
	for i, line := range lines {
		o.sizes[i], o.parents[i] = strs.Units(line.Text())+len(line.Note())+1, -1
		depth := o.depth(i)
		isBlank := page.IsBlank(line.Text())
		for !isBlank && len(stack) > 0 && stack[len(stack)-1].depth >= depth {
			stack = stack[:len(stack)-1]
		}
		if len(stack) > 0 {
			o.parents[i] = stack[len(stack)-1].index
		}
		if !isBlank {
			stack = append(stack, open{i, depth})
		}
	}
	return o
}

// Headings rank above every indentation.
const (
	titleDepth    = -3
	subtitleDepth = -2
)

// depth is twice the indentation, so that the first line of a paragraph can rank just above the others.
func (o outline) depth(i int) int {
	text := o.lines[i].Body()
	switch {
	case strs.HasPrefix(text, "diff --", "commit ", "# ", "## ", "==", "##[group]") || isBanner(text):
		return titleDepth
	case strs.HasPrefix(text, "@@ ", "### "), o.isSection(i):
		return subtitleDepth
	case o.lines[i].Protected() && strs.HasPrefix(text, "+", "-", " "):
		return 0 // The first column of a hunk is no indentation.
	case o.startsParagraph(i):
		return 2*page.Indent(text) - 1
	}
	return 2 * page.Indent(text)
}

func (o outline) startsParagraph(i int) bool {
	return i > 0 && (o.lines[i-1].Text() == "" || o.lines[i-1].Text() == "---")
}

// isBanner matches a title between rules, as in "--- web ---" or "___ test_rate ___".
func isBanner(text string) bool {
	if !strs.HasPrefix(text, "---", "___", "***", "───") || !strs.HasSuffix(text, "--", "__", "**", "─") {
		return false
	}
	return strings.Trim(text, "-_*─ ") != ""
}

// isSection matches "[web-1]", and "web-1:" above lines that are not indented.
func (o outline) isSection(i int) bool {
	text := o.lines[i].Body()
	if !strs.HasSuffix(text, "]", ":") || strings.ContainsAny(text, " \t,") {
		return false
	}
	if strings.HasSuffix(text, "]") {
		return text[0] == '['
	}
	return i+1 < len(o.lines) && page.Indent(o.lines[i+1].Body()) == 0
}

// isHeading reports whether the line names a file, a record or a section.
func (o outline) isHeading(i int) bool {
	return o.depth(i) == titleDepth || i > 0 && o.lines[i].Heading() != o.lines[i-1].Heading()
}

// thing is the lines from start up to end, which are shown all or not at all.
type thing struct{ start, end int }

func oneLine(i int) thing { return thing{i, i + 1} }

// thingAt is the line with its details: what is attached to it, and what is indented below it.
func (o outline) thingAt(start int) thing {
	head, end := o.lines[start], start+1
	for i := end; i < len(o.lines); i++ {
		line := o.lines[i]
		if page.IsBlank(line.Body()) {
			continue
		}
		isDeeper := page.Indent(line.Body()) > page.Indent(head.Body())
		isOwnTrouble := line.Level() > head.Level()
		if isOwnTrouble || !isDeeper && !line.Attached() {
			break
		}
		end = i + 1
	}
	return thing{start, end}
}

// need is a list of things, the most pressing first.
type need struct {
	things []thing
	// percent is the most of the room that the list may take, so that later needs get some.
	percent int
	// unbroken lists end at the first thing that does not fit.
	unbroken bool
}

// pick marks the lines to show. A line is shown only with the lines under which it stands.
func (o outline) pick(needs []need, room int) []bool {
	p := picker{outline: o, picked: make([]bool, len(o.lines))}
	for _, n := range needs {
		limit := min(room, p.used+room*n.percent/100)
		for _, t := range n.things {
			if !p.take(t, limit) && n.unbroken {
				break
			}
		}
	}
	return p.picked
}

type picker struct {
	outline
	picked []bool
	used   int
	added  []int
}

// take adds the thing and its parents, unless that would pass the limit.
func (p *picker) take(t thing, limit int) bool {
	const mostParents = 8
	before := p.used
	p.added = p.added[:0]
	for i := t.start; i < t.end && p.used <= limit+markerSize; i++ {
		p.add(i)
	}
	for i, n := p.parents[t.start], 0; i >= 0 && n < mostParents; i, n = p.parents[i], n+1 {
		p.add(i)
	}
	if p.used <= max(limit, before) && p.picked[t.end-1] {
		return true
	}
	for _, i := range p.added {
		p.picked[i] = false
	}
	p.used = before
	return false
}

// add counts the line, and the marker that it splits in two or makes needless.
func (p *picker) add(i int) {
	if p.picked[i] {
		return
	}
	p.picked[i], p.added = true, append(p.added, i)
	p.used += p.sizes[i] + markerSize
	heading := p.lines[i].Heading()
	for _, neighbour := range [...]int{i - 1, i + 1} {
		if neighbour < 0 || neighbour == len(p.lines) {
			p.used -= markerSize
		} else if p.picked[neighbour] {
			if p.used -= markerSize; p.lines[neighbour].Heading() == heading {
				heading = ""
			}
		}
	}
	p.used += len(heading)
}
