// Package shellprefix keeps the real end of a long failure, which Claude Code cuts
// off before a hook or the mod can see it. The client runs its shell prefix around a
// command, after the permission check. Ours changes nothing: when the command has
// failed, it has a copy of the output held until the mod's call takes it.
package shellprefix

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/hook"
)

const (
	// FileName is the base name of the script.
	FileName = "hookctl-prefix"
	// Route is the hook.Options.Route by which the script calls posttool.
	Route = "prefix"
)

// script is a shell script, so that it outlives our binaries. It keeps to POSIX.
const script = `#!%s
# Claude Code's shell prefix, written by "hookctl install --failures" (format 2).
# hookctl's mod sets it while a Bash call runs, and only if this file is there.

[ -z "${BASH_VERSION-}" ] || set +p # An exported SHELLOPTS would pass it on.
[ "${CLAUDE_CODE_SHELL_PREFIX-}" != "$0" ] || unset CLAUDE_CODE_SHELL_PREFIX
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
*) %s </dev/null 9>&- ;;
esac
exit "$hookctl_status"
`

// Script is the text of the prefix. It works as well once posttool is gone.
func Script(posttoolPath string, options hook.Options) []byte {
	options.Route = Route
	call := append([]string{posttoolPath}, options.Args()...)
	for i, word := range call {
		call[i] = strs.ShellQuote(word)
	}
	toggle := strs.ShellQuote(options.Paths.Toggle())
	return fmt.Appendf(nil, script, interpreter(), toggle, strings.Join(call, " "))
}

// interpreter prefers bash, since dash drops variables with names such as
// "api-key" from the environment. With -p bash reads no BASH_ENV.
func interpreter() string {
	if _, err := os.Stat("/bin/bash"); err != nil {
		return "/bin/sh"
	}
	return "/bin/bash -p"
}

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
		return "", fmt.Errorf(`the shell prefix cannot be at %s: Claude Code takes what follows " -" for arguments`,
			scriptPath)
	}
	return scriptPath, nil
}
