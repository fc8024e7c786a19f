package transcript

import (
	"fmt"
	"math"
	"slices"

	"hookctl/internal/private"
	"hookctl/pkg/conversation"
)

// ReadFile reads the transcript at a path, after those that it goes on from.
func ReadFile(path string) (*conversation.Digest, error) {
	r, err := readLive(nil, path)
	if err != nil {
		return nil, err
	}
	return r.withAncestors(path).finish(), nil
}

// withAncestors reads the conversation again behind each parent that is still there.
func (r *reader) withAncestors(path string) *reader {
	for len(r.Ancestors) < maxAncestors {
		parent, found := r.origin.parent(path)
		isParent := func(known conversation.Ancestor) bool { return known.Path == parent.Path }
		if !found || slices.ContainsFunc(r.Ancestors, isParent) {
			break
		}
		whole, err := readLive(slices.Concat([]conversation.Ancestor{parent}, r.Ancestors), path)
		if err != nil {
			break
		}
		r = whole
	}
	return r
}

// readLive follows a conversation to its end. A rewind shows only after the branch
// that it abandons, so the rare file with one is read again without that branch.
func readLive(ancestors []conversation.Ancestor, path string) (*reader, error) {
	tree, repeats, r := newTree(), newRepeats(), newReader()
	err := eachRecordOf(ancestors, path, everyLine, func(line int, rec *record) bool {
		switch {
		case tree.has(&rec.header):
		case repeats.has(rec):
			tree.addRepeat(rec)
		default:
			tree.add(line, &rec.header, r.read(line, rec))
		}
		return len(tree.index) <= maxRecords
	})
	if len(tree.index) > maxRecords {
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
func eachRecordOf(
	ancestors []conversation.Ancestor, path string, wanted func(line int) bool, yield func(line int, rec *record) bool,
) error {
	before := 0
	for _, part := range append(slices.Clone(ancestors), conversation.Ancestor{Path: path, Lines: math.MaxInt32}) {
		err := eachRecordIn(part.Path,
			func(line int) bool { return line <= part.Lines && wanted(before+line) },
			func(line int, rec *record) bool { return yield(before+line, rec) })
		if err != nil {
			return err
		}
		before += part.Lines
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
