package edit

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"hookctl/internal/private"
)

func put(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Error(err)
	}
}

// Each swap here starts as if the agent had written "theirs" just after our last look.
func TestASwapDisplacesOnlyWhatWasBackedUp(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot exchange files")
	}
	for name, change := range map[string]Change{
		"replacing": {Before: FileWith("old"), After: FileWith("ours")},
		"creating":  {After: FileWith("ours")},
		"deleting":  {Before: FileWith("old")},
	} {
		path := filepath.Join(t.TempDir(), "settings.json")
		put(t, path, "theirs")
		put(t, private.DraftOf(path), change.After.Text)
		err := swap(path, private.DraftOf(path), change)
		if !errors.Is(err, errRaced) || !holds(path, FileWith("theirs")) {
			t.Errorf("%s: their write is lost, and the error is %v", name, err)
		}
	}
}

func TestAnEditStartsAgainFromWhatTheAgentWrote(t *testing.T) {
	editor, path := Editor{StateDir: t.TempDir()}, filepath.Join(t.TempDir(), "settings.json")
	put(t, path, "old")
	calls := 0
	change, err := editor.Edit(path, func(old Content) (Content, error) {
		if calls++; calls == 2 { // The first call is a trial, before the lock.
			put(t, path, "old, deny rule")
		}
		return FileWith(old.Text + ", ours"), nil
	})
	backedUp := holds(change.Backup, FileWith("old, deny rule"))
	if err != nil || !holds(path, FileWith("old, deny rule, ours")) || !backedUp {
		t.Errorf("%+v, %v", change, err)
	}
}

func TestAnEditGivesWayToAWriterThatNeverStops(t *testing.T) {
	editor, path := Editor{StateDir: t.TempDir()}, filepath.Join(t.TempDir(), "settings.json")
	put(t, path, "theirs")
	_, err := editor.Edit(path, func(old Content) (Content, error) {
		put(t, path, old.Text+"!")
		return FileWith("ours"), nil
	})
	now, _ := Read(path)
	beside, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*"))
	if !errors.Is(err, errRaced) || !strings.HasPrefix(now.Text, "theirs!") || !slices.Equal(beside, []string{path}) {
		t.Errorf("error %v, content %q, files %q", err, now.Text, beside)
	}
}
