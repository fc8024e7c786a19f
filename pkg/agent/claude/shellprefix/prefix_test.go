package shellprefix

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"
)

func clientScript(command string) string {
	return "source /s.sh 2>/dev/null || true && export A=1\n: && eval '" + strings.ReplaceAll(command, "'", `'"'"'`) + "' < /dev/null && pwd -P >| /tmp/cwd"
}

func FuzzTypedCommand(f *testing.F) {
	for _, seed := range []string{"go test ./...", "echo 'a' && eval 'b' && pwd -P >| c", "cat <<E\n$x \\ é\nE", "a && b | grep c", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, command string) {
		typedCommand(command)
		countsAsSuccess(command, 1)
		plain := utf8.ValidString(command) && !strings.ContainsAny(command, "\x00\r") && len(command) < 200
		if got, found := typedCommand(clientScript(command)); plain && (!found || got != command) {
			t.Errorf("got %q, %v for %q", got, found, command)
		}
	})
}

func TestCountsAsSuccess(t *testing.T) {
	for line, want := range map[string]bool{
		"grep x y": true, "make; diff a b 2>&1": true, "make | rg x": true, "make || git -C x diff --exit-code": true,
		"cd x && diff a b": false, "grep x y | make": false, "git status": false, "A=1": false, "'": false,
	} {
		if countsAsSuccess(line, 1) != want || countsAsSuccess(line, 2) {
			t.Errorf("%q: want %v for exit 1 and false for exit 2", line, want)
		}
	}
}

func TestLateOutputSurvivesTheRewrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "b1.output")
	const early = "a long first version\n"
	if err := os.WriteFile(path, []byte(early+"from a daemon\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := replaceStart(path, len(early), "short")
	if got, _ := os.ReadFile(path); err != nil || string(got) != "short\nfrom a daemon\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSetting(t *testing.T) {
	for path, valid := range map[string]bool{`/home/it's "é"/p`: true, "/home/me - work/p": false, "p": false} {
		valid = valid && runtime.GOOS != "windows"
		if value, err := Setting(path); (err == nil) != valid || valid && value != path {
			t.Errorf("%s: got %q, %v", path, value, err)
		}
	}
}
