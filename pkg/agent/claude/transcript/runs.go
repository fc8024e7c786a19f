package transcript

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"hookctl/pkg/conversation"
)

const (
	maxRuns    = 200
	maxCommits = 20
)

// ranCommand takes the result of a shell command, whether it failed or not.
func (r *reader) ranCommand(rec *record, call, result block) {
	run := conversation.Run{Command: call.Input.Command, PowerShell: call.Name == "PowerShell", Line: r.line}
	if strings.Contains(run.Command, "commit") {
		r.committed(rec.textOf(result))
	}
	if result.Failed {
		run.ExitCode, run.Output = cutExitCode(rec.textOf(result))
		if run.ExitCode == 0 || strings.Contains(run.Output, interruption) {
			return // It was refused or stopped.
		}
	} else if job := backgroundID(rec); job != "" {
		r.startJob(conversation.Job{ID: job, Description: call.target()})
		return
	}
	r.Runs = appendLast(r.Runs, run, maxRuns)
}

// backgroundID names the job that a command became, at once or after a timeout.
func backgroundID(rec *record) string {
	if !bytes.Contains(rec.line, []byte("backgroundTaskId")) {
		return "" // Spares us decoding every command's output.
	}
	return outcomeOf(rec).BackgroundID
}

// committed takes the lines in which git reports a commit: "[main (root-commit) 1a2b3c4] Subject".
func (r *reader) committed(output string) {
	const shortestHash = 7
	for line := range strings.Lines(output) {
		label, subject, _ := strings.Cut(line, "] ")
		space := strings.LastIndexByte(label, ' ')
		hash := label[space+1:]
		isHash := len(hash) >= shortestHash && strings.Trim(hash, "0123456789abcdef") == ""
		if !strings.HasPrefix(label, "[") || space < 0 || !isHash {
			continue
		}
		commit := conversation.Commit{Hash: strings.Clone(hash), Subject: strings.Clone(strings.TrimSpace(subject))}
		// An amended commit takes the place of the one with its subject.
		isAmended := func(old conversation.Commit) bool { return old.Subject == commit.Subject }
		r.Commits = appendLast(slices.DeleteFunc(r.Commits, isAmended), commit, maxCommits)
	}
}

// cutExitCode returns 0 for an error that did not come from the command.
func cutExitCode(text string) (code int, output string) {
	first, output, _ := strings.Cut(text, "\n")
	if number, ok := strings.CutPrefix(first, "Exit code "); ok {
		code, _ = strconv.Atoi(number)
	}
	return code, output
}
