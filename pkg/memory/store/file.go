package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	json "github.com/goccy/go-json"

	"hookctl/internal/private"
)

// What follows a file's name.
const (
	extension     = ".md"
	dataExtension = ".data" // Not .json, which a project's formatter would check.
	copyInfix     = ".copy-"
	agentInfix    = ".agent-"
)

const dataFormat = 1

// File is the memory of one conversation or subagent.
type File struct {
	folder Folder
	name   string
}

// Name is what the files of a conversation are called, or those of a subagent of it.
// It refuses an id that is not a plain name.
func Name(sessionID, agentID string) (string, error) {
	if agentID == "" {
		return sessionID, checkID(sessionID)
	}
	return sessionID + agentInfix + agentID, errors.Join(checkID(sessionID), checkID(agentID))
}

func checkID(id string) error {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_@"
	if strings.Trim(id, allowed) != "" || len(id) > 100 || !filepath.IsLocal(id) {
		return fmt.Errorf("%.60q is not a valid id: expected letters, digits and hyphens", id)
	}
	return nil
}

// File is the memory with a name that Name or List gave.
func (d Folder) File(name string) File { return File{d, name} }

// Path is where the file is, or will be.
func (f File) Path() string { return f.folder.path(f.name + extension) }

func (f File) dataPath() string { return f.folder.path(f.name + dataExtension) }

// Exists reports a real file in a real folder.
func (f File) Exists() bool {
	info, err := os.Lstat(f.Path())
	return err == nil && info.Mode().IsRegular() && f.folder.isReal()
}

// Outline is the little that is known of a conversation without reading its file.
type Outline struct {
	// Opening and Request are the start of the user's first message and of the current request.
	Opening   string `json:"opening,omitempty"`
	Request   string `json:"request,omitempty"`
	OpenTasks int    `json:"open_tasks,omitempty"`
	// Instructions are those that the user gave to the latest /compact.
	Instructions string `json:"instructions,omitempty"`
	// TranscriptSize is how much of the transcript the file tells. It is 0 until the file is built from one.
	TranscriptSize int64 `json:"transcript_size,omitempty"`
}

// Contents is what a conversation's files hold.
type Contents struct {
	Outline
	// Body is the Markdown between the title and the preferences.
	Body string
	// Notes are the lines of the preferences, with their bullets if they have any.
	Notes []string
	// Taken are the ids of the calls whose notes were taken from the transcript.
	Taken []string
}

// data is the JSON beside a memory file.
type data struct {
	Format int `json:"hookctl_memory"`
	// Revision counts the changes to the notes. The Markdown names the revision that it shows.
	Revision int      `json:"revision"`
	Notes    []note   `json:"notes,omitempty"`
	Outline  Outline  `json:"outline"`
	Taken    []string `json:"taken,omitempty"`
	// Copy names the latest copy of a file that we did not understand.
	Copy string `json:"copy,omitempty"`
}

type note struct {
	Text string `json:"text"`
	// Since is the first revision that has the note.
	Since int `json:"since"`
}

func (d data) texts() (texts []string) {
	for _, n := range d.Notes {
		texts = append(texts, n.Text)
	}
	return texts
}

// setNotes starts a new revision if the notes have changed.
func (d *data) setNotes(texts []string) {
	if slices.Equal(texts, d.texts()) {
		return
	}
	since := map[string]int{}
	for _, n := range d.Notes {
		since[n.Text] = n.Since
	}
	d.Revision, d.Notes = d.Revision+1, nil
	for _, text := range texts {
		if _, known := since[text]; !known {
			since[text] = d.Revision
		}
		d.Notes = append(d.Notes, note{text, since[text]})
	}
}

// found is a conversation's files as they are on disk. A missing one has no text.
type found struct {
	text, dataText string
	data           data
	Contents
	// understood means that Contents holds all that someone may have put in the Markdown.
	understood bool
}

func (f File) loadData() (text string, d data, err error) {
	if text, err = readFile(f.dataPath()); errors.Is(err, fs.ErrNotExist) {
		return "", d, nil
	} else if err != nil {
		return "", d, err
	}
	if json.Unmarshal([]byte(strings.TrimPrefix(text, bom)), &d) != nil {
		d = data{} // The Markdown has the notes too, and the next write keeps a copy of this.
	}
	if d.Format > dataFormat {
		return text, d, fmt.Errorf("%s was written by a newer hookctl", f.dataPath())
	}
	return text, d, nil
}

func (f File) load() (old found, err error) {
	if !f.folder.isReal() {
		return old, nil
	}
	if old.dataText, old.data, err = f.loadData(); err != nil {
		return old, err
	}
	if old.text, err = readFile(f.Path()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return old, err
	}
	old.Contents, old.understood = readBack(old.text, old.data)
	old.Taken = old.data.Taken
	return old, nil
}

// Read returns what the files hold, with any edits by hand. Missing files hold nothing.
func (f File) Read() (Contents, error) {
	old, err := f.load()
	return old.Contents, err
}

// Outline reads the data alone.
func (f File) Outline() Outline {
	if !f.Exists() {
		return Outline{}
	}
	_, d, _ := f.loadData()
	return d.Outline
}

// Update changes the contents under the folder's lock, and returns the size of the Markdown.
func (f File) Update(change func(*Contents) error) (size int, err error) {
	unlock, err := f.folder.lock()
	if err != nil {
		return 0, err
	}
	defer unlock()
	old, err := f.load()
	if err != nil {
		return 0, err // Writing now could lose notes.
	}
	contents := old.Contents
	contents.Notes = slices.Clone(old.Notes)
	if err := change(&contents); err != nil {
		return 0, err
	}
	return f.write(old, contents)
}

func (f File) write(old found, contents Contents) (size int, err error) {
	if f.folder.inProject {
		if err := f.folder.hideFromGit(); err != nil {
			return 0, err
		}
	}
	next := old.data
	copyName, err := f.keepCopies(old)
	if err != nil {
		return 0, err
	}
	if next.Copy = cmp.Or(copyName, next.Copy); next.Copy != "" && !private.Exists(f.folder.path(next.Copy)) {
		next.Copy = ""
	}
	next.setNotes(contents.Notes)
	next.Format, next.Outline, next.Taken = dataFormat, contents.Outline, contents.Taken
	dataText, err := json.MarshalWithOption(next, json.DisableHTMLEscape())
	if err != nil {
		return 0, err
	}
	// Only the notes cannot be made again from the transcript, so only they are worth the wait for the disk.
	replace := private.ReplaceUnsynced
	if len(next.Notes) > 0 {
		replace = private.Replace
	}
	if string(dataText) != old.dataText {
		if err := replace(f.dataPath(), dataText); err != nil {
			return 0, err
		}
	}
	text := markdown(contents, next)
	if text == old.text {
		return len(text), os.Chtimes(f.Path(), time.Time{}, time.Now())
	}
	return len(text), private.ReplaceUnsynced(f.Path(), []byte(text))
}

// keepCopies saves what is about to be overwritten without having been understood, and names the Markdown's copy.
func (f File) keepCopies(old found) (name string, err error) {
	if old.dataText != "" && old.data.Format == 0 {
		if _, err := f.keepCopy(old.dataText); err != nil {
			return "", err
		}
	}
	if old.understood || strings.TrimSpace(old.text) == "" {
		return "", nil
	}
	return f.keepCopy(old.text)
}

// keepCopy names a copy after its text, so that no copy replaces another.
func (f File) keepCopy(text string) (name string, err error) {
	name = f.name + copyInfix + checksum(text) + ".txt"
	return name, private.Replace(f.folder.path(name), []byte(text))
}
