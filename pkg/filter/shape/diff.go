package shape

import (
	"path"
	"strconv"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

// usualContext is what git shows on each side of a change.
const usualContext = 3

// diff makes unified diffs verbatim, but for wide context and the hunks of lock files.
func diff(lines []*page.Line, c *Context) {
	inLockFile, inHeader := false, false
	for i := 0; i < len(lines); i++ {
		switch text := strings.TrimSuffix(lines[i].Text, "\r"); {
		case strs.HasPrefix(text, "diff --git ", "diff --cc "),
			strings.HasPrefix(text, "--- ") && i+1 < len(lines) && strings.HasPrefix(lines[i+1].Text, "+++ ") && !inHeader:
			inLockFile, inHeader = isLockFile(text), true
			claim(lines[i : i+1])
		case strs.HasPrefix(text, "@@ -", "@@@ -"):
			hunk := lines[i : i+1+hunkLength(text, lines[i+1:])]
			claim(hunk)
			switch {
			case !c.mayDrop() || text[2] == '@':
			case inLockFile && len(hunk) > 1:
				foldAll(hunk, "lock file")
			default:
				narrow(hunk[1:], c.scaled(usualContext))
			}
			i += len(hunk) - 1
			inHeader = false
		case inHeader && strs.HasPrefix(text, "index ", "--- ", "+++ ", "new ", "old ", "deleted ", "similarity ", "rename ", "copy "):
			claim(lines[i : i+1])
		default:
			inHeader = false
		}
	}
}

func claim(lines []*page.Line) {
	for _, line := range lines {
		line.Verbatim = true
	}
}

// hunkLength counts the lines that belong to a header such as "@@ -1,5 +1,6 @@".
func hunkLength(header string, rest []*page.Line) int {
	before, after := len(rest), len(rest)
	if ranges := strings.SplitN(header, " ", 4); len(ranges) == 4 && ranges[0] == "@@" {
		before, after = rangeLength(ranges[1]), rangeLength(ranges[2])
	}
	for i, line := range rest {
		switch {
		case strings.HasPrefix(line.Text, `\`):
		case before <= 0 && after <= 0:
			return i
		case isContext(line):
			before, after = before-1, after-1
		case line.Text[0] == '-':
			before--
		case line.Text[0] == '+':
			after--
		default:
			return i
		}
	}
	return len(rest)
}

func rangeLength(text string) int {
	_, count, _ := strings.Cut(text, ",")
	if length, err := strconv.Atoi(count); err == nil {
		return length
	}
	return 1
}

func isContext(line *page.Line) bool {
	return line.Text == "" || line.Text == "\r" || line.Text[0] == ' '
}

// narrow leaves keep lines of context on each side of a change.
func narrow(body []*page.Line, keep int) {
	for run := range page.Runs(body, isContext) {
		from, to := keep, len(run)-keep
		if run[0] == body[0] {
			from = 0
		}
		if run[len(run)-1] == body[len(body)-1] {
			to = len(run)
		}
		if len(run) > 2*keep+1 && to-from > usualContext && len(run) < len(body) {
			foldAll(run[from:to], "unchanged")
		}
	}
}

func isLockFile(header string) bool {
	header, _, _ = strings.Cut(header, "\t")
	name := path.Base(header[strings.LastIndexByte(header, ' ')+1:])
	switch name {
	case "go.sum", "go.work.sum", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "packages.lock.json":
		return true
	}
	return strings.HasSuffix(name, ".lock")
}
