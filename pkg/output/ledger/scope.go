package ledger

import (
	"iter"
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
	if resolved, err := filepath.EvalSymlinks(s.Project); err == nil {
		folders = append(folders, PathName(resolved))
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
	// Sessions are the conversations that were counted, the most recently active first.
	Sessions []string `json:"-"`
	// cuts are the lines of the calls from which the filter dropped text, oldest first.
	cuts []string
}

// Cut is the latest cut for 1, the one before for 2, and so on up to Total.Cut.
func (r Report) Cut(number int) Entry {
	entry, _ := parse(r.cuts[len(r.cuts)-number])
	return entry
}

// Report sums up the part of the ledger, and of its records of compactions, that a scope picks.
func (l Ledger) Report(scope Scope, records iter.Seq[Compaction]) (report Report, err error) {
	text, err := l.log.Read()
	if err != nil {
		return report, err
	}
	var (
		tally      Tally
		compaction compactionTally
		covers     = scope.covers()
		lastActive = map[string]time.Time{}
	)
	for line := range strings.Lines(text) {
		if !strings.Contains(line, scope.Session) {
			continue // This spares the parsing of most lines.
		}
		entry, ok := parse(line)
		if !ok || !covers(entry.Time, entry.Origin) {
			continue
		}
		lastActive[entry.Session] = entry.Time
		if entry.Kind == Moved {
			compaction.addRead(entry)
			continue
		}
		if tally.Add(entry); entry.Kind == Cut {
			report.cuts = append(report.cuts, line)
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
	report.Summary, report.Compaction, report.Sessions = tally.Summary(), compaction.totals(), byRecency(lastActive)
	return report, nil
}

func byRecency(lastActive map[string]time.Time) []string {
	delete(lastActive, "")
	sessions := slices.Sorted(maps.Keys(lastActive))
	slices.SortStableFunc(sessions, func(a, b string) int { return lastActive[b].Compare(lastActive[a]) })
	return sessions
}
