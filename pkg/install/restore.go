package install

import (
	"hookctl/pkg/agent"
	"hookctl/pkg/install/edit"
)

// Restore puts a backup in the place of its file. It leaves out an older installation's shell prefix, whose script
// may be gone by now, and reports whether there was one.
func (in Installer) Restore(backup edit.Backup) (change edit.Change, prefixUnset bool, err error) {
	content, err := backup.Content()
	if err != nil {
		return change, false, err
	}
	// The file may be another project's, or that of a client folder that is not in use now.
	description := agent.Default().Setup(in.Host)
	target := Target{Path: backup.Of, Setup: &description}
	if doc, notJSON := target.parse(content); notJSON == nil {
		if prefixUnset, err = target.unsetPrefix(doc, edit.Blank()); err != nil {
			return change, false, err
		}
		if prefixUnset {
			content.Text = doc.String()
		}
	}
	change, err = in.Editor.Edit(backup.Of, func(edit.Content) (edit.Content, error) { return content, nil })
	return change, prefixUnset, err
}
