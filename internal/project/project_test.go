package project

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// layOut makes a home that is itself a repository, as with dotfiles, and real repositories in it.
func layOut(t *testing.T) (home string) {
	home = resolved(t.TempDir())
	for _, args := range [][]string{
		{"init", "."}, {"init", "shop"}, {"-C", "shop", "commit", "--allow-empty", "-m", "start"},
		{"-C", "shop", "worktree", "add", "../fix"}, {"init", "shop/vendored"},
		{"clone", "--bare", "shop", "bare.git"}, {"-C", "bare.git", "worktree", "add", "../of-bare"},
	} {
		git := exec.Command("git", append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...)
		git.Dir, git.Env = home, []string{"HOME=" + home}
		if output, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git %q: %v: %s", args, err, output)
		}
	}
	for _, dir := range []string{".claude", "shop/api/.claude", "fix/web", "plain/.claude", "plain/sub", "loose"} {
		if err := os.MkdirAll(filepath.Join(home, dir), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return home
}

func TestAFolderLeadsToItsProjectAndRepository(t *testing.T) {
	home := layOut(t)
	for _, c := range []struct{ dir, root, repository string }{
		{"shop", "shop", "shop"}, {"shop/api", "shop/api", "shop"}, {"fix/web", "fix", "shop"},
		{"shop/vendored", "shop/vendored", "shop/vendored"}, {"of-bare", "of-bare", "bare.git"},
		{"plain/sub", "plain", "plain"}, {"loose", "loose", "loose"},
	} {
		dir := filepath.Join(home, c.dir)
		if got := Root(dir, home); got != filepath.Join(home, c.root) {
			t.Errorf("the root of %s is %s", c.dir, got)
		}
		if got := Repository(dir, home); got != filepath.Join(home, c.repository) {
			t.Errorf("the repository of %s is %s", c.dir, got)
		}
	}
	for repository, linked := range map[string]string{"shop": "fix", "bare.git": "of-bare"} {
		want := []string{filepath.Join(home, repository), filepath.Join(home, linked)}
		if got := Worktrees(want[0]); !slices.Equal(got, want) {
			t.Errorf("the worktrees of %s are %q", repository, got)
		}
	}
}
