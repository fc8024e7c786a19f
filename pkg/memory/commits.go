package memory

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookctl/pkg/conversation"
	"hookctl/pkg/shell"
)

const maxCommits = 20

// latestCommits names the commits that git did not report, and lets an amended one replace that with its subject.
func latestCommits(seen []conversation.Commit) (commits []conversation.Commit) {
	add := func(commit conversation.Commit) {
		isAmended := func(old conversation.Commit) bool { return old.Subject == commit.Subject }
		commits = append(slices.DeleteFunc(commits, isAmended), commit)
	}
	for _, commit := range seen {
		if commit.Unreported == nil {
			add(commit)
			continue
		}
		run := commit.Unreported
		eachStatement(run.Command, func(statement *syntax.Stmt, decides bool) {
			subject := commitSubject(statement)
			hash := hashInLog(run.Output, subject)
			if succeeded := decides && run.ExitCode == 0 || hash != ""; succeeded && subject != "" {
				add(conversation.Commit{Hash: hash, Subject: subject})
			}
		})
	}
	return commits[max(0, len(commits)-maxCommits):]
}

// commitSubject is the first line of the message that a statement gives to `git commit`, or "".
func commitSubject(statement *syntax.Stmt) string {
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	if !isCall {
		return ""
	}
	program, args := shell.Program(shell.Words(call.Args...))
	for len(args) > 2 && (args[0] == "-C" || args[0] == "-c") {
		args = args[2:]
	}
	isCommit := program == "git" && len(args) > 0 && args[0] == "commit"
	if !isCommit || slices.Contains(args, "--dry-run") {
		return ""
	}
	message := messageOption(args)
	if message == "" || message == "$" { // As with -F - <<EOF, and -m "$(cat <<EOF …)".
		message = firstHereDocument(statement)
	}
	subject, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	return subject
}

// messageOption is the value of the first -m, which may end a cluster such as -qam.
func messageOption(args []string) string {
	for i, arg := range args {
		if message, ok := strings.CutPrefix(arg, "--message="); ok {
			return message
		}
		message, isShort := strings.CutPrefix(strings.TrimLeft(arg, "-aqsnv"), "m")
		switch isShort = isShort && strings.HasPrefix(arg, "-"); {
		case (arg == "--message" || isShort && message == "") && i+1 < len(args):
			return args[i+1]
		case isShort && !strings.HasPrefix(arg, "--"):
			return message
		}
	}
	return ""
}

func firstHereDocument(statement *syntax.Stmt) (text string) {
	syntax.Walk(statement, func(node syntax.Node) bool {
		if redirect, ok := node.(*syntax.Redirect); ok && redirect.Hdoc != nil && text == "" {
			text = shell.Words(redirect.Hdoc)[0]
		}
		return text == ""
	})
	return text
}

// hashInLog finds a commit in the output of `git log --oneline`, which often follows a quiet commit.
func hashInLog(output, subject string) string {
	for line := range strings.Lines(output) {
		hash, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if conversation.IsHash(hash) && (rest == subject || strings.HasSuffix(rest, ") "+subject)) {
			return hash
		}
	}
	return ""
}
