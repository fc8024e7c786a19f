package install

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	json "github.com/goccy/go-json"

	"hookctl/internal/private"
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
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != private.DraftOf(receiptName) })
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
