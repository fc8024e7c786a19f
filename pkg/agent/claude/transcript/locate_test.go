package transcript

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

// startIn writes a transcript of a conversation that started in dir.
func startIn(t *testing.T, folder, dir, id string) string {
	rig.Must(t, os.MkdirAll(folder, 0o700))
	text := `{"type":"mode"}` + "\n" + newTalk().Add(rig.Turn("user", "Go.").With("cwd", dir)).String()
	rig.Must(t, os.WriteFile(PathIn(folder, id), []byte(text), 0o600))
	return PathIn(folder, id)
}

func TestATranscriptIsFoundOrExpected(t *testing.T) {
	claude := t.TempDir()
	folder := filepath.Join(claude, "projects", "-work-sh-p---")
	path := startIn(t, folder, "/work/shöp 🙂", "s1")
	for _, c := range []struct{ got, want string }{
		{Find(claude, "s1"), path}, {Find(claude, "s2"), ""}, {Find(claude, "../-work-sh-p---/s1"), ""},
		{Expect(claude, "s2", "/work/shöp 🙂/api"), PathIn(folder, "s2")}, {Expect(claude, "s2", "/work"), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
	deep := "/" + strings.Repeat("d", 300)
	hashed := filepath.Join(claude, "projects", folderName(deep)[:longestFolderName]+"-x1")
	if startIn(t, hashed, deep, "s3"); Folder(claude, deep) != hashed {
		t.Errorf("the folder of a long path is %s", Folder(claude, deep))
	}
}

func TestARepositorysFoldersAreThoseOfItsSubfoldersAndNotOfItsNamesakes(t *testing.T) {
	claude := t.TempDir()
	home, err := filepath.EvalSymlinks(t.TempDir())
	rig.Must(t, err)
	shop := filepath.Join(home, "shop")
	rig.Must(t, os.MkdirAll(filepath.Join(shop, ".git"), 0o700))
	want := []string{Folder(claude, shop), Folder(claude, filepath.Join(shop, "api"))}
	rig.Must(t, os.MkdirAll(want[0], 0o700))
	for _, dir := range []string{filepath.Join(shop, "api"), shop + "-web", home} {
		startIn(t, Folder(claude, dir), dir, "s1")
	}
	if got := RepositoryFolders(claude, shop, home); !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}
