package install

import (
	"fmt"
	"os/exec"
	"path/filepath"

	"hookctl/pkg/hook"
	"hookctl/pkg/install/edit"
)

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

// checkPrefixFree looks in every scope, since our prefix would also hide one of a wider scope.
func (in Installer) checkPrefixFree(target Target) error {
	const hint = "Remove it first, or install without --failures"
	prefix := target.Setup.Prefix
	for _, found := range in.InspectAll() {
		if found.Agent == target.Agent && found.Prefix != "" && !found.HasOurPrefix() {
			return fmt.Errorf("%s already sets %s to %q\n  %s", found.Path, prefix.Variable, found.Prefix, hint)
		}
	}
	if prefix.Inherited != "" && !target.isOurPrefix(prefix.Inherited) {
		return fmt.Errorf("your environment already sets %s to %q\n  %s", prefix.Variable, prefix.Inherited, hint)
	}
	return prefix.Unusable
}

// writePrefixScript writes the script beside the client's settings. Nothing removes it again: a running client keeps
// calling it, and with it missing every command would fail.
func (in Installer) writePrefixScript(target Target, binDir string) error {
	prefix := target.Setup.Prefix
	script := prefix.Script(Executable(binDir, "posttool"), hook.Options{Paths: in.Paths})
	return in.putFile(prefix.Path, script, programMode)
}

func (t Target) setPrefix(doc *edit.Document) (changed bool, err error) {
	if prefix := t.Setup.Prefix; prefix.Unusable != nil || t.prefixIn(doc) == prefix.Path {
		return false, prefix.Unusable
	}
	return true, doc.Set(t.prefixKey(), t.Setup.Prefix.Path)
}

// CheckPrefix tells what is wrong with the shell prefix that a settings file names.
func (i Inspection) CheckPrefix() error {
	script := i.Setup.Prefix.Path
	if i.Prefix != script {
		return fmt.Errorf("the shell prefix in %s is not %s; if it is missing, every command fails", i.Path, script)
	}
	if _, err := exec.LookPath(script); err != nil {
		return fmt.Errorf("the shell prefix %s is missing or not executable, so every command fails", script)
	}
	return nil
}
