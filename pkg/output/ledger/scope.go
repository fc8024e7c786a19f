package ledger

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Scope picks a part of the ledger. Its zero value picks all.
type Scope struct {
	Since time.Time `json:"since,omitzero"`
	// Project is a folder. It covers the folders below it.
	Project string `json:"project,omitempty"`
	// Session is a conversation's id, or the start of one.
	Session string `json:"session,omitempty"`
}

// covers returns the scope's test. The client may spell a project with or without its symlinks.
func (s Scope) covers() func(time.Time, Origin) bool {
	folders := []string{PathName(s.Project)}
	if real, err := filepath.EvalSymlinks(s.Project); err == nil {
		folders = append(folders, PathName(real))
	}
	return func(when time.Time, origin Origin) bool {
		holdsOrigin := func(folder string) bool {
			rest, err := filepath.Rel(folder, origin.Project)
			return err == nil && filepath.IsLocal(rest)
		}
		inProject := s.Project == "" || slices.ContainsFunc(folders, holdsOrigin)
		return inProject && !when.Before(s.Since) && strings.HasPrefix(origin.Session, s.Session)
	}
}

// Report is all that the ledger holds for a scope.
type Report struct {
	Summary
	Compaction CompactionTotals `json:"compaction"`
	// Cuts are the calls from which the filter dropped text, newest first.
	Cuts []Entry `json:"-"`
	// Sessions are the conversations that were counted, the most recently active first.
	Sessions []string `json:"-"`
}

// Report sums up the part of the ledger that a scope picks.
func (l Ledger) Report(scope Scope) (report Report, err error) {
	entries, err := l.All()
	if err != nil {
		return report, err
	}
	records, err := l.Compactions()
	if err != nil {
		return report, err
	}
	var (
		tally      Tally
		compaction compactionTally
		covers     = scope.covers()
		lastActive = map[string]time.Time{}
	)
	for entry := range entries {
		if !covers(entry.Time, entry.Origin) {
			continue
		}
		lastActive[entry.Session] = entry.Time
		if entry.Kind == Moved {
			compaction.addRead(entry)
			continue
		}
		if tally.Add(entry); entry.Kind == Cut {
			report.Cuts = append(report.Cuts, entry)
		}
	}
	for record := range records {
		if !covers(record.Time, record.Origin) {
			continue
		}
		if compaction.add(record); record.Time.After(lastActive[record.Session]) {
			lastActive[record.Session] = record.Time
		}
	}
	slices.Reverse(report.Cuts)
	report.Summary, report.Compaction, report.Sessions = tally.Summary(), compaction.totals(), byRecency(lastActive)
	return report, nil
}

func byRecency(lastActive map[string]time.Time) []string {
	delete(lastActive, "")
	sessions := slices.Sorted(maps.Keys(lastActive))
	slices.SortStableFunc(sessions, func(a, b string) int { return lastActive[b].Compare(lastActive[a]) })
	return sessions
}
