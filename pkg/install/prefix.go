package install

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"hookctl/pkg/agent/claude/shellprefix"
	"hookctl/pkg/hook"
	"hookctl/pkg/install/edit"
)

const prefixVariable = "CLAUDE_CODE_SHELL_PREFIX"

var prefixKey = edit.Path{"env", prefixVariable}

// PrefixScript is the path of the shell prefix. It lives with the client's
// settings and outlasts us, even an uninstall: a running client keeps calling
// it, and with it missing every command would fail.
func (s Site) PrefixScript() string {
	return filepath.Join(s.Paths.Claude.Dir, "hooks", shellprefix.FileName)
}

func isOurPrefix(value string) bool {
	return filepath.Base(value) == shellprefix.FileName
}

// checkPrefixFree looks everywhere, since ours would also hide a prefix of a wider scope.
func (s Site) checkPrefixFree() error {
	const hint = "Remove it first, or install without --failures"
	for _, found := range s.Survey() {
		if found.Agent == Claude && found.Prefix != "" && !found.HasOurPrefix() {
			return fmt.Errorf("%s already sets %s to %q\n  %s", found.Path, prefixVariable, found.Prefix, hint)
		}
	}
	if value := os.Getenv(prefixVariable); value != "" && !isOurPrefix(value) {
		return fmt.Errorf("your environment already sets %s to %q\n  %s", prefixVariable, value, hint)
	}
	_, err := shellprefix.Setting(s.PrefixScript())
	return err
}

func (s Site) writePrefixScript(binDir string) error {
	return s.putFile(s.PrefixScript(), shellprefix.Script(Executable(binDir, "posttool"), hook.Options{Paths: s.Paths}), programMode)
}

func (s Site) setPrefix(doc *edit.Document) (changed bool, err error) {
	value, err := shellprefix.Setting(s.PrefixScript())
	if err != nil || doc.At(prefixKey...).Text() == value {
		return false, err
	}
	return true, doc.Set(prefixKey, value)
}

// CheckPrefix tells what is wrong with the shell prefix that a settings file names.
func (s Site) CheckPrefix(found Found) error {
	script := s.PrefixScript()
	if value, _ := shellprefix.Setting(script); found.Prefix != value {
		return fmt.Errorf("the shell prefix in %s is not %s; if it is missing, every command fails", found.Path, script)
	}
	if _, err := exec.LookPath(script); err != nil {
		return fmt.Errorf("the shell prefix %s is missing or not executable, so every command fails", script)
	}
	return nil
}
