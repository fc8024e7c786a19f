package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

const preface = "[hookctl shortened this conversation."

// sourceFile is some 7 KB of code in which every line differs from those of other files.
func sourceFile(number int) string {
	var text strings.Builder
	for i := range 100 {
		fmt.Fprintf(&text, "func step%dx%d(n int) error {\n\treturn fail(\"«%[1]d.%[2]d» gave\", n)\n}\n\n", number, i)
	}
	return text.String()
}

// readFiles are steps that make a conversation large enough to compact.
func readFiles(c *rig.Claude, from, to int) (steps []rig.Step) {
	for number := from; number < to; number++ {
		path := filepath.Join(c.Project, fmt.Sprintf("file%d.go", number))
		c.Write(path, sourceFile(number))
		steps = append(steps, rig.Read(path))
	}
	return steps
}

// overflow is a call after which the client compacts.
func overflow() rig.Step {
	return rig.Step{Tool: "Bash", Input: rig.Fields{"command": "echo full"}, Full: true}
}

func withCompaction(t *testing.T) *rig.Claude {
	t.Helper()
	t.Parallel()
	c := rig.NewClaude(t)
	c.Hookctl("install", "--enable")
	return c
}

// mustBeCompacted returns the text of the last request, which no summary may have come before.
func mustBeCompacted(t *testing.T, c *rig.Claude) string {
	t.Helper()
	text := c.Model.LastRequest().Text()
	if count := strings.Count(text, preface); count != 1 || c.Model.Summaries() != 0 {
		t.Fatalf("%d prefaces and %d summaries in:\n%.3000s\n%s", count, c.Model.Summaries(), text, c.Hookctl("stats"))
	}
	return text
}

var archivePath = regexp.MustCompile(`~/\S+/hk-moved-\d+\.txt`)

func TestCompactionMovesTextThatReadsBackExactly(t *testing.T) {
	c := withCompaction(t)
	longLine := strings.Repeat("wide ", 1200) + "end"
	c.Model.Script(rig.Bash("yes wide | head -1200 | tr '\\n' ' '; echo end"))
	c.Model.Script(append(readFiles(c, 0, 12), overflow())...)
	// The model follows the preface: the start of the archive, and the file that was read first.
	readBack := func(r rig.Request, first, count int) rig.Step {
		path := archivePath.FindString(r.Text())
		return rig.Step{Tool: "Read", Input: rig.Fields{"file_path": path, "offset": first, "limit": count}}
	}
	c.Model.Script(rig.Step{Decide: func(r rig.Request) rig.Step {
		place := regexp.MustCompile(`(?s)file0\.go[^@]*@(\d+)\+(\d+)`).FindStringSubmatch(string(r.Body))
		if place == nil {
			return rig.Step{Text: "no marker"}
		}
		first, _ := strconv.Atoi(place[1])
		count, _ := strconv.Atoi(place[2])
		return readBack(r, first, count)
	}}, rig.Step{Decide: func(r rig.Request) rig.Step { return readBack(r, 1, 300) }},
		rig.Read(filepath.Join(c.Project, "file0.go")),
		rig.Step{Tool: "Edit", Input: rig.Fields{
			"file_path": filepath.Join(c.Project, "file1.go"), "old_string": "step1x50(", "new_string": "renamed(",
		}})
	c.Prompt("Look at the files, and never touch vendor/.", "--allowedTools", "Bash,Edit")

	rig.Contains(t, mustBeCompacted(t, c), "Look at the files, and never touch vendor/.")
	requests, results := c.Model.Requests(), c.Results(18)
	before, after := requests[13].Text(), requests[14].Text()
	if setup := len(requests[0].Text()); 3*(len(after)-setup) > len(before)-setup+3000 {
		t.Errorf("%d bytes became %d", len(before), len(after))
	}
	rig.Lacks(t, after, "«0.50»")
	unnumbered := regexp.MustCompile(`(?m)^\d+\t`).ReplaceAllString(results[14], "")
	rig.Contains(t, unnumbered, strings.TrimSpace(results[1]))
	rig.Contains(t, results[15], longLine)
	rig.Contains(t, results[16], "«0.50»") // and not "unchanged since your last read"
	rig.Contains(t, c.Read(filepath.Join(c.Project, "file1.go")), "renamed(")
	rig.Contains(t, c.Hookctl("stats"), "1 compaction", "in 2 reads")
}

func TestCompactionLastsThroughContinueAndFork(t *testing.T) {
	c := withCompaction(t)
	c.Model.Script(readFiles(c, 0, 12)...)
	c.Prompt("First, read them all.")
	c.Prompt("/compact", "--continue")
	for _, flags := range [][]string{{"--continue"}, {"--continue", "--fork-session"}} {
		c.Model.Script(rig.Step{Decide: func(r rig.Request) rig.Step {
			input := rig.Fields{"file_path": archivePath.FindString(r.Text()), "limit": 500}
			return rig.Step{Tool: "Read", Input: input}
		}}, rig.Read(filepath.Join(c.Project, "file2.go")))
		c.Prompt("Go on.", flags...)
		requests := c.Model.Requests()
		rig.Lacks(t, requests[len(requests)-3].Text(), "«3.50»")
		rig.Contains(t, requests[len(requests)-2].LastResult(), "«0.50»")
		rig.Contains(t, mustBeCompacted(t, c), "First, read them all.", "«2.50»")
	}
	c.Model.Script(append(readFiles(c, 12, 24), overflow())...)
	c.Prompt("Now the rest.", "--continue", "--allowedTools", "Bash")
	_, history, _ := strings.Cut(c.Hookctl("memory", "show"), "## History")
	if strings.Count(history, "First, read them all.") != 1 || strings.Contains(history, "[hookctl") {
		t.Errorf("the fork's memory must have the prompt once, and no marker:\n%s", history)
	}
}

func TestTenCompactionsInARow(t *testing.T) {
	c := withCompaction(t)
	const rounds = 10
	for round := range rounds {
		// The client gives up on a conversation that is full again within three replies.
		reads := readFiles(c, 12*round, 12*round+12)
		c.Model.Script(rig.Parallel(reads[:4]...), rig.Parallel(reads[4:8]...), rig.Parallel(reads[8:]...))
		c.Model.Script(rig.Bash("true"), overflow())
	}
	c.Prompt("Keep going until the end.", "--allowedTools", "Bash")
	text := mustBeCompacted(t, c)
	rig.Contains(t, text, "Keep going until the end.")
	rig.Contains(t, c.Hookctl("stats"), "10 compactions")
	if len(text) > len(c.Model.Requests()[0].Text())+80_000 {
		t.Errorf("%d bytes are left", len(text))
	}
	// Every file is in an archive that the last one leads to.
	folder := filepath.Dir(strings.Replace(archivePath.FindString(text), "~", c.Home, 1))
	for seen := map[string]bool{}; ; {
		count := len(seen)
		for _, name := range regexp.MustCompile(`hk-moved-\d+\.txt`).FindAllString(text, -1) {
			if !seen[name] {
				seen[name], text = true, text+c.Read(filepath.Join(folder, name))
			}
		}
		if len(seen) == count {
			break
		}
	}
	for number := range 12 * rounds {
		rig.Contains(t, text, fmt.Sprintf("«%d.77»", number))
	}
}

func TestCompactionInASubagent(t *testing.T) {
	c := withCompaction(t)
	c.Model.Script(rig.Step{Tool: "Agent", Input: rig.Fields{
		"description": "survey", "prompt": "Survey the files.", "subagent_type": "general-purpose",
		"run_in_background": false,
	}})
	c.Model.Script(append(readFiles(c, 0, 12), overflow(), rig.Step{Text: "The survey is done."})...)
	c.Prompt("Delegate a survey.", "--allowedTools", "Bash,Agent")
	inside := c.Model.Requests()[14].Text()
	rig.Contains(t, inside, preface, "Survey the files.")
	rig.Lacks(t, inside, "«0.50»", "Delegate a survey.")
	rig.Lacks(t, c.Model.LastRequest().Text(), preface)
	if c.Model.Summaries() != 0 {
		t.Error("the client wrote a summary")
	}
}

func picture(t *testing.T, width int) string {
	t.Helper()
	var data bytes.Buffer
	rig.Must(t, png.Encode(&data, image.NewGray(image.Rect(0, 0, width, 8))))
	return data.String()
}

func TestCompactionKeepsWhatTheClientHidesBehindItsRows(t *testing.T) {
	c := withCompaction(t)
	c.Env = append(c.Env, "CLAUDE_CODE_ENABLE_TODO_TOOLS=1", "ENABLE_TOOL_SEARCH=true")
	c.Write(filepath.Join(c.Home, ".claude/skills/ship/SKILL.md"), "---\nname: ship\ndescription: d\n---\nTag first.")
	c.Write(filepath.Join(c.Project, "mine.png"), picture(t, 11))
	c.Write(filepath.Join(c.Project, "shot.png"), picture(t, 22))
	typed := filepath.Join(c.Project, "typed")
	c.Model.Script(
		rig.Step{Thinking: "An early thought.", Tool: "Skill", Input: rig.Fields{"skill": "ship"}},
		rig.Step{Tool: "ToolSearch", Input: rig.Fields{"query": "select:TaskCreate"}},
		rig.Step{Tool: "TaskCreate", Input: rig.Fields{"subject": "Port the parser", "description": "all of it"}},
		rig.Parallel(rig.Read(filepath.Join(c.Project, "shot.png")), rig.Bash("echo beside")),
		rig.Bash("until [ -e typed ]; do sleep 0.1; done; cat file0.go"),
	)
	last := rig.Parallel(rig.Bash("echo one"), rig.Bash("echo two"))
	last.Thinking, last.Full = "The last thought.", true
	c.Model.Script(append(readFiles(c, 0, 14), last, rig.Step{Text: "All is read."})...)

	screen := c.Screen("--allowedTools", "Bash,Skill")
	screen.Paste(filepath.Join(c.Project, "mine.png"))
	screen.Wait("[Image #1]")
	screen.Say(" Make it look like this.", "until [ -e typed ]")
	screen.Say("And keep the old names.")
	c.Write(typed, "")
	screen.Wait("All is read.", "tokens in", "with no summary")

	text, body := mustBeCompacted(t, c), string(c.Model.LastRequest().Body)
	rig.Contains(t, text, "Make it look like this.", "And keep the old names.", "Tag first.", "Port the parser")
	rig.Contains(t, body, `"tool_reference"`, "The last thought.")
	rig.Lacks(t, body, "An early thought.")
	if count := strings.Count(body, `"type":"image"`); count != 1 {
		t.Errorf("%d images stay, want only the user's", count)
	}
	saved, err := filepath.Glob(filepath.Join(c.Home, ".claude/projects/*/*/tool-results/hk-moved-*.png"))
	if err != nil || len(saved) != 1 || c.Read(saved[0]) != picture(t, 22) {
		t.Errorf("the tool's image was saved as %q (%v)", saved, err)
	}
}

func TestRewindAfterACompaction(t *testing.T) {
	c := withCompaction(t)
	c.Model.Script(append(readFiles(c, 0, 12), rig.Step{Text: "All is read."}, rig.Step{Text: "It is blue."})...)
	screen := c.Screen()
	screen.Say("Read them all.", "All is read.")
	screen.Say("Paint it blue.", "It is blue.")
	screen.WaitIdle()
	screen.Say("/compact", "with no summary")
	c.Model.Script(rig.Step{Text: "It is red."}, rig.Step{Text: "It is green."})
	screen.Say("Paint it red.", "It is red.")
	screen.WaitIdle()
	screen.Say("/rewind", "Rewind")
	screen.Keys("Up")
	screen.Keys("Enter")
	screen.Wait("Restore conversation")
	screen.Keys("Enter")
	screen.Wait("─\n❯ Paint it red.")
	screen.Keys("C-u")
	screen.Say("Paint it green.", "It is green.")
	text := mustBeCompacted(t, c)
	rig.Contains(t, text, "Read them all.", "Paint it blue.", "Paint it green.")
	rig.Lacks(t, text, "Paint it red.", "«0.50»")
}

// replacePrecompact has the mod start a script in its place, and returns the script's path.
func replacePrecompact(c *rig.Claude, script string) string {
	path, setup := filepath.Join(c.Root, "stand-in"), filepath.Join(c.Home, ".claude/skills/hookctl/hooks/setup.ts")
	c.Write(setup, strings.Replace(c.Read(setup), rig.Bin("precompact"), path, 1))
	rig.Must(c.T, os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700))
	return path
}

func TestCompactionFallsBackToTheClientsSummary(t *testing.T) {
	config := func(text string) func(*rig.Claude) {
		return func(c *rig.Claude) { c.Write(c.ConfigFile(), text) }
	}
	program := func(script string) func(*rig.Claude) {
		return func(c *rig.Claude) {
			if path := replacePrecompact(c, script); script == "" {
				rig.Must(c.T, os.Remove(path))
			}
		}
	}
	for name, fault := range map[string]struct {
		prepare      func(*rig.Claude)
		instructions string
		reason       string
	}{
		"instructions":    {prepare: config(""), instructions: " keep the plan", reason: "was given instructions"},
		"budget":          {prepare: config("[compact]\nkeep_tokens = 50\n"), reason: "more than the budget"},
		"disabled":        {prepare: config("[compact]\nenabled = false\n")},
		"toggle":          {prepare: func(c *rig.Claude) { c.Hookctl("off") }},
		"missing program": {prepare: program("")},
		"killed":          {prepare: program(`printf '{"rows":[{"own":0}'; kill -9 $$`)},
		"no such row":     {prepare: program(`echo '{"rows":[{"own":99999}]}'`)},
		"time-out":        {prepare: program("exec sleep 100")},
		"cannot save": {reason: "could not be saved", prepare: func(c *rig.Claude) {
			transcripts, _ := filepath.Glob(filepath.Join(c.Home, ".claude/projects/*/*.jsonl"))
			folder := filepath.Join(strings.TrimSuffix(transcripts[0], ".jsonl"), "tool-results")
			rig.Must(c.T, os.RemoveAll(folder))
			c.Write(folder, "a file in the way")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			c := withCompaction(t)
			c.Model.Script(rig.Parallel(readFiles(c, 0, 12)...))
			c.Prompt("Never touch vendor/.")
			fault.prepare(c)
			c.Prompt("/compact"+fault.instructions, "--continue")
			c.Prompt("Go on.", "--continue")
			text := c.Model.LastRequest().Text()
			rig.Contains(t, text, "Work was under way.")
			rig.Lacks(t, text, preface)
			rig.Contains(t, c.Hookctl("stats"), fault.reason)
			if name != "toggle" {
				rig.Contains(t, text, "Never touch vendor/.") // from the brief
			}
		})
	}
}
