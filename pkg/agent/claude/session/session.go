package session

import (
	"errors"
	"os"
	"slices"

	"hookctl/internal/pages"
	"hookctl/internal/private"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/memory"
	"hookctl/pkg/memory/render"
	"hookctl/pkg/memory/store"
)

// Session is one conversation, or one subagent of it.
type Session struct {
	Project
	ID string
	// Transcript is its own, which may not exist.
	Transcript string
	File       store.File
	name       string
}

// Session names a conversation of the project, or with an agent id a subagent of it.
func (p Project) Session(id, agentID string) (*Session, error) {
	return p.SessionAt(transcript.PathIn(p.Transcripts, id), id, agentID)
}

// SessionAt is Session where an event gives the path of the main transcript.
func (p Project) SessionAt(path, id, agentID string) (*Session, error) {
	name, err := store.Name(id, agentID)
	if err != nil {
		return nil, err
	}
	if agentID != "" {
		path = transcript.OfSubagent(path, agentID)
	}
	return &Session{p, id, path, p.Folder().File(name), name}, nil
}

// IsSubagent reports that the session is not the main conversation.
func (s *Session) IsSubagent() bool { return s.name != s.ID }

// Build reads the memory of the transcript at a path. It is nil if there
// is nothing to remember, as in another agent's transcript.
func Build(path string) (*memory.Memory, error) {
	const memoryLimit = 80 << 20
	pages.CollectSeldom(memoryLimit)
	digest, err := transcript.ReadFile(path)
	if err != nil || digest.Empty() {
		return nil, err
	}
	return memory.New(digest, path), nil
}

// Saved is what Save made.
type Saved struct {
	// Memory is nil if the transcript gave none. Its notes are set even if the file could not be written.
	*memory.Memory
	// Size is that of the file, and 0 if it was not written.
	Size int
}

// Save builds the memory and writes its file. The change, if there is one, sees the stored contents first.
func (s *Session) Save(change func(*store.Contents) error) (Saved, error) {
	size := s.transcriptSize()
	m, err := Build(s.Transcript)
	if m == nil {
		return Saved{}, err
	}
	return s.write(m, size, change)
}

// Annotate changes the notes. It works without a transcript too, as at a conversation's first command.
func (s *Session) Annotate(change func(notes []string) ([]string, error)) error {
	size := s.transcriptSize()
	m, _ := Build(s.Transcript)
	_, err := s.write(m, size, func(contents *store.Contents) (err error) {
		contents.Notes, err = change(contents.Notes)
		return err
	})
	return err
}

func (s *Session) transcriptSize() int64 {
	if info, err := os.Stat(s.Transcript); err == nil {
		return info.Size()
	}
	return 0
}

// write leaves the body of the file as it is if there is no memory.
func (s *Session) write(m *memory.Memory, transcriptSize int64, change func(*store.Contents) error) (Saved, error) {
	notMoved := s.gather()
	size, err := s.File.Update(func(contents *store.Contents) error {
		if contents.TranscriptSize == 0 {
			contents.Notes = store.Merge(s.inheritedNotes(m), contents.Notes)
		}
		s.takePending(m, contents)
		if change != nil {
			if err := change(contents); err != nil {
				return err
			}
		}
		if m != nil {
			m.Notes, m.Instructions = contents.Notes, contents.Instructions
			contents.Body, contents.Outline = render.Document(m), render.Outline(m)
			contents.TranscriptSize = transcriptSize
		}
		return nil
	})
	if err != nil {
		if m != nil {
			stored, _ := s.File.Read()
			s.takePending(m, &stored)
			m.Notes = store.Merge(s.StoredNotes(), stored.Notes)
		}
		return Saved{Memory: m}, errors.Join(err, notMoved)
	}
	return Saved{m, size}, nil // What could not be moved is tried again at the next write.
}

// gather moves the project's memory files to the chosen place. It leaves those of
// conversations that it knows nothing of, which may be another installation's.
func (s *Session) gather() error {
	chosen, other := s.folders()
	return other.MoveTo(chosen, func(id string) bool {
		return id == s.ID || private.Exists(transcript.PathIn(s.Transcripts, id))
	})
}

// StoredNotes reads the conversation's notes from both places, and writes nothing.
func (s *Session) StoredNotes() (notes []string) {
	chosen, other := s.folders()
	return notesIn(chosen.File(s.name), other.File(s.name))
}

// inheritedNotes are for a file that is built for the first time. They come from the conversation that this one
// goes on from, from its own file where it ran before it moved, and from claude-smart-compact.
func (s *Session) inheritedNotes(m *memory.Memory) []string {
	relatives := []store.File{store.In(s.Dir).File(s.name)}
	for _, transcripts := range transcript.AllFolders(s.Paths.Claude.Dir) {
		relatives = append(relatives, store.Beside(transcripts).File(s.name))
	}
	if m != nil {
		relatives = append(relatives, store.In(m.Folder).File(s.name))
		// A fork that was made before any compaction names its parent only in these.
		for _, receipt := range s.receipts(m) {
			relatives = append(relatives, s.Folder().File(receipt.Session))
		}
		// A parent that was never built has not taken in its own parent's notes, so the search goes on past it.
		for _, ancestor := range slices.Backward(m.Ancestors) {
			parent := s.Folder().File(transcript.SessionOf(ancestor.Path))
			if relatives = append(relatives, parent); parent.Exists() {
				break
			}
		}
	}
	return store.Merge(notesIn(relatives...), store.In(s.Dir).File(s.name).SmartCompactNotes())
}

// notesIn passes over a file that cannot be read. It is only read, so nothing is lost.
func notesIn(files ...store.File) (notes []string) {
	for _, file := range files {
		contents, _ := file.Read()
		notes = store.Merge(notes, contents.Notes)
	}
	return notes
}
