package shape

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/filter/page"
)

// usualContext is what git shows on each side of a change.
const usualContext = 3

// diff protects unified diffs. Only the hunks of a lock file that came along with
// other changes go, and in aggressive mode the context past three lines.
func diff(lines []*page.Line, c *Context) {
	var lockHunks []*page.Line
	var headers []int
	inLockFile, inHeader, otherHunks := false, false, false
	for i := 0; i < len(lines); i++ {
		switch text := lines[i].Text(); {
		case strs.HasPrefix(text, "diff --git ", "diff --cc "), !inHeader && startsPlainDiff(lines[i:]):
			inLockFile, inHeader = isLockFile(text), true
			lines[i].Protect()
			headers = append(headers, i)
		case strs.HasPrefix(text, "@@ -", "@@@ -"):
			hunk := lines[i : i+1+hunkLength(text, lines[i+1:])]
			for _, line := range hunk {
				line.Protect()
			}
			if inLockFile {
				lockHunks = append(lockHunks, hunk...)
			} else if otherHunks = true; c.Aggressive && c.MayDrop && text[2] != '@' {
				narrow(hunk[1:])
			}
			i += len(hunk) - 1
			inHeader = false
		case inHeader && isDiffHeader(text):
			lines[i].Protect()
		default:
			inHeader = false
		}
	}
	// A diff with no other text is a patch, which must still apply.
	isPatch := !slices.ContainsFunc(lines, func(line *page.Line) bool { return !line.Protected() })
	if !isPatch && !c.Intent.Has(intent.Searches|intent.Selects) {
		for _, i := range headers {
			absorbFileNames(lines[i:])
		}
	}
	if c.MayDrop && otherHunks && !c.Intent.Has(intent.NamesLock) {
		omitAll(lockHunks, "lock file")
	}
}

// absorbFileNames leaves out "--- a/x" and "+++ b/x" where they only repeat the "diff --git" line above.
func absorbFileNames(lines []*page.Line) {
	index := 1
	if len(lines) > 1 && strs.HasPrefix(lines[1].Text(), "new file mode ", "deleted file mode ") {
		index++
	}
	if len(lines) <= index+2 || !strings.HasPrefix(lines[index].Text(), "index ") {
		return
	}
	names, header := lines[index+1:index+3], lines[0].Text()
	file, _, _ := strings.Cut(strings.TrimPrefix(header, "diff --git a/"), " ")
	isPlain := func(line *page.Line, mark, side string) bool {
		return line.Text() == mark+side+file || index == 2 && line.Text() == mark+"/dev/null"
	}
	if header == "diff --git a/"+file+" b/"+file && isPlain(names[0], "--- ", "a/") && isPlain(names[1], "+++ ", "b/") {
		lines[index].Absorb(names...)
	}
}

func startsPlainDiff(lines []*page.Line) bool {
	return len(lines) > 1 && strings.HasPrefix(lines[0].Text(), "--- ") && strings.HasPrefix(lines[1].Text(), "+++ ")
}

func isDiffHeader(text string) bool {
	return strs.HasPrefix(text, "index ", "--- ", "+++ ", "new ", "old ", "deleted ", "similarity ", "rename ", "copy ",
		"Binary files ")
}

// hunkLength counts the lines that belong to a header such as "@@ -1,5 +1,6 @@".
func hunkLength(header string, rest []*page.Line) int {
	before, after := len(rest), len(rest)
	if ranges := strings.SplitN(header, " ", 4); len(ranges) == 4 && ranges[0] == "@@" {
		before, after = rangeLength(ranges[1]), rangeLength(ranges[2])
	}
	for i, line := range rest {
		switch {
		case strings.HasPrefix(line.Text(), `\`):
		case before <= 0 && after <= 0:
			return i
		case isContext(line):
			before, after = before-1, after-1
		case line.Text()[0] == '-':
			before--
		case line.Text()[0] == '+':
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
	return line.Text() == "" || line.Text()[0] == ' '
}

// narrow leaves the usual context on each side of a change.
func narrow(body []*page.Line) {
	const keep = usualContext
	for run := range page.Runs(body, isContext) {
		from, to := keep, len(run)-keep
		if run[0] == body[0] {
			from = 0
		}
		if run[len(run)-1] == body[len(body)-1] {
			to = len(run)
		}
		if len(run) > 2*keep+1 && to-from > usualContext && len(run) < len(body) {
			omitAll(run[from:to], "unchanged")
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
	tool, isLock := strings.CutSuffix(name, ".lock")
	return isLock && slices.Contains([]string{
		"Cargo", "yarn", "bun", "deno", "uv", "poetry", "pdm", "pixi", "Pipfile", "Gemfile", "composer", "mix",
		"pubspec", "Podfile", "flake", "mise", "devbox", "Chart", "conan", "renv", "paket",
	}, tool)
}
