package transcript

import (
	"path/filepath"
	"strings"
	"time"

	"hookctl/pkg/conversation"
)

const maxAncestors = 4

// lineage is what the start of a transcript tells of the conversation that it goes on from. There are two cases.
// A fork opens with its parent's last compaction, whose first message names the parent. A plan that was
// approved with "clear context" opens a new transcript, and names the old one.
type lineage struct {
	parentName string
	// boundary is the id of the compaction with which a fork opens.
	boundary string
	// opened is set by the first message after it.
	opened bool
	// handedOver is when the plan was. The old conversation may have been resumed later.
	handedOver time.Time
}

// readOpening takes the client's summary, which names the parent's transcript, or
// the notice of our own compaction, which names a file in the parent's folder.
func (l *lineage) readOpening(text string) {
	if l.boundary == "" || l.opened {
		return
	}
	l.opened, l.parentName = true, namedTranscript(text)
	if before, _, found := strings.Cut(text, "tool-results"); found && strings.HasPrefix(text, ourNotice) {
		l.parentName = baseName(strings.TrimRight(before, `/\`)) + extension
	}
}

// baseName takes the separators of any system, since transcripts are copied between them.
func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

func (l *lineage) readHandover(text string, at time.Time) {
	if l.boundary == "" {
		l.parentName, l.handedOver = namedTranscript(text), at
	}
}

// namedTranscript is the file name, with no folder, that the client's words for "see the transcript" give.
func namedTranscript(text string) string {
	const pointer = "read the full transcript at: "
	at := strings.LastIndex(text, pointer)
	if at < 0 {
		return ""
	}
	path, _, _ := strings.Cut(text[at+len(pointer):], "\n")
	return strings.Clone(strings.TrimSpace(baseName(path)))
}

// parent must lie beside the transcript. That of a fork must also hold the same
// compaction, since a model wrote the summary that names it.
func (l *lineage) parent(path string) (parent conversation.Ancestor, found bool) {
	if !strings.HasSuffix(l.parentName, extension) || l.parentName == filepath.Base(path) {
		return parent, false
	}
	parent.Path = filepath.Join(filepath.Dir(path), l.parentName)
	err := eachRecordIn(parent.Path, everyLine, func(line int, rec *record) bool {
		if found = l.endsParent(rec); !found {
			parent.Lines = line
		}
		return !found
	})
	return parent, err == nil && (found || l.boundary == "")
}

// endsParent reports the first record of the parent that is not part of this conversation's past.
func (l *lineage) endsParent(rec *record) bool {
	if l.boundary != "" {
		return rec.UUID == l.boundary
	}
	return rec.Type == "user" && !l.handedOver.IsZero() && rec.writtenAt().After(l.handedOver)
}
