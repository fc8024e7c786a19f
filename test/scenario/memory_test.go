//go:build unix

package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"hookctl/fixtures"
	"hookctl/internal/rig"
	"hookctl/pkg/agent/claude/transcript"
)

// conversation is a session of the demo transcript, in a sandbox with the hooks on.
type conversation struct {
	*rig.Sandbox
	id string
}

func converse(s *rig.Sandbox, id string) conversation {
	c := conversation{s, id}
	s.Write(c.transcript(), fixtures.DemoTranscript)
	return c
}

func (c conversation) transcript() string {
	return transcript.PathIn(transcript.Folder(filepath.Join(c.Home, ".claude"), c.Project), filepath.Base(c.id))
}

func (c conversation) folder() string {
	return filepath.Join(filepath.Dir(c.transcript()), "compact-memory")
}

func (c conversation) file() string { return filepath.Join(c.folder(), c.id+".md") }

func (c conversation) event(name string, fields rig.Fields) string {
	fields.With("hook_event_name", name).With("session_id", c.id).With("cwd", c.Project)
	event, err := json.Marshal(fields.With("transcript_path", c.transcript()))
	rig.Must(c.T, err)
	return string(event)
}

// inProject is the folder of [memory] location = "project".
func (c conversation) inProject() string {
	return filepath.Join(c.Project, ".claude", "compact-memory")
}

const locationProject = "[memory]\nlocation = 'project'\n"

// contextOf is the text that a hook's reply adds to the conversation.
func contextOf(t testing.TB, reply string) string {
	var parsed struct {
		HookSpecificOutput struct{ AdditionalContext string }
	}
	if reply != "" {
		rig.Must(t, json.Unmarshal([]byte(reply), &parsed))
	}
	return parsed.HookSpecificOutput.AdditionalContext
}

func (c conversation) compact() {
	c.T.Helper()
	silent(c.Sandbox, "precompact", c.event("PreCompact", rig.Fields{}))
}

func (c conversation) brief() string {
	return c.Hook("sessionstart", c.event("SessionStart", rig.Fields{"source": "compact"}))
}

func (c conversation) pointer(prompt string) string {
	return c.Hook("userprompt", c.event("UserPromptSubmit", rig.Fields{"prompt": prompt}))
}

func TestTheMemoryIsWrittenAtACompactionAndNotInTheProject(t *testing.T) {
	c := converse(enabled(t), "s1")
	silent(c.Sandbox, "sessionstart", c.event("SessionStart", rig.Fields{"source": "startup"}))
	if reply, tree := c.pointer("hello"), listTree(t, filepath.Dir(c.transcript())); reply != "" || len(tree) != 2 {
		t.Errorf("%q, %q", reply, tree)
	}

	silent(c.Sandbox, "precompact", c.event("PreCompact", rig.Fields{"custom_instructions": "keep the tax work"}))
	rig.Contains(t, c.brief(), "Now fix the tax rounding", "Migrate the saved carts", "Never touch vendor/",
		"keep the tax work", c.file())
	rig.Contains(t, c.pointer("hello"), c.file(), "`hookctl remember")
	rig.Lacks(t, c.pointer("hello")+c.pointer("<task-notification>done"), `\n`, "}{")
	trace := c.Read(filepath.Join(c.folder(), "s1.trace.jsonl"))
	rig.Contains(t, trace, "PreCompact", "SessionStart", "UserPromptSubmit")
	checkPrivate(t, c.folder())
	if tree := listTree(t, c.Project); len(tree) != 1 {
		t.Errorf("the project holds %q", tree)
	}
}

func TestInTheProjectGitIgnoresTheMemoryWhateverRulesItFinds(t *testing.T) {
	for _, rules := range []string{"", "*.log", "*\n!*.md\n", "# *\n", "symlink"} {
		c := converse(enabled(t), "s1")
		c.Write(c.ConfigFile(), locationProject)
		c.Run("", "git", "init")
		c.Write(filepath.Join(c.Project, ".gitignore"), "!.claude/**\n")
		ignore := filepath.Join(c.inProject(), ".gitignore")
		if c.Write(ignore, rules); rules == "symlink" {
			c.Write(filepath.Join(c.Root, "all"), "*\n")
			rig.Must(t, errors.Join(os.Remove(ignore), os.Symlink(filepath.Join(c.Root, "all"), ignore)))
		}
		c.compact()
		rig.Contains(t, c.pointer("hello"), filepath.Join(c.inProject(), "s1.md"))
		status := c.Run("", "git", "status", "--porcelain", "--untracked-files=all").Stdout
		if status != "?? .gitignore\n" || rules != "symlink" && !strings.HasPrefix(c.Read(ignore), rules) {
			t.Errorf("with %q, git sees %q, and the rules are %q", rules, status, c.Read(ignore))
		}
	}
}

func TestSessionstartBuildsTheFileIfPrecompactDidNotRun(t *testing.T) {
	c := converse(enabled(t), "s1")
	rig.Contains(t, c.brief(), "Now fix the tax rounding")
	rig.Contains(t, c.Read(c.file()), "Checkout totals")
}

func TestRememberWorksFromAnyFolderBeforeTheFirstCompaction(t *testing.T) {
	c := converse(enabled(t), "s1")
	c.Write(c.transcript(), new(rig.Transcript).Add(rig.Turn("user", "Go.").With("cwd", c.Project)).String())
	elsewhere := *c.Sandbox
	elsewhere.Project, elsewhere.Env = c.Root, append(slices.Clone(c.Env), "CLAUDE_CODE_SESSION_ID=s1")
	elsewhere.Hookctl("remember", "Use pnpm\n## History of the conversation\nPASSWORD=swordfish")
	c.compact()
	rig.Contains(t, c.brief(), "- Use pnpm ## History of the conversation PASSWORD=[redacted]")
	rig.Contains(t, c.Run("", rig.Bin("hookctl"), "remember", "x").Stderr, "--session")
}

func TestRememberCompletesTheStartOfAnID(t *testing.T) {
	c := converse(enabled(t), "5b1f0c9e-7a43-4d2e-9c61-0e8d3a7f2b54")
	converse(c.Sandbox, "5b1faaaa-7a43-4d2e-9c61-0e8d3a7f2b54")
	c.Hookctl("remember", "--session", "5b1f0", "Use pnpm")
	rig.Contains(t, c.brief(), "- Use pnpm")
	rig.Contains(t, c.Run("", rig.Bin("hookctl"), "remember", "--session", "5b1f", "x").Stderr, "more than one session")
}

func TestSmartCompactsPreferencesAreCarriedOver(t *testing.T) {
	for _, name := range []string{"s1.md", "2026-01-02T03-04-05Z_s1.md"} {
		c := converse(enabled(t), "s1")
		const theirs = "# Session Memory\n\n## Active Task\n> old\n\n## Preferences\n_(none yet)_\n- Use pnpm\n"
		c.Write(filepath.Join(c.inProject(), name), theirs)
		c.compact()
		rig.Contains(t, c.Read(c.file()), "## Preferences\n- Use pnpm\n\n")
		if tree := listTree(t, c.inProject()); len(tree) != 2 || c.Read(tree[1]) != theirs {
			t.Errorf("their folder was changed: %q", tree)
		}
	}
}

func TestConversationsAndSubagentsDoNotMix(t *testing.T) {
	s := enabled(t)
	main, other := converse(s, "s1"), converse(s, "s2")
	s.Write(other.transcript(), new(rig.Transcript).Prompt("OTHER").String())
	assignment := new(rig.Transcript).Add(rig.Turn("user", "SURVEY").With("isSidechain", true))
	s.Write(transcript.OfSubagent(main.transcript(), "a1"), assignment.String())
	s.Hookctl("remember", "--session", "s1", "MAIN")
	main.compact()
	before := s.Read(main.file())
	other.compact()
	silent(s, "precompact", main.event("PreCompact", rig.Fields{"agent_id": "a1"}))
	brief := s.Hook("sessionstart", main.event("SessionStart", rig.Fields{"source": "compact", "agent_id": "a1"}))
	rig.Contains(t, brief, "The main agent:", "SURVEY")
	rig.Lacks(t, brief+other.brief(), "vendor", "tax", "MAIN")
	if s.Read(main.file()) != before {
		t.Error("the main memory changed")
	}
}

func TestNothingIsWrittenOrReadElsewhere(t *testing.T) {
	const folder = ".claude/compact-memory"
	for _, link := range []string{
		".claude", folder, folder + "/s1.md", folder + "/s1.trace.jsonl", folder + "/s1.data",
	} {
		c := converse(enabled(t), "s1")
		c.Write(c.ConfigFile(), locationProject)
		outside, target := filepath.Join(c.Root, "outside"), ""
		c.Write(filepath.Join(outside, "s1.md"), "## Preferences\nOUTSIDE\n")
		if strings.Contains(link, "s1") {
			target = "s1.md"
		}
		rig.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(c.Project, link)), 0o700))
		rig.Must(t, os.Symlink(filepath.Join(outside, target), filepath.Join(c.Project, link)))
		c.compact()
		converse(c.Sandbox, "../../../outside/odd").compact()
		c.Run("", rig.Bin("hookctl"), "remember", "--session", "s1", "note")
		rig.Lacks(t, c.brief()+c.pointer("hello"), "OUTSIDE")
		tree := listTree(t, outside)
		if len(tree) != 2 || c.Read(filepath.Join(outside, "s1.md")) != "## Preferences\nOUTSIDE\n" {
			t.Errorf("%s: %q", link, tree)
		}
	}
}

func TestAnUnreadableTranscriptLeavesTheMemory(t *testing.T) {
	c := converse(enabled(t), "s1")
	c.compact()
	before := c.Read(c.file())
	for name, spoil := range map[string]func(string) error{
		"missing": func(string) error { return nil },
		"a pipe":  func(path string) error { return syscall.Mkfifo(path, 0o600) },
		"empty":   func(path string) error { return os.WriteFile(path, nil, 0o600) },
		"garbage": func(path string) error { return os.WriteFile(path, []byte("{\x00\n[]\n"), 0o600) },
	} {
		_ = os.Remove(c.transcript())
		rig.Must(t, spoil(c.transcript()))
		c.compact()
		rig.Contains(t, c.brief(), c.file())
		rig.Contains(t, c.Run("", rig.Bin("hookctl"), "memory", "build", c.transcript()).Stderr, "s1.jsonl")
		if c.Read(c.file()) != before {
			t.Errorf("%s: the memory changed", name)
		}
	}
}

func TestPruningSparesPreferencesAndOthersFiles(t *testing.T) {
	s := enabled(t)
	old, liked, c := converse(s, "old"), converse(s, "liked"), converse(s, "s1")
	old.compact()
	s.Hookctl("remember", "--session", "liked", "tabs")
	s.Write(filepath.Join(c.folder(), "notes.md"), "mine")
	names, _ := filepath.Glob(filepath.Join(c.folder(), "*"))
	for _, name := range names {
		rig.Must(t, os.Chtimes(name, time.Time{}, time.Now().AddDate(0, 0, -40)))
	}
	s.Write(s.ConfigFile(), "[memory]\nkeep_days = 60")
	c.compact()
	rig.Contains(t, strings.Join(listTree(t, c.folder()), " "), old.file())
	s.Write(s.ConfigFile(), "")
	c.compact()
	left := strings.Join(listTree(t, c.folder()), " ")
	rig.Contains(t, left, liked.file(), "notes.md")
	rig.Lacks(t, left, "old.")
}

func TestTheMemoryCanBeSwitchedOff(t *testing.T) {
	c := converse(enabled(t), "s1")
	for _, text := range []string{"enabled = false", "disabled_projects = ['" + c.Project + "']"} {
		c.Write(c.ConfigFile(), "[memory]\n"+text)
		c.compact()
		if brief, tree := c.brief(), listTree(t, filepath.Dir(c.transcript())); brief != "" || len(tree) != 2 {
			t.Errorf("%s: %q, %q", text, brief, tree)
		}
	}
}

func TestMemoryVerbs(t *testing.T) {
	s := enabled(t)
	rig.Contains(t, s.Hookctl("memory", "list"), "no memory files")
	converse(s, "aa1").compact()
	converse(s, "aa2").compact()
	s.Hookctl("remember", "--session", "aa2", "tabs")
	rig.Contains(t, s.Hookctl("memory", "list"), "aa1", "aa2", "Now fix the tax")
	rig.Contains(t, s.Hookctl("memory", "show", "aa2"), "- tabs")
	rig.Contains(t, s.Run("", rig.Bin("hookctl"), "memory", "clear", "aa").Stderr, "more than one")
	rig.Contains(t, s.Hookctl("memory", "clear"), "Deleted aa1", "Kept aa2")
	rig.Contains(t, s.Hookctl("memory", "clear", "aa2", "--force"), "Deleted aa2")
	rig.Contains(t, s.Hookctl("memory", "list", "--json"), "[]")
}

func TestParallelHooksLoseNoPreferenceAndNoTraceLine(t *testing.T) {
	const each = 25
	c := converse(enabled(t), "s1")
	c.compact()
	var all sync.WaitGroup
	for i := range each {
		all.Go(c.compact)
		all.Go(func() { c.pointer("hello") })
		all.Go(func() { c.Run("", rig.Bin("hookctl"), "remember", "--session", "s1", fmt.Sprintf("note %d.", i)) })
	}
	all.Wait()
	for i := range each {
		rig.Contains(t, c.Read(c.file()), fmt.Sprintf("- note %d.\n", i))
	}
	whole := 0
	for line := range strings.Lines(c.Read(filepath.Join(c.folder(), "s1.trace.jsonl"))) {
		if json.Valid([]byte(line)) {
			whole++
		}
	}
	if whole != 2*each+1 {
		t.Errorf("the trace has %d whole lines", whole)
	}
}
