package shell

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
)

// reader gathers a Line from the pipelines of a script.
type reader struct {
	line Line
	// weight is that of the program in line.Name.
	weight int
	depth  int
	// variables hold what commands printed.
	variables map[string]intent.Set
}

func (r *reader) script(text string) {
	file := parse(text)
	if file == nil || r.depth == maxScripts {
		r.line.Intent.Set |= intent.Reads
		return
	}
	r.depth++
	defer func() { r.depth-- }()
	if r.depth == 1 {
		r.line.RecoveryFiles = recoveryFiles(text, file)
	}
	r.line.Intent.Set |= r.pipelines(file)
}

// pipelines returns the intents of all the pipelines below a node.
func (r *reader) pipelines(root syntax.Node) (asks intent.Set) {
	syntax.Walk(root, func(node syntax.Node) bool {
		statement, ok := node.(*syntax.Stmt)
		if !ok {
			_, isWord := node.(*syntax.Word) // What a substitution prints is not shown.
			return !isWord
		}
		if export, ok := statement.Cmd.(*syntax.DeclClause); ok && slices.ContainsFunc(export.Args, isOffSwitch) {
			r.line.Off = true
		}
		stages := stagesOf(statement, nil)
		if _, simple := statement.Cmd.(*syntax.CallExpr); !simple && len(stages) == 1 {
			if slices.ContainsFunc(statement.Redirs, feedsFile) {
				asks |= intent.Reads // A loop over the lines of a file, or $(<file).
			}
			return true
		}
		asks |= r.pipeline(stages)
		return false
	})
	return asks
}

func stagesOf(statement *syntax.Stmt, stages []*syntax.Stmt) []*syntax.Stmt {
	if pipe, ok := statement.Cmd.(*syntax.BinaryCmd); ok && (pipe.Op == syntax.Pipe || pipe.Op == syntax.PipeAll) {
		return stagesOf(pipe.Y, stagesOf(pipe.X, stages))
	}
	return append(stages, statement)
}

func (r *reader) pipeline(stages []*syntax.Stmt) (asks intent.Set) {
	var source call
	for i, stage := range stages {
		simple, ok := stage.Cmd.(*syntax.CallExpr)
		if !ok {
			if stage.Cmd != nil {
				asks |= r.pipelines(stage.Cmd)
			}
			continue
		}
		r.assign(simple.Assigns)
		words := Words(simple.Args...)
		c := unwrap(words)
		r.line.Off = r.line.Off || switchesOff(simple.Assigns, words[:len(words)-len(c.args)])
		for _, redirect := range stage.Redirs {
			if redirect.Hdoc != nil {
				c.input = unquote(redirect.Hdoc.Parts)
			}
		}
		if i == 0 {
			source, asks = c, r.source(c, simple)|lockIntent(c)
			r.name(c, asks)
		} else {
			asks = r.pipedInto(c, source, asks)
		}
	}
	if slices.ContainsFunc(stages[len(stages)-1].Redirs, divertsOutput) {
		return 0
	}
	return asks
}

func (r *reader) assign(assignments []*syntax.Assign) {
	for _, assignment := range assignments {
		if assignment.Name == nil || assignment.Value == nil {
			continue
		}
		if r.variables == nil {
			r.variables = make(map[string]intent.Set)
		}
		unnamed := reader{depth: r.depth, variables: r.variables} // The line is not about these programs.
		r.variables[assignment.Name.Value] = unnamed.substitutions(assignment.Value)
	}
}

func feedsFile(redirect *syntax.Redirect) bool { return redirect.Op == syntax.RdrIn }

func divertsOutput(redirect *syntax.Redirect) bool {
	switch redirect.Op {
	case syntax.RdrOut, syntax.AppOut, syntax.RdrAll, syntax.AppAll:
		isStdout := redirect.N == nil || redirect.N.Value == "1"
		return isStdout && !among(redirect.Word.Lit(), "/dev/stdout /dev/stderr")
	default:
		return false
	}
}

// name lets the weightiest program name the line; of equals, the first.
func (r *reader) name(c call, asks intent.Set) {
	if !isName(c.program) || among(c.program, "cd pushd popd export set unset source . true false : test exit wait") {
		return
	}
	weight := 2
	switch {
	case asks.Has(intent.Tests):
		weight = 3
	case among(c.program, "echo printf sleep mkdir rm cp mv touch chmod pwd which date"):
		weight = 1
	}
	if weight > r.weight {
		r.line.Name, r.weight = c.program, weight
	}
	if weight > 1 {
		r.line.calls = append(r.line.calls, c)
	}
	for _, name := range []string{c.launcher, c.program} {
		if name != "" && weight > 1 && !slices.Contains(r.line.Names, name) {
			r.line.Names = append(r.line.Names, name)
		}
	}
}

// isName keeps expansions and stray text out of the ledger.
func isName(word string) bool {
	const longest = 40
	if word == "" || len(word) > longest || word[0] == '-' {
		return false
	}
	return !strings.ContainsFunc(word, func(c rune) bool { return !isAlphanumeric(c) && !isNameMark(c) })
}

func isAlphanumeric(c rune) bool {
	return c >= utf8.RuneSelf || strs.IsLetter(byte(c)) || strs.IsDigit(byte(c))
}

func isNameMark(c rune) bool { return strings.ContainsRune("._+-", c) }
