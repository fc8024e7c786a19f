package install

import (
	"path/filepath"
	"strings"
	"syscall"

	"hookctl/pkg/install/edit"
)

// Uninstall takes our entries out of a settings file, or only our shell prefix.
func (in Installer) Uninstall(target Target, prefixOnly bool) (outcome Outcome, err error) {
	change, err := in.Editor.Edit(target.Path, func(old edit.Content) (edit.Content, error) {
		outcome = Outcome{}
		doc, err := target.parse(old)
		if err != nil && !target.IsDefaultAgent() && !strings.Contains(old.Text, "posttool") {
			return old, nil // We were never in it, so its faults are not ours to report.
		}
		if err != nil || !target.holdsOurs(doc) {
			return old, err
		}
		origin, known := in.Editor.Origin(target.Path, func(content edit.Content) bool {
			earlier, err := target.parse(content)
			return err == nil && !target.holdsOurs(earlier)
		})
		originDoc, _ := target.parse(origin)
		if outcome, err = target.unregister(doc, originDoc, prefixOnly); err != nil {
			return old, err
		}
		// Of a file that was missing or blank, only an empty object is left.
		if (known || target.Setup.Settings.OwnFile) && doc.String() == originDoc.String() {
			return origin, nil
		}
		return edit.FileWith(doc.String()), nil
	})
	outcome.Change = change
	if err == nil && target.place.Copies != "" && !prefixOnly {
		in.removeCopies(target.place.Copies)
	}
	if err == nil && change.Deletes() && !in.Editor.DryRun {
		_ = syscall.Rmdir(filepath.Dir(target.Path)) // only if it is empty, and no link
	}
	return outcome, err
}

func (t Target) holdsOurs(doc *edit.Document) bool {
	return t.isOurPrefix(t.prefixIn(doc)) || len(t.ourEntriesIn(doc)) > 0
}

func (t Target) unregister(doc, origin *edit.Document, prefixOnly bool) (outcome Outcome, err error) {
	if outcome.PrefixChanged = t.isOurPrefix(t.prefixIn(doc)); outcome.PrefixChanged {
		if err := removeKey(doc, origin, t.prefixKey()); err != nil {
			return outcome, err
		}
	}
	if prefixOnly {
		return outcome, nil
	}
	removed, err := t.removeEntries(doc, origin, Entry.isOurs)
	for _, entry := range removed {
		outcome.Removed = append(outcome.Removed, entry.Hook)
	}
	versionIsOurs := t.Setup.Settings.Version != 0 && !origin.At(versionKey...).Exists()
	if err == nil && versionIsOurs && doc.At().Len() == 1 {
		err = removeKey(doc, origin, versionKey)
	}
	return outcome, err
}

func removeKey(doc, origin *edit.Document, key edit.Path) error {
	if err := doc.Remove(key); err != nil {
		return err
	}
	return doc.Tidy(key.Parent(), origin)
}

// OtherProjects lists the settings files of other projects that still hold our entries.
func (in Installer) OtherProjects() (paths []string) {
	backups, _ := in.Editor.Backups()
	seen := map[string]bool{}
	for _, target := range in.Targets {
		seen[target.Path] = true
	}
	for _, backup := range backups {
		target := in.Targets[0]
		target.Path = backup.Of
		if !seen[backup.Of] && strings.HasSuffix(backup.Of, ".json") && in.Inspect(target).Installed() {
			paths = append(paths, backup.Of)
		}
		seen[backup.Of] = true
	}
	return paths
}
