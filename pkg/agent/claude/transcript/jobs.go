package transcript

import (
	"cmp"
	"slices"
	"strings"

	"hookctl/pkg/conversation"
)

const maxJobs = 20

func (in *toolInput) job() string { return cmp.Or(in.JobID, in.ShellID, in.BashID) }

func (r *reader) startJob(job conversation.Job) {
	job.Line = r.line
	r.Jobs = appendLast(r.Jobs, job, maxJobs)
}

func (r *reader) endJob(id string) {
	r.Jobs = slices.DeleteFunc(r.Jobs, func(job conversation.Job) bool { return job.ID == id })
}

// abandonCalls forgets the subagents that a turn ended without. Until its call returns, one has the call's id.
func (r *reader) abandonCalls() {
	r.Jobs = slices.DeleteFunc(r.Jobs, func(job conversation.Job) bool { return r.calls[job.ID].Name != "" })
}

// endJobs takes the notifications in a text.
func (r *reader) endJobs(text string) {
	for _, notice := range strings.Split(text, notification)[1:] {
		r.polled(element(notice, "task-id"), notice)
	}
}

// polled takes a report on a job.
func (r *reader) polled(id, report string) {
	if !slices.Contains([]string{"", "running", "pending"}, element(report, "status")) {
		r.endJob(id)
	}
}
