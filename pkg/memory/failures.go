package memory

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookctl/pkg/conversation"
	"hookctl/pkg/filter/intent"
	"hookctl/pkg/shell"
)

const maxFailures = 6

// Failure is a command whose latest run failed. Its Output is the few lines that most likely say why.
type Failure struct {
	conversation.Run
	// RunSince is set by a later run whose exit code was another program's.
	RunSince bool
	// CommandsSince counts the commands that ran after it.
	CommandsSince int
	// Tests marks a test run.
	Tests bool
}

// stillFailing returns the latest failures that no later command has settled, for better or worse.
func stillFailing(runs []conversation.Run) (failures []Failure) {
	first := slices.IndexFunc(runs, func(run conversation.Run) bool { return run.ExitCode != 0 })
	if first < 0 {
		return nil
	}
	var later []commandLine
	for _, run := range slices.Backward(runs[first:]) {
		line := readCommandLine(run)
		if run.ExitCode != 0 && !slices.ContainsFunc(later, line.isSettledBy) {
			tests := !run.PowerShell && shell.Parse(run.Command).Intent.Has(intent.Tests)
			failures = append(failures, Failure{run, slices.ContainsFunc(later, line.isRunBy), len(later), tests})
		}
		if later = append(later, line); len(failures) == maxFailures {
			break
		}
	}
	slices.Reverse(failures)
	return failures
}

// commandLine is a shell line as the commands that it runs, each without quotes and redirections.
type commandLine struct {
	// folder is where the line goes with cd, if it does.
	folder string
	// deciding commands had to succeed for the line to, and masked ones did not.
	deciding, masked []string
}

func (c commandLine) isSettledBy(later commandLine) bool { return c.isAmong(later, later.deciding) }

func (c commandLine) isRunBy(later commandLine) bool {
	return c.isAmong(later, slices.Concat(later.deciding, later.masked))
}

func (c commandLine) isAmong(later commandLine, commands []string) bool {
	samePlace := c.folder == later.folder || c.folder == "" || later.folder == ""
	isMissing := func(command string) bool { return !slices.Contains(commands, command) }
	return samePlace && !slices.ContainsFunc(c.deciding, isMissing)
}

// readCommandLine takes a line that is not bash as one command, which only the same line settles.
func readCommandLine(run conversation.Run) (c commandLine) {
	if !run.PowerShell {
		eachStatement(run.Command, func(statement *syntax.Stmt, decides bool) {
			c.add(run.Command, statement, decides)
		})
	}
	if len(c.deciding) == 0 {
		c.deciding = []string{strings.TrimSpace(run.Command)}
	}
	return c
}

func (c *commandLine) add(source string, statement *syntax.Stmt, decides bool) {
	text := source[min(len(source), int(statement.Pos().Offset())):min(len(source), int(statement.End().Offset()))]
	if command, isCall := statement.Cmd.(*syntax.CallExpr); isCall {
		words := shell.Words(command.Args...)
		if len(words) == 2 && words[0] == "cd" {
			c.folder = words[1]
			return
		}
		if len(command.Assigns) == 0 {
			text = strings.Join(words, " ")
		}
	}
	if decides {
		c.deciding = append(c.deciding, text)
	} else {
		c.masked = append(c.masked, text)
	}
}

// eachStatement yields the statements of a shell line, and whether the line could only succeed if they did.
func eachStatement(line string, yield func(statement *syntax.Stmt, decides bool)) {
	var visit func(statement *syntax.Stmt, decides bool)
	visit = func(statement *syntax.Stmt, decides bool) {
		decides = decides && !statement.Negated && !statement.Background
		switch pair, isPair := statement.Cmd.(*syntax.BinaryCmd); {
		case isPair && pair.Op == syntax.AndStmt:
			visit(pair.X, decides)
			visit(pair.Y, decides)
			return
		case isPair:
			visit(pair.X, false) // After a pipe or an "or", the exit code says nothing of the left side.
		}
		yield(statement, decides)
	}
	if script := shell.Tree(line); script != nil {
		for i, statement := range script.Stmts {
			visit(statement, i == len(script.Stmts)-1)
		}
	}
}
