//go:build unix

package scenario

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"hookctl/internal/rig"
)

// in is the sandbox with another working folder, and more of an environment.
func in(s *rig.Sandbox, dir string, env ...string) *rig.Sandbox {
	other := *s
	other.Project, other.Env = dir, slices.Concat(s.Env, env)
	return &other
}

// started is what a new conversation is told.
func started(s *rig.Sandbox, id, source string) string {
	event := conversation{s, id}.event("SessionStart", rig.Fields{"source": source})
	return contextOf(s.T, s.Hook("sessionstart", event))
}

// said writes the transcript of a conversation with one prompt, which ended some time ago.
func said(s *rig.Sandbox, id, prompt string, age time.Duration) conversation {
	c := conversation{s, id}
	s.Write(c.transcript(), new(rig.Transcript).Prompt(prompt).String())
	rig.Must(s.T, os.Chtimes(c.transcript(), time.Time{}, time.Now().Add(-age)))
	return c
}

func TestAProjectNoteReachesEveryNewConversationInTheRepository(t *testing.T) {
	s := enabled(t)
	worktree, stranger := filepath.Join(s.Root, "fix"), filepath.Join(s.Root, "stranger")
	s.Write(filepath.Join(stranger, "file"), "")
	const setUp = "git init -q && git -c user.name=t -c user.email=t@example.com commit -q --allow-empty -m start"
	s.Run("", "sh", "-c", setUp+" && git worktree add -q ../fix && mkdir ../fix/api")
	in(s, filepath.Join(worktree, "api")).Hookctl("remember", "--project", "Use pnpm")
	s.Hookctl("remember", "--project", "PASSWORD=swordfish")

	const notes = "- Use pnpm\n- PASSWORD=[redacted]"
	rig.Contains(t, started(s, "s1", "startup"), notes)
	rig.Contains(t, started(in(s, worktree), "s2", "clear"), notes)
	rig.Contains(t, contextOf(t, converse(s, "s3").brief()), notes)
	if told := started(s, "s3", "resume") + started(in(s, stranger), "s4", "startup"); told != "" {
		t.Errorf("%q", told)
	}
	s.Write(s.ConfigFile(), "[memory]\nenabled = false")
	rig.Lacks(t, started(s, "s5", "startup"), "pnpm")
}

func TestProjectNotesStayWithinTheirSize(t *testing.T) {
	s := enabled(t)
	s.Hookctl("remember", "--project", strings.Repeat("字", 600))
	s.Hookctl("remember", "--project", strings.Repeat("word ", 278)+"last")
	rig.Contains(t, s.Run("", rig.Bin("hookctl"), "remember", "--project", "x").Stderr, "limit is 2000", "forget")
	rig.Contains(t, started(s, "s1", "startup"), strings.Repeat("字", 600), strings.Repeat("word ", 278)+"last")
}

func TestForgetRemovesOneNote(t *testing.T) {
	c := converse(enabled(t), "s1")
	for _, note := range []string{"Use pnpm", "Use tabs", "Answer in German", "Use pnpm"} {
		c.Hookctl("remember", "--project", note)
	}
	rig.Contains(t, c.Hookctl("memory", "list"), "1  Use tabs", "2  Answer in German", "3  Use pnpm")
	inside := in(c.Sandbox, c.Project, "CLAUDE_CODE_SESSION_ID=s1")
	inside.Hookctl("remember", "Use the staging database")
	for words, want := range map[string]string{"use": "3 notes", "yarn": "no note", "4": "no note number 4"} {
		rig.Contains(t, inside.Run("", rig.Bin("hookctl"), "forget", words).Stderr, want)
	}
	rig.Contains(t, inside.Hookctl("forget", "staging")+inside.Hookctl("forget", "2"), "staging", "German")
	c.Hookctl("forget", "PNPM")
	rig.Contains(t, c.Hookctl("memory", "list", "--project", "--json"), "[\n  \"Use tabs\"\n]")
	rig.Lacks(t, c.brief(), "Use the staging", "German", "pnpm")
}

func TestANewConversationIsPointedToTheLastOne(t *testing.T) {
	s := enabled(t)
	said(s, "ancient", "ANCIENT", 80*time.Hour)
	if told := started(s, "new", "startup"); told != "" {
		t.Errorf("%q", told)
	}
	said(s, "older", "OLDER", 5*time.Hour)
	empty := said(s, "empty", "<command-name>/exit</command-name>", 0)
	last := converse(s, "last")
	rig.Must(t, os.Chtimes(last.transcript(), time.Time{}, time.Now().Add(-150*time.Minute)))
	line := started(s, "new", "startup")
	rig.Contains(t, line, "Checkout totals are off", "2 hours ago", "2 open tasks", last.file())
	if _, err := os.Stat(empty.file()); len(line) > 400 || strings.Contains(line, "\n") || err == nil {
		t.Errorf("%v: %q", err, line)
	}
	rig.Contains(t, s.Read(last.file()), "Now fix the tax rounding")

	// The file is built again only when the transcript has grown.
	s.Write(last.file(), "untouched")
	if started(s, "new", "startup") != line || s.Read(last.file()) != "untouched" {
		t.Error("the file was built again")
	}
	s.Write(last.transcript(), s.Read(last.transcript())+new(rig.Transcript).Prompt("MORE").String())
	started(s, "new", "startup")
	rig.Contains(t, s.Read(last.file()), "MORE")

	s.Write(s.ConfigFile(), "[memory]\npoint_to_last = false")
	if told := started(s, "new", "clear"); told != "" {
		t.Errorf("%q", told)
	}
}

func TestAfterClearThePointerNamesThisClientsConversation(t *testing.T) {
	s := enabled(t)
	mine := in(s, s.Project, "CLAUDE_PID="+strconv.Itoa(os.Getpid()))
	other := in(s, s.Project, "CLAUDE_PID="+strconv.Itoa(os.Getppid()))
	started(mine, "mine", "startup")
	said(s, "mine", "MINE", time.Hour)
	rig.Lacks(t, started(other, "other", "startup"), "MINE") // It is still open.
	said(s, "other", "OTHER", 0)
	rig.Contains(t, started(mine, "second", "clear"), "MINE")
	rig.Contains(t, started(mine, "third", "clear"), "MINE")
	rig.Contains(t, started(in(s, s.Project, "CLAUDE_PID=999999999"), "elsewhere", "startup"), "MINE")

	// A client that has said nothing since its start is not told of another's conversation.
	rig.Lacks(t, started(in(s, s.Project, "CLAUDE_PID=999999999"), "elsewhere2", "clear"), "MINE", "OTHER")
}

func TestTheCommandThatIsNamedWorksInTheAgentsShell(t *testing.T) {
	s := rig.New(t)
	bin := s.CopyBinaries("it's off the path")
	config, state := filepath.Join(s.Root, "my config"), filepath.Join(s.Root, "state")
	in(s, s.Project, "XDG_CONFIG_HOME="+config).Hookctl("enable")
	c := converse(in(s, s.Project, "PATH=/usr/bin:/bin"), "s1")
	brief := func() string {
		event := c.event("SessionStart", rig.Fields{"source": "compact"})
		return contextOf(t, c.Run(event, filepath.Join(bin, "sessionstart"),
			"--config-dir", filepath.Join(config, "hookctl"), "--state-dir", filepath.Join(state, "hookctl")).Stdout)
	}
	_, command, _ := strings.Cut(brief(), ".md and `")
	command, _, _ = strings.Cut(command, `"…"`)
	result := c.Run("", "sh", "-c", command+"--project tabs")
	if result.ExitCode != 0 || strings.Contains(result.Stdout, "hooks are off") {
		t.Errorf("%s: %+v", command, result)
	}
	rig.Contains(t, brief(), "- tabs")
	rig.Must(t, os.Remove(filepath.Join(bin, "hookctl")))
	rig.Lacks(t, brief(), "remember")
}

func TestWhatTheFirstReleaseStoredStillOpens(t *testing.T) {
	for _, location := range []string{"", locationProject} {
		c := converse(enabled(t), "s1")
		stored := func(name string) string { return c.Read(filepath.Join("testdata", "first-release", name)) }
		other := converse(c.Sandbox, "s2")
		c.Write(c.ConfigFile(), stored("config.toml"))
		c.Write(filepath.Join(c.Home, ".local", "state", "hookctl", "ledger.tsv"), stored("ledger.tsv"))
		for name, text := range map[string]string{
			"s1.md": stored("s1.md"), "s2.md": stored("s1.md"), "s1.trace.jsonl": stored("s1.trace.jsonl"),
			".gitignore": "*\n", ".lock": "",
		} {
			c.Write(filepath.Join(c.inProject(), name), text)
		}
		rig.Contains(t, c.Hookctl("config")+c.Hookctl("stats", "--json"), `"estimated_tokens_saved": 411`)
		rig.Contains(t, c.Hookctl("memory", "list", "--json"), `"preferences": 2`, "Now fix the tax rounding")
		rig.Contains(t, c.pointer("hello"), c.inProject())

		folder := c.folder()
		if location != "" {
			c.Write(c.ConfigFile(), location)
			folder = c.inProject()
		}
		const notes = "- Use pnpm, never npm\n- Answer in German\n"
		rig.Contains(t, contextOf(t, c.brief()), notes, folder)
		rig.Contains(t, c.Hookctl("memory", "show", other.id), notes, "> Checkout totals")
		rig.Contains(t, c.Read(filepath.Join(folder, "s1.trace.jsonl")), stored("s1.trace.jsonl"), "SessionStart")
		if tree := listTree(t, c.Project); location == "" && len(tree) != 1 {
			t.Errorf("the project still holds %q", tree)
		}
	}
}

func TestAChangeOfLocationMovesOnlyOurFilesOfKnownConversations(t *testing.T) {
	c := converse(enabled(t), "s1")
	c.Hookctl("remember", "--session", "s1", "tabs")
	c.Write(c.ConfigFile(), locationProject)
	rig.Contains(t, c.brief(), "- tabs", c.inProject())
	rig.Lacks(t, strings.Join(listTree(t, c.Home), " "), "compact-memory")

	c.Hookctl("remember", "--session", "unknown", "spaces")
	c.Write(filepath.Join(c.inProject(), "mine.md"), "mine")
	c.Write(c.ConfigFile(), "")
	rig.Contains(t, c.brief(), "- tabs", c.folder())
	left := strings.Join(listTree(t, c.Project), " ")
	rig.Contains(t, left, "unknown.md", "mine.md", ".gitignore")
	rig.Lacks(t, left, "s1.")
}
