package install

import (
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"hookctl/pkg/install/edit"
)

// Uninstall takes our entries out of a settings file, or only our shell prefix.
func (s Site) Uninstall(target Target, prefixOnly bool) (outcome Outcome, err error) {
	change, err := s.Editor.Edit(target.Path, func(old edit.Content) (edit.Content, error) {
		outcome = Outcome{}
		doc, err := target.parse(old)
		if err != nil && target.Agent != Claude && !strings.Contains(old.Text, "posttool") {
			return old, nil // We were never in it, so its faults are not ours to report.
		}
		if err != nil || !holdsOurs(doc) {
			return old, err
		}
		origin, known := s.Editor.Origin(target.Path, func(content edit.Content) bool {
			earlier, err := target.parse(content)
			return err == nil && !holdsOurs(earlier)
		})
		originDoc, _ := target.parse(origin)
		if outcome, err = target.unregister(doc, originDoc, prefixOnly); err != nil {
			return old, err
		}
		// Of a file that was missing or blank, only an empty object is left.
		if (known || target.Agent == Copilot) && doc.String() == originDoc.String() {
			return origin, nil
		}
		return edit.Holding(doc.String()), nil
	})
	outcome.Change = change
	if err == nil && target.Scope == Local && !prefixOnly {
		s.removeCopies()
	}
	if err == nil && change.Changed() && !change.After.Exists && !s.Editor.DryRun {
		_ = syscall.Rmdir(filepath.Dir(target.Path)) // only if it is empty, and no link
	}
	return outcome, err
}

func holdsOurs(doc *edit.Document) bool {
	return isOurPrefix(doc.At(prefixKey...).Text()) || slices.ContainsFunc(entriesOf(doc), Entry.isOurs)
}

func (t Target) unregister(doc, origin *edit.Document, prefixOnly bool) (outcome Outcome, err error) {
	if outcome.PrefixChanged = isOurPrefix(doc.At(prefixKey...).Text()); outcome.PrefixChanged {
		if err := removeKey(doc, origin, prefixKey); err != nil {
			return outcome, err
		}
	}
	if prefixOnly {
		return outcome, nil
	}
	removed, err := removeEntries(doc, origin, Entry.isOurs)
	for _, entry := range removed {
		outcome.Removed = append(outcome.Removed, entry.Spec)
	}
	if err == nil && t.Agent == Copilot && doc.At().Len() == 1 && !origin.At(copilotVersion...).Exists() {
		err = removeKey(doc, origin, copilotVersion)
	}
	return outcome, err
}

func removeKey(doc, origin *edit.Document, key edit.Path) error {
	if err := doc.Remove(key); err != nil {
		return err
	}
	return doc.Tidy(key.Parent(), origin)
}

// Elsewhere lists the settings files of other projects that still hold our entries.
func (s Site) Elsewhere() (paths []string) {
	backups, _ := s.Editor.Backups()
	seen := map[string]bool{}
	for _, target := range s.Targets() {
		seen[target.Path] = true
	}
	for _, backup := range backups {
		if !seen[backup.Of] && strings.HasSuffix(backup.Of, ".json") && s.Inspect(Target{Path: backup.Of}).Installed() {
			paths = append(paths, backup.Of)
		}
		seen[backup.Of] = true
	}
	return paths
}
