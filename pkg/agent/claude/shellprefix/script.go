// Package shellprefix filters the output of failed commands, which no hook of Claude
// Code can replace. The client runs its shell prefix after the permission check,
// with its output going to a file, and reads that file once the prefix has ended.
package shellprefix

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"hookctl/pkg/hook"
)

const (
	// FileName is the base name of the script.
	FileName = "hookctl-prefix"
	// Route is the hook.Options.Route by which the script calls posttool.
	Route = "prefix"
)

// script is a shell script and not one of our binaries, because every Bash call
// fails if the prefix is missing. It keeps to POSIX.
const script = `#!%s
# Claude Code's shell prefix, written by "hookctl install --failures" (format 2).
# Every Bash call fails if this file goes while settings.json still names it.

[ -z "${BASH_VERSION-}" ] || set +p # An exported SHELLOPTS would pass it on.
case $1 in
*"eval "*" && pwd -P >| "*) ;;
*) # An MCP server keeps its whole environment. A hook has CLAUDE_PID, and expects sh.
	[ -z "${CLAUDE_PID-}" ] && [ -n "${BASH_VERSION-}" ] && exec "$BASH" --norc -p -c "$1"
	exec /bin/sh -c "$1" ;;
esac

# With a socket for stdin bash reads ~/.bashrc, which the client's shell has done.
hookctl_shell=${SHELL-} hookctl_flag=--norc
case ${hookctl_shell##*/} in
*zsh*) hookctl_flag= ;;
*bash*) ;;
*) hookctl_shell=bash ;;
esac
[ -e %s ] && [ -f /dev/fd/1 ] || exec "$hookctl_shell" $hookctl_flag -c "$1"

# The command keeps stderr. This shell loses it, or it would add "Killed".
exec 9>&2 2>/dev/null
[ -z "${BASH_VERSION-}" ] || SHLVL=$((SHLVL - 1))
"$hookctl_shell" $hookctl_flag -c "$1" 2>&9 9>&-
hookctl_status=$?
case $hookctl_status in
0 | 130 | 143) ;; # A success is left to the hook, and an interruption alone.
*) printf '%%s %%s' "$hookctl_status" "$1" | %s 9>&- ;;
esac
exit "$hookctl_status"
`

// Script is the text of the prefix. It works as well once posttool is gone.
func Script(posttoolPath string, options hook.Options) []byte {
	options.Route = Route
	call := append([]string{posttoolPath}, options.Args()...)
	for i, word := range call {
		call[i] = quote(word)
	}
	return fmt.Appendf(nil, script, interpreter(), quote(options.Paths.Toggle()), strings.Join(call, " "))
}

// interpreter prefers bash, since dash drops variables with names such as
// "api-key" from the environment. With -p bash reads no BASH_ENV.
func interpreter() string {
	if _, err := os.Stat("/bin/bash"); err != nil {
		return "/bin/sh"
	}
	return "/bin/bash -p"
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// InUse reports whether the client that runs this process has our prefix.
func InUse() bool { return filepath.Base(os.Getenv("CLAUDE_CODE_SHELL_PREFIX")) == FileName }

// Setting is the value of CLAUDE_CODE_SHELL_PREFIX for the script at a path.
// The client quotes it for the shell and runs it bare for an MCP server, so
// spaces and quotes need no care.
func Setting(scriptPath string) (string, error) {
	switch {
	case runtime.GOOS == "windows":
		return "", errors.New("on Windows a shell prefix stops Claude Code from starting MCP servers")
	case !filepath.IsAbs(scriptPath):
		return "", fmt.Errorf("the shell prefix needs an absolute path, not %s", scriptPath)
	case strings.Contains(scriptPath, " -"):
		return "", fmt.Errorf(`the shell prefix cannot be at %s: Claude Code takes what follows " -" for arguments`, scriptPath)
	}
	return scriptPath, nil
}
