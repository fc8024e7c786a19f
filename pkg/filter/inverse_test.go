package filter

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hookctl/internal/seeded"
	"hookctl/pkg/filter/shape"
)

// layoutRule is a rule that changes text without a footer, with what undoes it.
type layoutRule struct {
	command string
	// write makes an output for the rule to work on.
	write func(d drawer) []string
	undo  func(lines []string) []string
	// cells reduces a line to its values, if the rule changes padding.
	cells func(line string) string
	// reorders means that the rule puts like lines together.
	reorders bool
}

func TestEveryLayoutRuleCanBeUndone(t *testing.T) {
	rules := layoutRules()
	withFooter := []string{"echoes", "cargo results"}
	for _, s := range shape.Layout() {
		if _, known := rules[s.Name]; !known && !slices.Contains(withFooter, s.Name) {
			t.Errorf("%q has no inverse", s.Name)
		}
	}
	for name, rule := range rules {
		t.Run(name, func(t *testing.T) {
			acted := false
			seeded.Check(t, func(t *rapid.T) {
				original := rule.write(drawer{t})
				in := input(rule.command, 0, strings.Join(original, "\n"))
				in.Options.Mode, in.Explain = Lossless, true
				result := newJob(in).attempt(true)
				acted = acted || slices.ContainsFunc(result.Steps, func(step Step) bool { return step.Rule == name })
				back := rule.undo(undoRepeats(undoLeads(strings.Split(cmp.Or(result.Text, in.Output), "\n"))))
				if got, want := rule.values(back), rule.values(original); !slices.Equal(got, want) {
					t.Fatalf("%s\nbecame\n%s\nand then\n%s", in.Output, result.Text, strings.Join(back, "\n"))
				}
			})
			if !acted {
				t.Error("the rule never applied")
			}
		})
	}
}

func (r layoutRule) values(lines []string) []string {
	values := slices.Clone(lines)
	for i := 0; r.cells != nil && i < len(values); i++ {
		values[i] = r.cells(values[i])
	}
	if r.reorders {
		slices.Sort(values)
	}
	return values
}

// drawer draws the parts of generated outputs.
type drawer struct{ t *rapid.T }

func (d drawer) oneOf(choices ...string) string {
	return rapid.SampledFrom(choices).Draw(d.t, "choice")
}

func (d drawer) folder() string {
	return d.oneOf("/home/dev/src/shop/internal/checkout/", "/home/dev/src/shop/internal/cart/rules/", "cmd/", "./")
}

// lines makes a numbered run of lines, each of which may be several.
func (d drawer) lines(line func(i int) string) (all []string) {
	for i := range rapid.IntRange(12, 40).Draw(d.t, "count") {
		all = append(all, strings.Split(line(i+1), "\n")...)
	}
	return all
}

// files makes lines whose file changes now and then.
func (d drawer) files(line func(file string, i int) string) []string {
	file := ""
	return d.lines(func(i int) string {
		if file == "" || d.oneOf("same", "same", "next") == "next" {
			file = fmt.Sprintf("%sf%d.go", d.folder(), i)
		}
		return line(file, i)
	})
}

func unchanged(lines []string) []string { return lines }

func oneSpace(line string) string { return strings.Join(strings.Fields(line), " ") }

func layoutRules() map[string]layoutRule {
	return map[string]layoutRule{
		"repeats": {command: "./wait", undo: unchanged, write: func(d drawer) []string {
			return d.lines(func(int) string {
				return strings.Repeat(d.oneOf("waiting for a lock\n", "  in f\n  in g, again\n"), 5) + d.oneOf("", "x")
			})
		}},
		"leads": {command: "docker compose logs", undo: unchanged, write: func(d drawer) []string {
			tag := d.oneOf("storefront-web-1  | ", "[storefront:build] ", " create mode 100644 "+d.folder())
			return d.lines(func(i int) string {
				return d.oneOf(tag, tag, tag, "") + d.oneOf("", "  ") + letters(i) + d.oneOf("", "", "…")
			})
		}},
		"runner rules": {
			command: "pytest", undo: unchanged,
			cells: func(line string) string { return strings.Trim(line, "_ ⎯") },
			write: func(d drawer) []string {
				return d.lines(func(i int) string {
					rule := d.oneOf("_ _ _ _ _ _ _ _ ", "_ _ _ x _", "⎯⎯⎯⎯⎯⎯[1/2]⎯", "⎯⎯⎯ Failed Tests 2 ⎯⎯⎯")
					return fmt.Sprintf("a.py::test_%d PASSED [ 1%%]\n%s", i, rule)
				})
			},
		},
		"findings": {command: "make", undo: undoFindings, reorders: true, write: func(d drawer) []string {
			project := d.oneOf("", " [/src/A.csproj]")
			return d.files(func(file string, i int) string {
				message := d.oneOf("warning: unused 'a'", "warning: unused 'b  c'", "error: no 'a'", "error: no 'b'")
				return fmt.Sprintf("%s:%d:3: %s%s", file, i, message, project)
			})
		}},
		"go starts": {command: "go test -v", undo: undoGoTests, cells: oneSpace, reorders: true, write: goTests},
		"go passes": {command: "go test -v", undo: undoGoTests, cells: oneSpace, reorders: true, write: goTests},
		"go totals": {command: "go test", undo: undoGoTotals, cells: oneSpace, reorders: true, write: goPackages},
		"go logs": {command: "go test", undo: undoGoLogs, write: func(d drawer) []string {
			return append(d.lines(func(i int) string {
				return fmt.Sprintf("2026/01/02 03:04:%02d %s%d", i/15, d.oneOf("order ", "  at "), i)
			}), "unstamped", "FAIL\tshop\t0.1s")
		}},
		"diff": {command: "git diff", undo: undoFileNames, write: func(d drawer) []string {
			return append(d.files(func(file string, _ int) string {
				names := d.oneOf("index 1..2\n--- a/F\n+++ b/F", "new file mode 1\nindex 1..2\n--- /dev/null\n+++ b/F",
					"deleted file mode 1\nindex 1..2\n--- a/F\n+++ /dev/null", "index 1..2\n--- a/other\n+++ b/F")
				return strings.ReplaceAll("diff --git a/F b/F\n"+names+"\n@@ -1 +1 @@\n-a\n+b", "F", file)
			}), "On branch main")
		}},
		"cargo totals": {command: "cargo test", undo: undoCargoTotals, write: func(d drawer) []string {
			return d.lines(func(i int) string {
				return fmt.Sprintf("test result: ok. %d passed; 0 failed; %s ignored; %s measured; %s filtered out; "+
					"finished in 0.01s", i, d.oneOf("0", "10"), d.oneOf("0", "1"), d.oneOf("0", "20"))
			})
		}},
		"git log": {command: "git log", undo: undoGitLog, write: func(d drawer) []string {
			return d.lines(func(i int) string {
				author := d.oneOf("Ana Li <ana@example.com>", "Ana Li <li@example.com>", "Bo <bo@example.com>")
				return fmt.Sprintf("commit %07d\nAuthor: %s\nDate:   Thu May 14 2026\n\n    Mend %[1]d\n", i, author)
			})
		}},
		"git status": {command: "git status", undo: undoStatus, write: func(d drawer) []string {
			return d.files(func(file string, _ int) string {
				state := d.oneOf("\tmodified:   ", "\tmodified:   ", "\tdeleted:    ")
				return state + file + d.oneOf("", "", ",x", " x")
			})
		}},
		"git blame": {command: "git blame a.go", undo: undoBlame, write: func(d drawer) []string {
			return d.lines(func(i int) string {
				commit := d.oneOf("1a2b3c4d (Ana Li", "^5e6f7a8 (Bo    ")
				return fmt.Sprintf("%s 2026-01-02 03:04:05 +0100 %d) %s", commit, i, d.oneOf("\tx  := 1", ""))
			})
		}},
		"diff stat": {
			command: "git diff --stat", undo: unchanged,
			cells: func(line string) string { // A bar of one sign only draws the count.
				return regexp.MustCompile(`(\d+) \++$`).ReplaceAllString(oneSpace(line), "+$1")
			},
			write: func(d drawer) []string {
				return d.files(func(file string, i int) string {
					return fmt.Sprintf(" %-60s | %3d %s", file, i, d.oneOf("++++", "++--"))
				})
			},
		},
		"search hits": {command: "grep -rn x", undo: undoHits, reorders: true, write: func(d drawer) []string {
			return d.files(func(file string, i int) string {
				return fmt.Sprintf("%[1]s%[2]s%[3]d%[2]s%[4]s", file, ":", i, d.oneOf("\treturn  total", "12:30 x", ""))
			})
		}},
		"ls -l": {command: "ls -l", undo: undoListing, cells: oneSpace, write: func(d drawer) []string {
			return d.lines(func(i int) string {
				return fmt.Sprintf("%s 1 dev dev %4d %s %s", d.oneOf("-rw-r--r--", "drwxr-xr-x"), i,
					d.oneOf("Jan  2 03:04", "Mar 12  2024"), d.oneOf("a.go", "my notes", "a -> b", "May 1 2020 x"))
			})
		}},
		"paths": {command: "find .", undo: undoPaths, write: func(d drawer) []string {
			return d.files(func(file string, i int) string { return file + d.oneOf("", "/", ",x", " x") + letters(i) })
		}},
	}
}

func goTests(d drawer) []string {
	return d.lines(func(i int) string {
		verdict, took := d.oneOf("PASS", "PASS", "FAIL"), d.oneOf("0.00s", "0.00s", "0.25s")
		return fmt.Sprintf("=== RUN   Test%[1]d\n--- %s: Test%[1]d (%[3]s)", i, verdict, took)
	})
}

func goPackages(d drawer) []string {
	return d.lines(func(i int) string {
		format := d.oneOf("ok  \t%s\t0.1s", "ok  \t%s\t(cached)", "?   \t%s\t[no test files]", "FAIL\t%s\t0.2s")
		return fmt.Sprintf(format, "example.com/shop/"+letters(i))
	})
}

// rewrite replaces each line that matches the pattern.
func rewrite(lines []string, pattern string, replace func(match []string) []string) (all []string) {
	compiled := regexp.MustCompile(pattern)
	for _, line := range lines {
		if match := compiled.FindStringSubmatch(line); match != nil {
			all = append(all, replace(match)...)
		} else {
			all = append(all, line)
		}
	}
	return all
}

func undoLeads(lines []string) (all []string) {
	lead := ""
	for _, line := range lines {
		if rest, ok := strings.CutPrefix(line, "…"); ok {
			all = append(all, lead+rest)
		} else if rest, ok := strings.CutPrefix(line, "[… = "); ok {
			lead = strings.TrimSuffix(rest, "]")
		} else {
			all = append(all, line)
		}
	}
	return all
}

func undoRepeats(lines []string) (all []string) {
	note := regexp.MustCompile(`^(.*) \[repeated (\d+) times\]$|^\[these (\d+) lines repeated (\d+) times\]$`)
	for _, line := range lines {
		m := note.FindStringSubmatch(line)
		if m == nil {
			all = append(all, line)
			continue
		}
		count, _ := strconv.Atoi(m[2] + m[4])
		period, err := strconv.Atoi(m[3])
		if err != nil {
			all, period = append(all, m[1]), 1
		}
		all = append(all, slices.Repeat(all[len(all)-period:], count-1)...)
	}
	return all
}

func undoFindings(lines []string) []string {
	project := ""
	lines = rewrite(lines, `^(.*) (\[.*\])$`, func(m []string) []string {
		if m[2] != "[same project]" {
			project = m[2]
		}
		return []string{m[1] + " " + project}
	})
	var file, message string
	place := regexp.MustCompile(`(?:([^ ]+\.go):)?(\d+:\d+)(?: ('.*?'))?`)
	return rewrite(lines, `^  also at (?:(.*)\{)?(.*)|^(\S+?):\d+:\d+: (.*)`, func(m []string) (all []string) {
		if m[3] != "" {
			file, message = m[3], m[4]
			return m[:1]
		}
		for _, p := range place.FindAllStringSubmatch(m[2], -1) {
			if p[1] != "" {
				file = m[1] + p[1]
			}
			text := message
			if p[3] != "" {
				text = regexp.MustCompile(`'.*'`).ReplaceAllString(message, p[3])
			}
			all = append(all, file+":"+p[2]+": "+text)
		}
		return all
	})
}

func undoGoTests(lines []string) []string {
	return rewrite(lines, `^--- (\w+): (.*) (\(.*\))$|"=== RUN" lines merged`, func(m []string) (all []string) {
		for name := range strings.FieldsSeq(m[2]) {
			all = append(all, "=== RUN "+name, "--- "+m[1]+": "+name+" "+m[3])
		}
		return all
	})
}

// undoBraces spells out "start{a, b}end".
func undoBraces(m []string) (all []string) {
	for item := range strings.SplitSeq(m[2], ", ") {
		all = append(all, m[1]+item+m[3])
	}
	return all
}

func undoStatus(lines []string) []string { return rewrite(lines, `^(\t\w+: +)(.*)()$`, undoBraces) }

func undoGoTotals(lines []string) []string { return rewrite(lines, `^(.*)\{(.*)\}(.*)$`, undoBraces) }

func undoPaths(lines []string) []string { return rewrite(lines, `^(\S*)\{(.*)\}()$`, undoBraces) }

func undoGoLogs(lines []string) []string {
	left, stamp := 0, ""
	return rewrite(lines, `^\[(\d+) lines logged at (.*)\]$|.*`, func(m []string) []string {
		if m[1] != "" {
			left, _ = strconv.Atoi(m[1])
			stamp = m[2] + " "
			return nil
		}
		if left--; left < 0 {
			return m[:1]
		}
		return []string{stamp + m[0]}
	})
}

func undoFileNames(lines []string) []string {
	header := regexp.MustCompile(`diff --git (\S+) (\S+)\n(?:(new|deleted) .*\n)?index .*\n@@`)
	return strings.Split(header.ReplaceAllStringFunc(strings.Join(lines, "\n"), func(text string) string {
		m := header.FindStringSubmatch(text)
		switch m[3] {
		case "new":
			m[1] = "/dev/null"
		case "deleted":
			m[2] = "/dev/null"
		}
		return strings.TrimSuffix(text, "@@") + "--- " + m[1] + "\n+++ " + m[2] + "\n@@"
	}), "\n")
}

func undoCargoTotals(lines []string) []string {
	const pattern = `^(.* 0 failed)(?:; (\d+) ignored)?(?:; (\d+) measured)?(?:; (\d+) filtered out)?(; finished.*)`
	return rewrite(lines, pattern, func(m []string) []string {
		return []string{m[1] + fmt.Sprintf("; %01s ignored; %01s measured; %01s filtered out", m[2], m[3], m[4]) + m[5]}
	})
}

func undoGitLog(lines []string) []string {
	addresses := map[string]string{}
	return rewrite(lines, `^(commit \w+) by ([^<,]+?)( <.*>)?, (.*)`, func(m []string) []string {
		if m[3] != "" {
			addresses[m[2]] = m[3]
		}
		return []string{m[1], "Author: " + m[2] + addresses[m[2]], "Date:   " + m[4], ""}
	})
}

func undoBlame(lines []string) []string {
	commit, details := "", map[string]string{}
	return rewrite(lines, `^(\d+\).*)|^(\S+)(?:( \(.*)\))?$`, func(m []string) []string {
		if m[1] != "" {
			return []string{commit + details[commit] + " " + m[1]}
		}
		if commit = m[2]; m[3] != "" {
			details[commit] = m[3]
		}
		return nil
	})
}

func undoHits(lines []string) []string {
	file := ""
	return rewrite(lines, `^([^:]+\.go):$|^([\d,]+)(:.*)`, func(m []string) (all []string) {
		if m[1] != "" {
			file = m[1]
			return nil
		}
		for number := range strings.SplitSeq(m[2], ",") {
			all = append(all, file+":"+number+m[3])
		}
		return all
	})
}

func undoListing(lines []string) (all []string) {
	heading := regexp.MustCompile(`^\[(\d+) rows; unless one says otherwise: ([^,]*)(?:, (.*))?\]$`)
	row := regexp.MustCompile(`^(?:([-d]r\S+ \d+ \w+ \w+) )?(\d+) (?:(\w+ \d+ [\d:]+) )?(.*)`)
	var usual []string
	left := 0
	for _, line := range lines {
		if m := heading.FindStringSubmatch(line); m != nil {
			usual = m
			left, _ = strconv.Atoi(m[1])
			continue
		}
		if left--; left >= 0 {
			m := row.FindStringSubmatch(line)
			line = strings.Join([]string{cmp.Or(m[1], usual[2]), m[2], cmp.Or(m[3], usual[3]), m[4]}, " ")
		}
		all = append(all, line)
	}
	return all
}
