// Package guard refuses a short, fixed list of plainly catastrophic commands.
// It catches slips. It reads the command's text and runs nothing, so it is no
// barrier to someone who wants to get past it.
package guard

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookctl/pkg/shell"
)

// maxScripts bounds scripts within scripts.
const maxScripts = 8

// Place is where a command would run. An empty field is unknown.
type Place struct{ Home, Dir string }

// Check returns the reason to refuse a command, or nil.
func Check(args []string, place Place) error {
	r := reader{Place: Place{cmp.Or(filepath.ToSlash(place.Home), "/~"), filepath.ToSlash(place.Dir)}}
	r.pipeline([]call{r.newCall(args)})
	if r.harm != "" {
		return fmt.Errorf("refused: this would %s", r.harm)
	}
	return nil
}

// rule names the harm of a call that is fed by the earlier ones, or returns "".
type rule func(c call, earlier []call) string

// reader follows a script's changes of folder, and keeps the first harm.
type reader struct {
	Place
	harm  string
	depth int
}

func (r *reader) newCall(words []string) call {
	c := call{Place: r.Place}
	c.program, c.args = shell.Program(words)
	// Program stops at an option that it does not know. We take it to have no value.
	for c.is("sudo", "doas", "env", "nice", "ionice", "setsid", "busybox") {
		i := slices.IndexFunc(c.args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
		if i < 0 {
			break
		}
		c.program, c.args = shell.Program(c.args[i:])
	}
	return c
}

func (r *reader) pipeline(calls []call) {
	for i, c := range calls {
		for _, rule := range []rule{removal, diskWrite, reverseShell, credentialUpload, databaseDrop} {
			if r.harm == "" {
				r.harm = rule(c, calls[:i])
			}
		}
		switch {
		case c.is("cd", "pushd"):
			r.Dir = c.resolve(append(c.operands(), "~")[0])
		case c.is("popd"):
			r.Dir = ""
		case c.is("eval"):
			r.script(strings.Join(c.args, " "))
		case c.isShell() || c.is("su"):
			dir := r.Dir
			r.script(c.shellScript())
			r.Dir = dir
		}
	}
}

func (r *reader) script(text string) {
	file := shell.Tree(text)
	if file == nil || r.depth == maxScripts {
		return
	}
	r.depth++
	r.walk(file)
	r.depth--
}

func (r *reader) walk(root syntax.Node) {
	piped := map[*syntax.Stmt]bool{}
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Subshell, *syntax.CmdSubst, *syntax.ProcSubst:
			if node != root {
				dir := r.Dir
				r.walk(node)
				r.Dir = dir
				return false
			}
		case *syntax.Stmt:
			if !piped[node] {
				r.pipeline(r.stages(node, piped, nil))
			}
		}
		return r.harm == ""
	})
}

func (r *reader) stages(statement *syntax.Stmt, piped map[*syntax.Stmt]bool, calls []call) []call {
	piped[statement] = true
	if pipe, ok := statement.Cmd.(*syntax.BinaryCmd); ok && (pipe.Op == syntax.Pipe || pipe.Op == syntax.PipeAll) {
		return r.stages(pipe.Y, piped, r.stages(pipe.X, piped, calls))
	}
	c := r.newCall(nil)
	if simple, ok := statement.Cmd.(*syntax.CallExpr); ok {
		c = r.newCall(shell.Words(simple.Args...))
		c.embedded = r.substitutions(simple)
	}
	for _, redirect := range statement.Redirs {
		switch target := shell.Words(redirect.Word)[0]; {
		case redirect.Hdoc != nil:
			c.input = shell.Words(redirect.Hdoc)[0]
		case redirect.Op == syntax.WordHdoc:
			c.input = target
		case redirect.Op == syntax.RdrIn:
			c.reads = append(c.reads, target)
		default:
			c.writes = append(c.writes, target)
		}
	}
	return append(calls, c)
}

func (r *reader) substitutions(simple *syntax.CallExpr) (calls []call) {
	syntax.Walk(simple, func(node syntax.Node) bool {
		inner, ok := node.(*syntax.CallExpr)
		if !ok || inner == simple {
			return true
		}
		calls = append(calls, r.newCall(shell.Words(inner.Args...)))
		return false
	})
	return calls
}
