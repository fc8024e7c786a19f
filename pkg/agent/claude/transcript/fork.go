package transcript

import (
	"path/filepath"
	"strings"
)

const maxAncestors = 4

// Ancestor is the part of an earlier transcript that a fork goes on from.
type Ancestor struct {
	Path  string
	lines int
}

// Session is the id of its conversation.
func (a Ancestor) Session() string { return SessionOf(a.Path) }

// Place turns a line of the conversation into one of a file. The ancestor is nil for its own.
func (c *Conversation) Place(line int) (*Ancestor, int) {
	for i, ancestor := range c.Ancestors {
		if line <= ancestor.lines {
			return &c.Ancestors[i], line
		}
		line -= ancestor.lines
	}
	return nil, line
}

// fork is a transcript that opens with a compaction. The client copies only
// what follows its parent's last one, whose summary names the parent's file.
type fork struct {
	boundary, parentName string
	summarised           bool
}

func (f *fork) learnParent(summary string) {
	const pointer = "read the full transcript at: "
	if at := strings.LastIndex(summary, pointer); at >= 0 && f.boundary != "" && !f.summarised {
		path, _, _ := strings.Cut(summary[at+len(pointer):], "\n")
		f.parentName = strings.Clone(filepath.Base(strings.TrimSpace(path)))
	}
	f.summarised = true
}

// parent must lie beside the fork and hold the same compaction, since a model wrote the summary.
func (f *fork) parent(forkPath string) (parent Ancestor, found bool) {
	if !strings.HasSuffix(f.parentName, extension) || f.parentName == filepath.Base(forkPath) {
		return parent, false
	}
	parent.Path = filepath.Join(filepath.Dir(forkPath), f.parentName)
	err := eachRecordIn(parent.Path, everyLine, func(line int, rec *record) bool {
		parent.lines, found = line-1, rec.UUID == f.boundary
		return !found
	})
	return parent, found && err == nil
}
