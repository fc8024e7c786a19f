package transcript

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

const maxJobs = 20

// Job is a subagent or a background command that has not been seen to end.
type Job struct {
	ID, Description string
	Subagent        bool
	Line            int
	// awaited marks a job that lasts only as long as its call.
	awaited bool
}

func (in *toolInput) job() string { return cmp.Or(in.JobID, in.ShellID, in.BashID) }

// backgroundID names the job that a command became, at once or after a timeout.
func backgroundID(rec *record) string {
	if !bytes.Contains(rec.line, []byte("backgroundTaskId")) {
		return "" // Spares us decoding every command's output.
	}
	return outcomeOf(rec).BackgroundID
}

func (r *reader) startJob(job Job) {
	job.Line = r.line
	r.Jobs = appendLast(r.Jobs, job, maxJobs)
}

func (r *reader) endJob(id string) {
	r.Jobs = slices.DeleteFunc(r.Jobs, func(job Job) bool { return job.ID == id })
}

// endJobs takes the notifications in a text.
func (r *reader) endJobs(text string) {
	for _, notice := range strings.Split(text, notification)[1:] {
		r.polled(element(notice, "task-id"), notice)
	}
}

// polled takes a report on a job.
func (r *reader) polled(id, report string) {
	if status := element(report, "status"); status != "" && status != "running" && status != "pending" {
		r.endJob(id)
	}
}
