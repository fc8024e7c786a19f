package install

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	json "github.com/goccy/go-json"

	"hookctl/internal/private"
	"hookctl/internal/version"
	"hookctl/pkg/hook"
)

// PluginChange is what happened to a plugin's folder.
type PluginChange int

// The changes. PluginBlocked means that someone else's files are in the way, and were left alone.
const (
	PluginUnchanged PluginChange = iota
	PluginWritten
	PluginRemoved
	PluginBlocked
)

// changePlugin has revise alter the receipt, and makes the folder match it. A nil receipt removes the plugin.
func (in Installer) changePlugin(target Target, revise func(Plugin) *Receipt) (PluginChange, error) {
	if target.place.Plugin == "" {
		return PluginUnchanged, nil
	}
	change, _, _ := in.planPlugin(target, revise)
	if change == PluginUnchanged || change == PluginBlocked || in.Editor.DryRun {
		return change, nil
	}
	unlock, err := in.Editor.Lock()
	if err != nil {
		return PluginUnchanged, err
	}
	defer unlock()
	// Another run may have come first.
	change, old, files := in.planPlugin(target, revise)
	switch change {
	case PluginWritten:
		err = old.write(files)
	case PluginRemoved:
		err = old.remove(target.Setup.Plugin.SharesFolder)
	}
	if err != nil {
		return PluginUnchanged, fmt.Errorf("cannot change the %s in %s: %w", target.Setup.Plugin.Kind, old.Dir, err)
	}
	return change, nil
}

func (in Installer) planPlugin(target Target, revise func(Plugin) *Receipt) (PluginChange, Plugin, map[string][]byte) {
	old := in.readPlugin(target)
	receipt := revise(old)
	switch {
	case receipt == nil && old.Installed():
		return PluginRemoved, old, nil
	case receipt == nil:
		return PluginUnchanged, old, nil
	case old.Foreign:
		return PluginBlocked, old, nil
	}
	files := in.pluginFiles(target, *receipt)
	receipt.Format, receipt.Version = receiptFormat, version.String()
	receipt.Args, receipt.Files = hook.Options{Paths: in.Paths}.Args(), slices.Sorted(maps.Keys(files))
	files[receiptName] = receipt.text()
	if len(old.differing(files)) == 0 {
		return PluginUnchanged, old, nil
	}
	return PluginWritten, old, files
}

func (r Receipt) text() []byte {
	text, _ := json.MarshalIndent(r, "", "  ") // Plain strings cannot fail.
	return append(text, '\n')
}

// write puts the receipt in first, so that whatever a killed run leaves is known to be ours.
func (p Plugin) write(files map[string][]byte) error {
	if err := os.MkdirAll(p.Dir, 0o700); err != nil {
		return err
	}
	if err := private.Replace(p.path(receiptName), files[receiptName]); err != nil {
		return err
	}
	root, err := os.OpenRoot(p.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range p.differing(files) {
		// Through the root, which refuses a link that leads out of the folder.
		if err := root.MkdirAll(filepath.Dir(filepath.FromSlash(name)), 0o700); err != nil {
			return err
		}
		if err := private.ReplaceUnsynced(p.path(name), files[name]); err != nil {
			return err
		}
	}
	return p.removeFiles(slices.DeleteFunc(slices.Clone(p.Files), func(name string) bool { return files[name] != nil }))
}

// remove takes out the files that the receipt lists. If others' files remain in a folder of our own, so does an empty
// receipt: without it the next install would take the folder for someone else's.
func (p Plugin) remove(sharesFolder bool) error {
	if err := p.removeFiles(p.Files); err != nil {
		return err
	}
	if left, _ := os.ReadDir(p.Dir); len(left) > 1 && !sharesFolder {
		return private.Replace(p.path(receiptName), Receipt{Format: receiptFormat}.text())
	}
	if err := os.Remove(p.path(receiptName)); err != nil {
		return err
	}
	if removeIfEmpty(p.Dir) && !sharesFolder {
		removeIfEmpty(filepath.Dir(p.Dir))
	}
	return nil
}

// removeFiles stays inside the folder whatever the names are, since a repository can bring a receipt of its own.
func (p Plugin) removeFiles(names []string) error {
	root, err := os.OpenRoot(p.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, name := range names {
		name = filepath.FromSlash(name)
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		_ = root.Remove(private.DraftOf(name))
		for dir := filepath.Dir(name); dir != "." && removeIfEmpty(p.path(dir)); {
			dir = filepath.Dir(dir)
		}
	}
	return nil
}

// removeIfEmpty removes an empty folder, and never a file or a link.
func removeIfEmpty(dir string) (removed bool) { return syscall.Rmdir(dir) == nil }
