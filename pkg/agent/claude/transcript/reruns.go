package transcript

import (
	"slices"
	"strings"
)

// commandLine is a shell line, cut roughly: a wrong cut only leaves a failure listed.
type commandLine struct {
	folder string
	// steps had to succeed for the line to, and masked ones did not.
	steps, masked []string
}

func cutCommandLine(line string) (c commandLine) {
	for step := range strings.SplitSeq(strings.ReplaceAll(line, " 2>&1", ""), "&&") {
		step = strings.TrimSpace(step)
		if folder, ok := strings.CutPrefix(step, "cd "); ok && !strings.ContainsAny(folder, ";|\n") {
			c.folder = folder
			continue
		}
		if end := strings.IndexAny(step, "|;"); end >= 0 {
			c.masked = append(c.masked, strings.TrimSpace(step[:end]))
		}
		c.steps = append(c.steps, step)
	}
	return c
}

// ranAgain forgets the failures that a later command has settled, for better or worse.
func (r *reader) ranAgain(command string) {
	if len(r.Failures) == 0 {
		return
	}
	later, unsettled := cutCommandLine(command), r.Failures[:0]
	for _, failure := range r.Failures {
		earlier := cutCommandLine(failure.Command)
		isAmong := func(steps []string) bool {
			return (earlier.folder == later.folder || earlier.folder == "" || later.folder == "") && len(earlier.steps) > 0 &&
				!slices.ContainsFunc(earlier.steps, func(step string) bool { return !slices.Contains(steps, step) })
		}
		if failure.Command != command && !isAmong(later.steps) {
			failure.RunSince = failure.RunSince || isAmong(slices.Concat(later.steps, later.masked))
			unsettled = append(unsettled, failure)
		}
	}
	r.Failures = unsettled
}
