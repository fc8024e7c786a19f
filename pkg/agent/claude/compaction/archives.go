package compaction

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hookctl/internal/private"
	"hookctl/pkg/compact"
	"hookctl/pkg/output/recovery"
)

func (e *event) store() recovery.Store { return recovery.ForConversation(e.TranscriptPath) }

// save puts the files where the model may read them, beside those that earlier markers name.
func (e *event) save(files []compact.File) error {
	store := e.store()
	for _, file := range files {
		if err := store.Save(filepath.Join(store.Dir, file.Name), file.Content); err != nil {
			return err
		}
	}
	return errors.Join(e.keepArchives(e.Rows[0].Text), store.MarkKept(e.AgentID))
}

// keepArchives makes moved text last as long as its conversation. The client deletes
// files by their own age, so each is given today's date. A fork, whose start names
// the folder of the conversation that it came from, gets links to that one's files.
func (e *event) keepArchives(start string) error {
	own := e.store().Dir
	if own == "" {
		return nil
	}
	var problems []error
	if parent := e.folderNamedIn(start); parent != "" && parent != own {
		for _, name := range movedFiles(parent) {
			err := errors.Join(private.Dir(own), os.Link(filepath.Join(parent, name), filepath.Join(own, name)))
			if !errors.Is(err, fs.ErrExist) {
				problems = append(problems, err)
			}
		}
	}
	now := time.Now()
	for _, name := range movedFiles(own) {
		problems = append(problems, os.Chtimes(filepath.Join(own, name), now, now))
	}
	return errors.Join(problems...)
}

// folderNamedIn is the folder that a preface names. Any text can imitate one, so
// only the conversation's id is taken from it, and looked for in the same project.
func (e *event) folderNamedIn(text string) string {
	_, preface, _ := strings.Cut(text, compact.PrefaceStart)
	folder, _, found := strings.Cut(preface, "/"+filepath.Base(e.store().Dir)+"/"+recovery.MovedPrefix)
	session := folder[strings.LastIndexByte(folder, '/')+1:]
	if !found || !filepath.IsLocal(session) {
		return ""
	}
	return recovery.ForConversation(filepath.Join(filepath.Dir(e.TranscriptPath), session+".jsonl")).Dir
}

func movedFiles(folder string) (names []string) {
	entries, _ := os.ReadDir(folder) // A folder that is not there has none.
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), recovery.MovedPrefix) && entry.Type().IsRegular() {
			names = append(names, entry.Name())
		}
	}
	return names
}

// transcriptStart is enough of a transcript to hold a fork's first message.
func transcriptStart(path string) string {
	file, _, err := private.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	var start strings.Builder
	_, _ = io.CopyN(&start, file, 64<<10)
	return start.String()
}
