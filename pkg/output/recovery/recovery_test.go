package recovery

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"hookctl/internal/private"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStore(t *testing.T) Store {
	store := ForConversation(filepath.Join(t.TempDir(), "session.jsonl"))
	must(t, store.prepare())
	return store
}

// put makes a file of that age. It has holes for content, so any size is cheap.
func put(t *testing.T, store Store, name string, size int64, age time.Duration) string {
	t.Helper()
	path := filepath.Join(store.Dir, name)
	must(t, os.WriteFile(path, nil, 0o600))
	must(t, os.Truncate(path, size))
	must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
	return path
}

func TestPruningTakesOnlyOurOldFiles(t *testing.T) {
	const day = 24 * time.Hour
	store := newStore(t)
	stays := map[string]bool{
		put(t, store, "b1client.txt", 600<<20, 90*day):      true,
		put(t, store, MovedPrefix+"1.txt", 600<<20, 90*day): true,
		put(t, store, "hk-1.txt", 1, 8*day):                 false,
		put(t, store, "hk-2.shown", 1, 8*day):               false,
		put(t, store, "hk-3.txt", 1, 6*day):                 true,
	}
	must(t, store.Save(store.Path("new"), "new"))
	for path, want := range stays {
		if private.Exists(path) != want {
			t.Errorf("%s: staying must be %v", filepath.Base(path), want)
		}
	}
}

func TestPruningTakesTheOldestPastTheSizeLimitOnceAnHour(t *testing.T) {
	store := newStore(t)
	older, newer := put(t, store, "hk-1.txt", 300<<20, 2*time.Hour), put(t, store, "hk-2.txt", 300<<20, time.Hour)
	put(t, store, pruneStamp, 0, 50*time.Minute)
	if must(t, store.Save(store.Path("a"), "a")); !private.Exists(older) {
		t.Error("pruned twice within an hour")
	}
	put(t, store, pruneStamp, 0, 70*time.Minute)
	if must(t, store.Save(store.Path("b"), "b")); private.Exists(older) || !private.Exists(newer) {
		t.Error("the older file must go, and it alone")
	}
}

func TestSavedOutputIsNeverOverwritten(t *testing.T) {
	store := newStore(t)
	path := store.Path("first")
	must(t, store.Save(path, "first"))
	for _, other := range []string{"other", "fir", "first and more", ""} {
		err := store.Save(path, other)
		if text, _ := os.ReadFile(path); err == nil || string(text) != "first" {
			t.Errorf("saving %q gave %v and left %q", other, err, text)
		}
	}
}

func TestSavingTheSameOutputAgainPutsOffItsPruning(t *testing.T) {
	store := newStore(t)
	const output = "\x00"
	path := put(t, store, nameOf(output), 1, 2*maxAge)
	must(t, store.Save(path, output))
	if store.prune(); !private.Exists(path) {
		t.Error("a footer has just named this file")
	}
}

func TestTheZeroStoreSavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, store := range []Store{ForConversation(""), ForConversation("relative.jsonl"), Temp("")} {
		if store.Save(store.Path("a"), "a") == nil || store.First("a") {
			t.Errorf("%+v saves in the working folder", store)
		}
	}
}

func TestNamesFullOutput(t *testing.T) {
	for text, want := range map[string]bool{
		"grep x ~/a/" + nameOf("a") + " | head": true, "cd chk-dir; cat hk-12.txt": true,
		MovedPrefix + "1.txt": false, "hk-.txt": false, "hk-1.shown": false, "hk-": false, "1.txt": false,
	} {
		if NamesFullOutput(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
