package transcript

import (
	"fmt"
	"math"
	"slices"

	"hookctl/internal/private"
)

// ReadFile reads the transcript at a path, after those that it was forked from.
func ReadFile(path string) (*Conversation, error) {
	r, err := readLive(nil, path)
	if err != nil {
		return nil, err
	}
	return r.withAncestors(path).finish(), nil
}

// withAncestors reads the conversation again behind each parent that is still there.
func (r *reader) withAncestors(path string) *reader {
	for len(r.Ancestors) < maxAncestors {
		parent, forked := r.fork.parent(path)
		if !forked {
			break
		}
		whole, err := readLive(append([]Ancestor{parent}, r.Ancestors...), path)
		if err != nil {
			break
		}
		r = whole
	}
	return r
}

// readLive follows a conversation to its end. A rewind shows only after the branch
// that it abandons, so the rare file with one is read again without that branch.
func readLive(ancestors []Ancestor, path string) (*reader, error) {
	tree, r := newTree(), newReader()
	err := eachRecordOf(ancestors, path, everyLine, func(line int, rec *record) bool {
		if !tree.has(rec) {
			tree.add(line, rec, r.read(line, rec))
		}
		return len(tree.nodes) <= maxRecords
	})
	if len(tree.nodes) > maxRecords {
		err = fmt.Errorf("the transcript is past the limit of %d records", maxRecords)
	}
	if err != nil {
		return nil, err
	}
	if live, rewound := tree.liveLines(); rewound {
		r = newReader()
		err = eachRecordOf(ancestors, path, live, func(line int, rec *record) bool { r.read(line, rec); return true })
	}
	r.Ancestors = ancestors
	return r, err
}

// eachRecordOf is eachRecord over the ancestors' lines and then the file's.
func eachRecordOf(ancestors []Ancestor, path string, wanted func(line int) bool, yield func(line int, rec *record) bool) error {
	before := 0
	for _, part := range append(slices.Clone(ancestors), Ancestor{Path: path, lines: math.MaxInt32}) {
		err := eachRecordIn(part.Path,
			func(line int) bool { return line <= part.lines && wanted(before+line) },
			func(line int, rec *record) bool { return yield(before+line, rec) })
		if err != nil {
			return err
		}
		before += part.lines
	}
	return nil
}

func eachRecordIn(path string, wanted func(line int) bool, yield func(line int, rec *record) bool) error {
	file, _, err := private.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return eachRecord(file, wanted, yield)
}
