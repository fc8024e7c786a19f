package install

import (
	"fmt"
	"path/filepath"

	"hookctl/internal/private"
	"hookctl/pkg/agent/setup"
	"hookctl/pkg/hook"
	"hookctl/pkg/install/edit"
)

// The shell prefix is a script that the plugin switches on while a command runs. Older installations named it in the
// settings, where every command fails if the script goes missing, so each of our edits takes it out of there.

func (t Target) prefixKey() edit.Path { return edit.Keys("env", t.Setup.Prefix.Variable) }

// prefixIn is the shell prefix that the settings name, whoever set it.
func (t Target) prefixIn(doc *edit.Document) string {
	if t.Setup.Prefix == nil {
		return ""
	}
	return doc.At(t.prefixKey()...).Text()
}

func (t Target) isOurPrefix(value string) bool {
	return t.Setup.Prefix != nil && filepath.Base(value) == filepath.Base(t.Setup.Prefix.Path)
}

// unsetPrefix takes our prefix out of the settings, and leaves anyone else's.
func (t Target) unsetPrefix(doc, original *edit.Document) (removed bool, err error) {
	if !t.isOurPrefix(t.prefixIn(doc)) {
		return false, nil
	}
	return true, removeKey(doc, original, t.prefixKey())
}

// PrefixObstacle tells why the target's plugin could not switch the shell prefix on: it gives way to anyone else's
// prefix, and the client loads a project's plugin only if the user has none of that name.
func (in Installer) PrefixObstacle(target Target) error {
	prefix := target.Setup.Prefix
	for _, found := range in.InspectAll() {
		shadows := found.Scope == setup.User && target.Scope != setup.User && found.Plugin.Installed()
		switch {
		case found.Agent != target.Agent:
		case found.Prefix != "" && !found.NamesOurPrefix():
			return fmt.Errorf("%s already sets %s to %q", found.Path, prefix.Variable, found.Prefix)
		case shadows && !found.Plugin.Failures:
			return fmt.Errorf("the %s of user scope is loaded in place of this project's, and lacks the shell prefix "+
				"(`hookctl install --failures` adds it)", target.Setup.Plugin.Kind)
		}
	}
	if prefix.Inherited != "" && !target.isOurPrefix(prefix.Inherited) {
		return fmt.Errorf("your environment already sets %s to %q", prefix.Variable, prefix.Inherited)
	}
	return nil
}

// checkFailuresPossible refuses --failures where it would have no effect.
func (in Installer) checkFailuresPossible(target Target) error {
	if err := in.PrefixObstacle(target); err != nil {
		return fmt.Errorf("%w\n  Change that first, or install without --failures", err)
	}
	if plugin := in.readPlugin(target); plugin.Foreign {
		return fmt.Errorf("--failures needs our %s, but %s is someone else's", target.Setup.Plugin.Kind, plugin.Dir)
	}
	return target.Setup.Prefix.Unusable
}

// writePrefixScript writes the script if it is wanted, or else brings one that is there up to date. Nothing removes
// it, since a client that is still running may call it.
func (in Installer) writePrefixScript(target Target, binDir string, wanted bool) error {
	prefix := target.Setup.Prefix
	if prefix == nil {
		return nil
	}
	// The one script serves all scopes, so a project's copies stand in it only on request.
	if outdated := private.Exists(prefix.Path) && binDir != target.place.Copies; !wanted && !outdated {
		return nil
	}
	script := prefix.Script(Executable(binDir, "posttool"), hook.Options{Paths: in.Paths})
	return in.putFile(prefix.Path, script, programMode)
}
