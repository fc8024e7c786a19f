package store

import (
	"errors"
	"os"
	"slices"
	"strings"

	"hookctl/internal/private"
)

// MoveTo moves our files of the conversations that belong there to another folder, after an upgrade or a
// change of [memory] location. A file goes only once its contents are safe in the new place.
func (d Folder) MoveTo(target Folder, belongs func(sessionID string) bool) (err error) {
	names := d.names()
	moved := false
	for _, name := range names {
		name, isMarkdown := strings.CutSuffix(name, extension)
		sessionID, _, _ := strings.Cut(name, agentInfix)
		if isMarkdown && belongs(sessionID) && d.owns(name+extension) {
			err, moved = errors.Join(err, d.File(name).moveTo(target.File(name), names)), true
		}
	}
	if moved {
		d.removeIfEmpty()
	}
	return err
}

func (f File) moveTo(target File, names []string) error {
	old, err := f.load()
	if err != nil {
		return err
	}
	_, err = target.Update(func(contents *Contents) error {
		contents.Notes, contents.Taken = Merge(contents.Notes, old.Notes), Merge(contents.Taken, old.Taken)
		if contents.Body == "" {
			contents.Body, contents.Outline = old.Body, old.Outline
		}
		if _, err := target.keepCopies(old); err != nil {
			return err
		}
		return f.copyCompanions(target, names)
	})
	if err != nil {
		return err
	}
	return f.removeAll(names)
}

// copyCompanions copies the trace and the kept copies. The two folders may be on different disks.
func (f File) copyCompanions(target File, names []string) error {
	for _, name := range f.among(names) {
		isCompanion := strings.Contains(name, traceExtension) || strings.Contains(name, copyInfix)
		if !isCompanion || private.Exists(target.folder.path(name)) {
			continue
		}
		text, err := readFile(f.folder.path(name))
		if err == nil {
			err = private.Replace(target.folder.path(name), []byte(text))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// removeIfEmpty removes a folder that holds only its own housekeeping, and a .claude that held only the folder.
func (d Folder) removeIfEmpty() {
	names := d.names()
	if slices.ContainsFunc(names, func(name string) bool { return !d.isHousekeeping(name) }) {
		return
	}
	for _, name := range names {
		_ = os.Remove(d.path(name))
	}
	if os.Remove(d.Path()) == nil && d.inProject {
		_ = os.Remove(d.parent)
	}
}

func (d Folder) isHousekeeping(name string) bool {
	if name == ignoreName {
		rules, _ := readFile(d.path(name))
		return rules == ignoreAll
	}
	return name == lockName || name == prunedName
}
