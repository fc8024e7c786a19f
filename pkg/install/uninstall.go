package install

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"hookctl/pkg/agent/setup"
	"hookctl/pkg/install/edit"
	"hookctl/pkg/install/rulefile"
)

// Extent is how much of an installation to remove.
type Extent int

// The extents. PluginOnly leaves the settings, and PrefixOnly undoes --failures.
const (
	Everything Extent = iota
	PluginOnly
	PrefixOnly
)

// Uninstall takes our entries, plugin and copies away from a target.
func (in Installer) Uninstall(target Target, extent Extent) (outcome Outcome, err error) {
	prefixOnly := extent == PrefixOnly
	if outcome.Target = target; target.HasSettings() && extent != PluginOnly {
		outcome, err = in.removeFromSettings(target, prefixOnly)
	}
	if err == nil && target.place.Copies != "" && extent == Everything {
		in.removeCopies(target.place.Copies)
	}
	// The plugin goes even if the settings cannot be edited, since it would work on without them.
	var pluginErr error
	if found := in.Inspect(target); found.Plugin.Installed() && (found.Plugin.Failures || !prefixOnly) {
		outcome.FailuresChanged = prefixOnly
		outcome.Plugin, pluginErr = in.changePlugin(target, func(old Plugin) *Receipt {
			if !prefixOnly {
				return nil
			}
			old.Failures = false
			return &old.Receipt
		})
	}
	if outcome.Changed() && target.HasSettings() && !in.Editor.DryRun {
		removeIfEmpty(filepath.Dir(target.Path))
	}
	return outcome, errors.Join(err, pluginErr)
}

func (in Installer) removeFromSettings(target Target, prefixOnly bool) (outcome Outcome, err error) {
	change, err := in.Editor.Edit(target.Path, func(old edit.Content) (edit.Content, error) {
		outcome = Outcome{}
		doc, err := target.parse(old)
		if err != nil && !target.IsDefaultAgent() && !strings.Contains(old.Text, "posttool") {
			return old, nil // We were never in it, so its faults are not ours to report.
		}
		if err != nil || !target.holdsOurs(doc) {
			return old, err
		}
		original, content, known := in.original(target)
		if outcome, err = target.unregister(doc, original, prefixOnly); err != nil {
			return old, err
		}
		// Of a file that was missing or blank, only an empty object is left.
		if (known || target.Setup.Settings.OwnFile) && doc.String() == original.String() {
			return content, nil
		}
		return edit.FileWith(doc.String()), nil
	})
	if err != nil {
		return Outcome{Target: target}, err
	}
	outcome.Target, outcome.Settings = target, change
	return outcome, nil
}

// original is the newest backup of the settings that holds nothing of ours. With none, it is a blank document.
func (in Installer) original(target Target) (doc *edit.Document, content edit.Content, known bool) {
	content, known = in.Editor.Original(target.Path, func(content edit.Content) bool {
		earlier, err := target.parse(content)
		return err == nil && !target.holdsOurs(earlier)
	})
	doc, _ = target.parse(content)
	return doc, content, known
}

func (t Target) holdsOurs(doc *edit.Document) bool {
	return t.isOurPrefix(t.prefixIn(doc)) || len(t.ourEntriesIn(doc)) > 0
}

func (t Target) unregister(doc, original *edit.Document, prefixOnly bool) (outcome Outcome, err error) {
	if outcome.PrefixUnset, err = t.unsetPrefix(doc, original); err != nil || prefixOnly {
		return outcome, err
	}
	removed, err := t.removeEntries(doc, original, Entry.isOurs)
	for _, entry := range removed {
		outcome.Removed = append(outcome.Removed, entry.Hook)
	}
	versionIsOurs := t.Setup.Settings.Version != 0 && !original.At(versionKey...).Exists()
	if err == nil && versionIsOurs && doc.At().Len() == 1 {
		err = removeKey(doc, original, versionKey)
	}
	return outcome, err
}

func removeKey(doc, original *edit.Document, key edit.Path) error {
	if err := doc.Remove(key); err != nil {
		return err
	}
	return doc.Tidy(key.Parent(), original)
}

// OtherProjects lists what is still installed in other projects, as far as the backups tell of them.
func (in Installer) OtherProjects() (installed []Target) {
	for _, path := range in.Editor.EditedFiles() {
		target, ok := in.targetAt(path)
		if ok && !slices.Contains(in.Targets, target) && in.Inspect(target).Installed() {
			installed = append(installed, target)
		}
	}
	return installed
}

// Rules lists the rule files that hold our rule: this project's, and others' as far as the backups tell of them.
func (in Installer) Rules() []rulefile.File {
	rules := rulefile.InstalledIn(in.Project)
	for _, path := range in.Editor.EditedFiles() {
		if rule, ok := rulefile.InstalledAt(path); ok && !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// targetAt finds the target whose settings are at a path, here or in another project.
func (in Installer) targetAt(path string) (Target, bool) {
	if i := slices.IndexFunc(in.Targets, func(t Target) bool { return t.Path == path }); i >= 0 {
		return in.Targets[i], true
	}
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		host := in.Host
		host.Project = dir
		for _, target := range targetsOf(host) {
			if target.Path == path && target.Scope != setup.User {
				return target, true
			}
		}
	}
	return Target{}, false
}
