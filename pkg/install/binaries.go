package install

import (
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"hookctl/internal/private"
	"hookctl/pkg/hook"
)

// Hooks are the names of the hook binaries.
var Hooks = hook.Programs

// Executable is the path of a binary in a folder.
func Executable(dir, name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(dir, name)
}

// IsInstalledProgram reports whether a file equals the hook that came with this hookctl.
func IsInstalledProgram(path, name string) bool {
	const largest = 64 << 20
	dir, err := BinDir()
	if err != nil || sameFile(path, Executable(dir, name)) {
		return err == nil
	}
	theirs, errTheirs := private.Read(path, largest)
	ours, errOurs := private.Read(Executable(dir, name), largest)
	return errTheirs == nil && errOurs == nil && theirs == ours
}

// isOurBuild reports, without running it, whether a program was built from this module.
func isOurBuild(program string) bool {
	file, _, err := private.Open(program)
	if err != nil {
		return false
	}
	defer file.Close()
	build, err := buildinfo.Read(file)
	return err == nil && build.Main.Path == "hookctl"
}

// BinDir is the folder of the hooks that came with this hookctl, by the path
// most likely to outlive an upgrade: a package manager's links before the
// versioned folder that they point into.
func BinDir() (string, error) {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", err
	}
	home := filepath.Dir(self)
	for _, name := range Hooks {
		if !private.Exists(Executable(home, name)) {
			return "", fmt.Errorf("%s is not beside hookctl in %s\n"+
				"  Install all five programs, for example with `go install ./cmd/...`", name, home)
		}
	}
	for _, dir := range stableDirs(home) {
		differs := func(name string) bool { return !sameFile(Executable(dir, name), Executable(home, name)) }
		if !differs("hookctl") && !slices.ContainsFunc(Hooks, differs) {
			return dir, nil
		}
	}
	return home, nil
}

func stableDirs(home string) (dirs []string) {
	if brew, keg, ok := strings.Cut(home, "/Cellar/"); ok {
		formula, _, _ := strings.Cut(keg, "/")
		dirs = append(dirs, brew+"/bin", brew+"/opt/"+formula+"/bin")
	}
	if typed, err := exec.LookPath(os.Args[0]); err == nil {
		if typed, err = filepath.Abs(typed); err == nil {
			dirs = append(dirs, filepath.Dir(typed))
		}
	}
	return dirs
}

// copyBinaries puts the hooks into the project, in a folder that git ignores.
func (in Installer) copyBinaries(from, dir string) error {
	if err := errors.Join(private.Dir(filepath.Dir(filepath.Dir(dir))), private.Dir(filepath.Dir(dir))); err != nil {
		return err
	}
	if err := in.putFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), private.FileMode); err != nil {
		return err
	}
	for _, name := range Hooks {
		program, err := os.ReadFile(Executable(from, name))
		if err == nil {
			err = in.putFile(Executable(dir, name), program, programMode)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

const programMode = 0o700

// putFile replaces a file of ours, so that a running client never meets half of it.
func (in Installer) putFile(path string, content []byte, mode os.FileMode) error {
	if in.Editor.DryRun {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	unlock, err := in.Editor.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	if err := private.Replace(path, content); err != nil {
		return err
	}
	return os.Chmod(path, mode)
}

// removeCopies leaves the folders if anything else is in them.
func (in Installer) removeCopies(dir string) {
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() || in.Editor.DryRun {
		return
	}
	for _, name := range Hooks {
		_ = os.Remove(Executable(dir, name))
	}
	for _, path := range []string{filepath.Join(dir, ".gitignore"), dir, filepath.Dir(dir)} {
		_ = os.Remove(path)
	}
}
