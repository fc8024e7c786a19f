package shellprefix

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookctl/pkg/shell"
)

// typedCommand finds the agent's command in the client's script, which ends in
// `&& eval 'COMMAND' < /dev/null && pwd -P >| FILE`.
func typedCommand(script string) (_ string, found bool) {
	list, ok := lastStatement(script).Cmd.(*syntax.BinaryCmd)
	if !ok {
		return "", false
	}
	if list, ok = list.X.Cmd.(*syntax.BinaryCmd); !ok {
		return "", false
	}
	words := wordsOf(list.Y)
	if len(words) < 2 || words[0] != "eval" {
		return "", false
	}
	return strings.Join(words[1:], " "), true
}

// countsAsSuccess mirrors the client, to which exit 1 from a search or a
// comparison at the end of a line is no failure, unless it follows `&&`. The
// hook gets such output, with three times the room.
func countsAsSuccess(line string, exitCode int) bool {
	if exitCode != 1 {
		return false
	}
	last := lastStatement(line)
	for {
		list, ok := last.Cmd.(*syntax.BinaryCmd)
		if !ok {
			break
		}
		if list.Op == syntax.AndStmt {
			return false
		}
		last = list.Y
	}
	words := wordsOf(last)
	if len(words) == 0 {
		return false
	}
	if words[0] == "git" {
		return slices.Contains(words, "diff") || slices.Contains(words, "grep")
	}
	return slices.Contains([]string{"grep", "rg", "egrep", "fgrep", "find", "diff", "test", "["}, words[0])
}

// lastStatement is empty for a text that does not parse.
func lastStatement(text string) *syntax.Stmt {
	file := shell.Tree(text)
	if file == nil || len(file.Stmts) == 0 {
		return &syntax.Stmt{}
	}
	return file.Stmts[len(file.Stmts)-1]
}

func wordsOf(statement *syntax.Stmt) []string {
	if call, ok := statement.Cmd.(*syntax.CallExpr); ok {
		return shell.Words(call.Args...)
	}
	return nil
}
