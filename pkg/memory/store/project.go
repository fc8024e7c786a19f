package store

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"path/filepath"
	"strings"

	"hookctl/internal/strs"

	json "github.com/goccy/go-json"

	"hookctl/internal/private"
)

// ProjectNotesLimit is the most characters that a repository's notes may have as
// a list, since every conversation there pays for them.
const ProjectNotesLimit = 2000

const projectNotesFormat = 1

// ProjectNotes is the file that holds the notes of one repository.
type ProjectNotes struct{ stateDir, Repository string }

// NotesOf names the notes of a repository, which are kept in our state folder.
func NotesOf(stateDir, repository string) ProjectNotes { return ProjectNotes{stateDir, repository} }

// NotesFolder holds the notes of all repositories.
func NotesFolder(stateDir string) string { return filepath.Join(stateDir, "notes") }

type projectData struct {
	Format     int      `json:"hookctl_notes"`
	Repository string   `json:"repository"`
	Notes      []string `json:"notes"`
}

// Path is where the file is, or will be.
func (p ProjectNotes) Path() string {
	sum := fnv.New64a()
	_, _ = sum.Write([]byte(p.Repository))
	return filepath.Join(NotesFolder(p.stateDir), fmt.Sprintf("%016x.json", sum.Sum64()))
}

// Read returns the notes, oldest first. A missing file has none.
func (p ProjectNotes) Read() ([]string, error) {
	text, err := readFile(p.Path())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var stored projectData
	if err := json.Unmarshal([]byte(strings.TrimPrefix(text, bom)), &stored); err != nil {
		return nil, fmt.Errorf("%s is not valid JSON in UTF-8, so mend or delete it: %w", p.Path(), err)
	}
	if stored.Format != projectNotesFormat {
		return nil, fmt.Errorf("%s is not a file of notes that this hookctl knows", p.Path())
	}
	return stored.Notes, nil
}

// Update changes the notes under a lock. It refuses to let them grow past the limit.
func (p ProjectNotes) Update(change func(notes []string) ([]string, error)) error {
	if err := private.Dir(NotesFolder(p.stateDir)); err != nil {
		return err
	}
	unlock, err := private.Lock(filepath.Join(NotesFolder(p.stateDir), lockName))
	if err != nil {
		return err
	}
	defer unlock()
	notes, err := p.Read()
	if err != nil {
		return err
	}
	before := listSize(notes)
	if notes, err = change(notes); err != nil {
		return err
	}
	if size := listSize(notes); size > max(before, ProjectNotesLimit) {
		return fmt.Errorf("the repository's notes would have %d characters, and the limit is %d: "+
			"shorten this one, or remove another with `hookctl forget`", size, ProjectNotesLimit)
	}
	stored := projectData{projectNotesFormat, p.Repository, notes}
	text, err := json.MarshalIndentWithOption(stored, "", "  ", json.DisableHTMLEscape())
	if err != nil {
		return err
	}
	return private.Replace(p.Path(), append(text, '\n'))
}

func listSize(notes []string) (size int) {
	for _, line := range notes {
		size += strs.Units("- " + line + "\n")
	}
	return size
}
