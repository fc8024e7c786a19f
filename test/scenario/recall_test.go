package scenario

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"hookctl/internal/rig"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/memory/recall"
)

// saidIn stores a conversation that started in a folder, and went on in another.
func saidIn(s *rig.Sandbox, session, started, later, text string) (path string) {
	conversation := new(rig.Transcript).
		Add(rig.Turn("user", "hello").With("cwd", started)).
		Add(rig.Turn("user", text).With("cwd", later).With("timestamp", "2026-03-31T12:00:00Z"))
	path = filepath.Join(transcript.Folder(filepath.Join(s.Home, ".claude"), started), session+".jsonl")
	s.Write(path, conversation.String()+`{"type":"user","message":{"content":"plum, cut sho`)
	return path
}

func TestRecallSearchesTheRepositoryAndHonoursTheOptOut(t *testing.T) {
	s := rig.New(t)
	s.Env = append(s.Env, "TZ=UTC")
	worktree, other := filepath.Join(s.Root, "fix"), filepath.Join(s.Root, "other")
	secret := filepath.Join(s.Root, "secret")
	s.Write(filepath.Join(s.Project, ".git", "worktrees", "fix", "commondir"), "../..")
	s.Write(filepath.Join(worktree, ".git"), "gitdir: "+filepath.Join(s.Project, ".git", "worktrees", "fix"))
	path := saidIn(s, "s1", s.Project, s.Project, "plum here \x1b[2J")
	saidIn(s, "s2", worktree, worktree, "plum in a worktree")
	saidIn(s, "s3", other, other, "plum elsewhere")
	saidIn(s, "s4", secret, other, "plum after a secret start")
	saidIn(s, "s5", other, secret, "plum in a secret folder")
	s.Write(s.ConfigFile(), "memory.disabled_projects = ['"+secret+"']")

	here, everywhere := s.Hookctl("recall", "plum"), s.Hookctl("recall", "plum", "--all")
	rig.Contains(t, here, "2026-03-31 12:00 user  ~/.claude/projects/", "s1.jsonl:2\n  plum here", "in a worktree")
	rig.Lacks(t, here, "elsewhere", "\x1b")
	rig.Contains(t, everywhere, "elsewhere")
	rig.Lacks(t, everywhere, "secret")
	rig.Contains(t, s.Hookctl("recall", "--at", "~"+strings.TrimPrefix(path, s.Home)+":2"), "hello", "plum here")
	rig.Contains(t, s.Hookctl("recall", "quince"), "No conversation", "--all")

	var passages []recall.Passage
	rig.Must(t, json.Unmarshal([]byte(s.Hookctl("recall", "--json", "--limit", "1", "plum", "here")), &passages))
	if len(passages) != 1 || passages[0].Transcript != path || passages[0].Session != "s1" {
		t.Errorf("got %+v", passages)
	}

	for _, off := range []string{"memory.enabled = false", "[memroy]", "memory.disabled_projects = ['/']"} {
		s.Write(s.ConfigFile(), off)
		for _, args := range [][]string{{"recall", "plum"}, {"recall", "--at", path + ":2"}} {
			result := s.Run("", rig.Bin("hookctl"), args...)
			rig.Contains(t, result.Stderr, "the memory is off")
			rig.Lacks(t, result.Stdout, "plum")
		}
	}
}

func TestRecallRefusesAWrongCommandLine(t *testing.T) {
	s := rig.New(t)
	for _, args := range [][]string{{}, {" "}, {"--limit", "0", "a"}, {"--at", "x"}, {strings.Repeat("word ", 50)}} {
		if result := s.Run("", rig.Bin("hookctl"), append([]string{"recall"}, args...)...); result.ExitCode != 2 {
			t.Errorf("%q: got %+v", args, result)
		}
	}
}
