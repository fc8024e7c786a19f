// Package rig runs the built binaries, and real agent clients against a
// scripted model, in a scratch home with an environment built from nothing.
package rig

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// BinDir holds the five binaries while Main runs. A test that runs them makes a sandbox or calls WatchSources.
var BinDir string

const programs = "hookctl/cmd/..."

// installedVariable may name a folder of binaries to test in place of a fresh build, such as a release's.
const installedVariable = "HOOKCTL_TEST_BIN"

// Main builds the binaries, runs a package's tests and exits.
func Main(m *testing.M) {
	if BinDir = os.Getenv(installedVariable); BinDir != "" {
		os.Exit(m.Run())
	}
	dir, err := os.MkdirTemp("", "hookctl-bin-")
	if err == nil {
		BinDir, err = filepath.EvalSymlinks(dir)
	}
	if err == nil {
		err = Build(BinDir, programs)
	}
	code := 1
	if err == nil {
		code = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

// Build compiles packages into dir, as a release does.
func Build(dir string, packages ...string) error {
	_, err := goTool("build", append([]string{"-ldflags=-s -w", "-o", dir + string(filepath.Separator)}, packages...))
	return err
}

func goTool(verb string, args []string) (string, error) {
	var stderr strings.Builder
	cmd := exec.Command("go", append([]string{verb, "-tags=urfave_cli_no_docs"}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), &stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", verb, err, &stderr)
	}
	return string(output), nil
}

// sourceFiles has "go list" print go.mod and each source and embedded file of our own packages.
const sourceFiles = `{{if and .Module .Module.Main}}{{println .Module.GoMod}}
{{- range .GoFiles}}{{printf "%s/%s\n" $.Dir .}}{{end}}
{{- range .EmbedFiles}}{{printf "%s/%s\n" $.Dir .}}{{end}}{{end}}`

// WatchSources makes a cached result of the tests depend on the binaries' sources. New calls it.
func WatchSources(t testing.TB) {
	t.Helper()
	if os.Getenv(installedVariable) == "" {
		Must(t, watchSources())
	}
}

// watchSources looks at every file that the binaries are built from. "go test" reuses a result until something
// that the tests looked at changes, and it cannot see what another process, or TestMain, has read.
var watchSources = sync.OnceValue(func() error {
	paths, err := goTool("list", []string{"-deps", "-f", sourceFiles, programs})
	for path := range strings.Lines(paths) {
		path = strings.TrimSpace(path)
		_, fileErr := os.Stat(path)
		_, folderErr := os.Stat(filepath.Dir(path)) // A folder's time changes when it gains a file.
		err = errors.Join(err, fileErr, folderErr)
	}
	return err
})

// Bin is the path of one of our binaries.
func Bin(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(BinDir, name)
}

// Skip skips a test that lacks something, and fails it where .ci/run has
// promised that nothing is lacking.
func Skip(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("HOOKCTL_TEST_NO_SKIP") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

// Program finds a program on PATH, and skips the test if it is not there.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Skip(t, "%s is not installed", name)
	}
	return path
}

// Client is the agent program named by an environment variable. It is never
// taken from PATH, where the developer's own client lives.
func Client(t testing.TB, variable string) string {
	t.Helper()
	path := os.Getenv(variable)
	if path == "" {
		Skip(t, "%s does not name a client to test against; .ci/run installs one", variable)
	}
	return path
}
