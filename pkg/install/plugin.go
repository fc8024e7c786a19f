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
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/hook"
	"hookctl/pkg/install/edit"
)

const (
	// receiptName is the file that marks a plugin's folder as ours.
	receiptName   = ".hookctl.json"
	receiptFormat = 1
	ignoreName    = ".gitignore"
)

// Receipt records what install put into a plugin's folder, and for whom.
type Receipt struct {
	Format  int         `json:"format"`
	Version string      `json:"version"`
	Scope   setup.Scope `json:"scope"`
	// Programs is the folder of the hooks that the plugin starts, and Args are their first arguments.
	Programs string   `json:"programs"`
	Args     []string `json:"args"`
	// Failures means that the plugin runs commands through the shell prefix.
	Failures bool `json:"failures"`
	// Files are slash-separated paths in the folder. None are left after an uninstall.
	Files []string `json:"files"`
}

// Plugin is the state of the folder from which an agent loads our script.
type Plugin struct {
	Dir string
	Receipt
	// Foreign means that someone else's files stand where ours would go.
	Foreign bool
}

// Installed reports whether our script is in the folder.
func (p Plugin) Installed() bool { return len(p.Files) > 0 }

func (p Plugin) path(name string) string { return filepath.Join(p.Dir, filepath.FromSlash(name)) }

// readPlugin looks into the target's plugin folder, which two scopes may share.
func (in Installer) readPlugin(target Target) Plugin {
	plugin := Plugin{Dir: target.place.Plugin}
	if plugin.Dir == "" {
		return plugin
	}
	content, _ := edit.Read(plugin.path(receiptName))
	if json.Unmarshal([]byte(content.Text), &plugin.Receipt) != nil || plugin.Format == 0 {
		return Plugin{Dir: plugin.Dir, Foreign: in.isTaken(target)}
	}
	return plugin
}

// isTaken reports whether a plugin folder that has no receipt is in use by someone else.
func (in Installer) isTaken(target Target) bool {
	dir := target.place.Plugin
	if target.Setup.Plugin.SharesFolder {
		names := slices.Collect(maps.Keys(in.pluginFiles(target, Receipt{})))
		return slices.ContainsFunc(names, func(name string) bool { return isAnything(filepath.Join(dir, name)) })
	}
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
		return err == nil
	}
	entries, _ := os.ReadDir(dir)
	// A killed install may have left the draft of its receipt.
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return filepath.Ext(e.Name()) != private.DraftSuffix })
}

// isAnything is true for a dangling link too.
func isAnything(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// pluginFiles are the files that this hookctl writes for a receipt.
func (in Installer) pluginFiles(target Target, receipt Receipt) map[string][]byte {
	launch := func(program string) setup.Launch {
		dir := receipt.Programs
		if program == "hookctl" && dir == target.place.Copies {
			dir, _ = BinDir() // --copy copies the hooks alone.
		}
		return setup.Launch{Scope: target.Scope, Path: Executable(dir, program), Options: hook.Options{Paths: in.Paths}}
	}
	prefix := ""
	if receipt.Failures && target.Setup.Prefix != nil {
		prefix = target.Setup.Prefix.Path
	}
	files := target.Setup.Plugin.Files(launch, prefix)
	if target.Scope != setup.User {
		files[ignoreName] = []byte("*\n") // The files hold paths of this computer.
	}
	return files
}

// CheckPlugin names the files of an installed plugin that are missing, and those that install would now write
// differently.
func (in Installer) CheckPlugin(found Inspection) (missing, different []string) {
	for _, name := range found.Plugin.Files {
		if !private.Exists(found.Plugin.path(name)) {
			missing = append(missing, name)
		}
	}
	return missing, found.Plugin.differing(in.pluginFiles(found.Target, found.Plugin.Receipt))
}

func (p Plugin) differing(files map[string][]byte) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if content, _ := edit.Read(p.path(name)); content != edit.FileWith(string(files[name])) {
			names = append(names, name)
		}
	}
	return names
}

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
