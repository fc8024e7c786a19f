package transcript

import (
	"bytes"
	"strings"

	"hookctl/pkg/agent/claude/protocol"
	"hookctl/pkg/conversation"
)

const (
	maxRuns    = 200
	maxCommits = 60
)

// ranCommand takes the result of a shell command, whether it failed or not.
func (r *reader) ranCommand(rec *record, call, result block) {
	run := conversation.Run{Command: call.Input.Command, PowerShell: call.Name == "PowerShell", Line: r.line}
	if strings.Contains(run.Command, " remember ") {
		r.remembered(result.CallID, rec.textOf(result))
	}
	if result.Failed {
		run.ExitCode, run.Output = protocol.CutExitCode(rec.textOf(result))
		if run.ExitCode == 0 {
			return // It was refused.
		}
	} else if job := backgroundID(rec); job != "" {
		r.startJob(conversation.Job{ID: job, Description: call.target()})
		return
	}
	if strings.Contains(run.Command, "commit") {
		r.committed(run, rec.textOf(result))
	}
	if wasStopped := strings.Contains(run.Output, interruption); !wasStopped {
		r.Runs = appendLast(r.Runs, run, maxRuns)
	}
}

// backgroundID names the job that a command became, at once or after a timeout.
func backgroundID(rec *record) string {
	if !bytes.Contains(rec.line, []byte("backgroundTaskId")) {
		return "" // Spares us decoding every command's output.
	}
	return outcomeOf(rec).BackgroundID
}

// committed takes the lines in which git reports a commit: "[main (root-commit) 1a2b3c4] Subject".
func (r *reader) committed(run conversation.Run, output string) {
	reported := false
	for line := range strings.Lines(output) {
		label, subject, _ := strings.Cut(line, "] ")
		space := strings.LastIndexByte(label, ' ')
		hash := label[space+1:]
		if !strings.HasPrefix(label, "[") || space < 0 || !conversation.IsHash(hash) {
			continue
		}
		commit := conversation.Commit{Hash: strings.Clone(hash), Subject: strings.Clone(strings.TrimSpace(subject))}
		r.Commits, reported = appendLast(r.Commits, commit, maxCommits), true
	}
	if !reported && !run.PowerShell && strings.Contains(run.Command, " commit ") {
		run.Output = output
		r.Commits = appendLast(r.Commits, conversation.Commit{Unreported: &run}, maxCommits)
	}
}
