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
	missing := slices.Clone(target.Setup.Hooks)
	var surplus []edit.Path
	for _, entry := range target.ourEntriesIn(doc) {
		i := slices.IndexFunc(missing, entry.Serves)
		if i < 0 {
			surplus = append(surplus, entry.path)
			changes.Removed = append(changes.Removed, entry.Hook)
			continue
		}
		before := doc.String()
		if err := target.repair(doc, entry.path, wanted(missing[i])); err != nil {
			return changes, err
		}
		if doc.String() != before {
			changes.Repaired = append(changes.Repaired, missing[i])
		}
		missing = slices.Delete(missing, i, i+1)
	}
	for _, h := range missing {
		if err := target.add(doc, h, wanted(h)); err != nil {
			return changes, err
		}
	}
	changes.Added = missing
	_, err = target.removeEntries(doc, edit.Blank(), func(e Entry) bool {
		return slices.ContainsFunc(surplus, func(path edit.Path) bool { return slices.Equal(path, e.path) })
	})
	return changes, err
}

// repair brings an entry's managed keys up to date. The rest of it, such as a timeout that the user changed, stays.
func (t Target) repair(doc *edit.Document, path edit.Path, entry any) error {
	model := edit.Blank()
	if err := model.Set(edit.Keys("entry"), entry); err != nil {
		return err
	}
	for _, key := range t.Setup.Settings.Managed {
		have, want := doc.At(path.To(key)...), model.At("entry", key)
		if want.Exists() && !have.Equal(want) {
			if err := doc.Set(path.To(key), want.JSON()); err != nil {
				return err
			}
		}
	}
	return nil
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
