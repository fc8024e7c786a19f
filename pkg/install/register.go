package install

import (
	"slices"

	"hookctl/pkg/agent/setup"
	"hookctl/pkg/hook"
	"hookctl/pkg/install/edit"
)

// EntryChanges lists what was done to the entries of a settings file.
type EntryChanges struct {
	Added, Repaired, Removed []setup.Hook
}

var versionKey = edit.Keys("version")

// group holds the entries that share a matcher, in the dialects that have groups.
type group struct {
	Matcher string `json:"matcher,omitempty"`
	Hooks   []any  `json:"hooks"`
}

// register leaves the document with exactly one entry for each of the agent's hooks, which starts its program from
// binDir.
func (in Installer) register(doc *edit.Document, target Target, binDir string) (changes EntryChanges, err error) {
	wanted := func(h setup.Hook) any {
		return target.Setup.Settings.Entry(h, setup.Launch{
			Scope: target.Scope, Path: Executable(binDir, h.Program), Options: hook.Options{Paths: in.Paths},
		})
	}
	entries := target.ourEntriesIn(doc)
	serving := target.pair(entries)
	kept := map[int]bool{}
	for i, h := range target.Setup.Hooks {
		j, found := serving[i]
		if !found {
			changes.Added = append(changes.Added, h)
			if err := target.add(doc, h, wanted(h)); err != nil {
				return changes, err
			}
			continue
		}
		before := doc.String()
		if kept[j], err = target.update(doc, entries[j], h, wanted(h)); err != nil {
			return changes, err
		}
		if doc.String() != before {
			changes.Repaired = append(changes.Repaired, h)
		}
	}
	var obsolete []edit.Path
	for j, entry := range entries {
		stays, paired := kept[j]
		if !paired {
			changes.Removed = append(changes.Removed, entry.Hook)
		}
		if !stays {
			obsolete = append(obsolete, entry.path)
		}
	}
	_, err = target.removeEntries(doc, edit.Blank(), func(e Entry) bool {
		return slices.ContainsFunc(obsolete, func(path edit.Path) bool { return slices.Equal(path, e.path) })
	})
	return changes, err
}

// pair finds for each hook the entry that is to serve it, and maps the one's index to the other's. An entry with
// the right matcher comes first, and then one whose matcher is an older form of it.
func (t Target) pair(entries []Entry) map[int]int {
	serving, taken := map[int]int{}, map[int]bool{}
	for j, entry := range entries {
		taken[j] = entry.inGroup() != t.Setup.Settings.Grouped // The client does not read an entry at the wrong depth.
	}
	for _, fits := range []func(Entry, setup.Hook) bool{Entry.Serves, Entry.ServesPartOf} {
		for i, h := range t.Setup.Hooks {
			for j, entry := range entries {
				if _, served := serving[i]; !served && !taken[j] && fits(entry, h) {
					serving[i], taken[j] = j, true
				}
			}
		}
	}
	return serving
}

// update makes an entry serve a hook. If the entry shares a group whose matcher no longer fits, it gets a copy in a
// group of its own, and update reports that the old one must not stay.
func (t Target) update(doc *edit.Document, entry Entry, h setup.Hook, wanted any) (stays bool, err error) {
	if err := t.repair(doc, entry.path, wanted); err != nil || entry.Matcher == h.Matcher || !entry.inGroup() {
		return true, err
	}
	if doc.At(entry.path.Parent()...).Len() > 1 {
		return false, t.add(doc, h, doc.At(entry.path...).JSON())
	}
	matcher := entry.groupPath().To("matcher")
	if h.Matcher == "" {
		return true, unset(doc, matcher)
	}
	return true, doc.Set(matcher, h.Matcher)
}

// repair brings an entry's managed keys up to date. The rest of it, such as a timeout that the user changed, stays.
func (t Target) repair(doc *edit.Document, path edit.Path, entry any) error {
	model := edit.Blank()
	if err := model.Set(edit.Keys("entry"), entry); err != nil {
		return err
	}
	for _, key := range t.Setup.Settings.Managed {
		var err error
		switch have, want := doc.At(path.To(key)...), model.At("entry", key); {
		case !want.Exists():
			err = unset(doc, path.To(key))
		case !have.Equal(want):
			err = doc.Set(path.To(key), want.JSON())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unset removes a key however often it occurs, since an earlier occurrence would count once the last is gone.
func unset(doc *edit.Document, key edit.Path) (err error) {
	for err == nil && doc.At(key...).Exists() {
		err = doc.Remove(key)
	}
	return err
}

func (t Target) add(doc *edit.Document, h setup.Hook, entry any) error {
	dialect := t.Setup.Settings
	if dialect.Version != 0 && !doc.At(versionKey...).Exists() {
		if err := doc.Set(versionKey, dialect.Version); err != nil {
			return err
		}
	}
	if dialect.Grouped {
		entry = group{h.Matcher, []any{entry}}
	}
	return doc.Append(edit.Keys("hooks", h.Event), entry)
}
