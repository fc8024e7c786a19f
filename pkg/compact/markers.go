package compact

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"hookctl/internal/strs"
)

// This file words all that we say to the model. Markers are never trusted when they
// come back: text that only looks like one is archived like any other.
const (
	markerStart = "[hookctl"
	listStart   = markerStart + " folded "
	partsStart  = markerStart + ": parts of "
	gapStart    = "[… "
	keptNotice  = markerStart + " kept this notice from the client:]\n"
	noResult    = markerStart + ": this call has no result]"

	changedWarning = " File changed since."
	doubtWarning   = " File may have changed since."
)

// PrefaceStart begins the first message of a compacted conversation, which names the archive.
const PrefaceStart = markerStart + " shortened this conversation."

func isMarker(text string) bool { return strings.HasPrefix(text, markerStart) }
func isList(text string) bool   { return strings.Contains(leadingMarkers(text), listStart) }

// isOurs tells our own messages from a user's, who may quote a marker to ask about it.
func isOurs(message string) bool {
	onlyMarkers := leadingMarkers(message) == message && strings.HasSuffix(message, "]")
	return strings.HasPrefix(message, keptNotice) || onlyMarkers
}

// leadingMarkers are the lines that earlier compactions have put above a text.
func leadingMarkers(text string) string {
	rest := text
	for isMarker(rest) {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return text[:len(text)-len(rest)]
}

func (r *renderer) preface() string {
	return PrefaceStart + " Nothing was summarised: what stays is exact, and brackets mark what left. " +
		"All of it, with old reminders and thinking, is in " + r.Folder + "/" + r.name + ". " +
		"FILE@N+M means: Read FILE in that folder with offset N and limit M. " +
		"A file's text is as of the call that shows it: " +
		"where the file has changed since, replaced lines are left out and line numbers may have shifted. " +
		"Some old calls lack their long arguments: give new calls all of theirs, and never write these markers.]"
}

func (s span) String() string { return fmt.Sprintf("@%d+%d", s.first, s.count) }

func (r *renderer) place(at span) string { return r.name + at.String() }

// warning says that the text of a file may not be current: it was edited, or a later command named it.
func (s *step) warning() string {
	switch {
	case s.edited:
		return changedWarning
	case s.mentioned:
		return doubtWarning
	}
	return ""
}

// textMarker heads a text of which only parts, or nothing, stay.
func (r *renderer) textMarker(p *passage, partly bool, warning string) string {
	if partly {
		return partsStart + r.place(p.saved) + "." + warning + "]"
	}
	return fmt.Sprintf("%s moved to %s: %s]", markerStart, r.place(p.saved), r.outcome(p.step))
}

// changeMarker stands for all of an edit or a write, and heads what stays of its new text.
func (r *renderer) changeMarker(s *step, newText string) string {
	if newText == "" {
		return fmt.Sprintf("%s moved to %s: %s]", markerStart, r.place(s.saved), r.outcome(s))
	}
	return fmt.Sprintf("%s: done, see %s.%s New text:]", markerStart, r.place(s.saved), s.warning())
}

// inputMarker stands for the long fields of any other call.
func (r *renderer) inputMarker(s *step) string {
	var names []string
	start := ""
	for _, input := range s.inputs {
		names = append(names, input.field.Name)
		if input.text == s.act.Subject && !r.keepsAny(input) {
			start = ", which starts: " + clip(oneLine(input.text), longestSubject)
		}
	}
	place := r.place(s.inputs[0].saved.through(s.inputs[len(s.inputs)-1].saved))
	return fmt.Sprintf("%s moved to %s this call's %s%s]", markerStart, place, strings.Join(names, ", "), start)
}

func (r *renderer) gapMarker(gap []*piece) string {
	end := gap[len(gap)-1]
	what := strs.Count(end.line+end.lineCount-gap[0].line, "line")
	if first, last := fileLines(gap); first > 0 && first == last {
		what = fmt.Sprint("line ", first)
	} else if first > 0 {
		what = fmt.Sprintf("%d-%d", first, last)
	}
	if names := r.declarations(gap); names != "" {
		what += ": " + names
	}
	return gapStart + what + "]"
}

func mediaMarker(file string) string {
	return markerStart + " moved an image or a document to " + file + "]"
}

func (r *renderer) noticeMarker(p *passage) string {
	if p.notice.Kind == Skill {
		return markerStart + " moved the skill's text to " + r.place(p.saved) + ". Read it before following it.]"
	}
	return fmt.Sprintf("%s moved a report to %s]", markerStart, r.place(p.saved))
}

func (r *renderer) noticesMarker(steps []*step) string {
	first, last := steps[0], steps[len(steps)-1]
	count, place := strs.Count(len(steps), "message"), r.place(first.saved.through(last.saved))
	start := clip(oneLine(cmp.Or(first.text.notice.Gist, first.text.text)), longestOutcome)
	return fmt.Sprintf("%s moved %s from the client to %s: %s]", markerStart, count, place, start)
}

func (r *renderer) listHeader(steps []*step) string {
	calls := 0
	for _, s := range steps {
		if s.kind == call {
			calls++
		}
	}
	var counts []string
	if calls > 0 {
		counts = append(counts, strs.Count(calls, "earlier call"))
	}
	if calls < len(steps) {
		counts = append(counts, strs.Count(len(steps)-calls, "message"))
	}
	place := r.place(steps[0].saved.through(steps[len(steps)-1].saved))
	return listStart + strings.Join(counts, " and ") + " into " + place + "]"
}

const (
	longestSubject = 110
	longestOutcome = 70
)

// entries give each listed call a line. Edits of one file that follow each other share theirs.
func (r *renderer) entries(steps []*step) (lines []string) {
	for i := 0; i < len(steps); i++ {
		first, count, listed := steps[i], 1, r.stays(steps[i].listed)
		for ; i+1 < len(steps) && first.succeeded(Edits) && steps[i+1].succeeded(Edits); i++ {
			if steps[i+1].act.Subject != first.act.Subject {
				break
			}
			count, listed = count+1, listed || r.stays(steps[i+1].listed)
		}
		if listed {
			lines = append(lines, r.entry(steps[i+1-count:i+1]))
		}
	}
	return lines
}

func (r *renderer) entry(steps []*step) string {
	s := steps[0]
	place := s.saved.through(steps[len(steps)-1].saved).String()
	if isList(s.text.text) {
		return "- an earlier list of calls " + place
	}
	outcome := r.outcome(s)
	if len(steps) > 1 {
		outcome = strs.Count(len(steps), "edit") + " applied"
	}
	subject := s.act.Subject
	if len(subject) > longestSubject && s.act.Purpose != "" {
		subject = "(" + s.act.Purpose + ")"
	}
	if r.Project != "" {
		subject = strings.TrimPrefix(subject, "cd "+r.Project+" && ")
		subject = strings.ReplaceAll(strings.ReplaceAll(subject, r.Project+"/", ""), r.Project+`\`, "")
	}
	return fmt.Sprintf("- %s %s → %s %s", s.call.Tool, clip(oneLine(subject), longestSubject), outcome, place)
}

// outcome says in a few words what came of a call. It quotes the output, and does not judge it.
func (r *renderer) outcome(s *step) string {
	if s.kind != call {
		return strs.Count(lineCount(s.text.text), "line")
	}
	text := strings.TrimSpace(s.text.text)
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	first, last := numberRange(s.text.text)
	var outcome string
	switch {
	case s.succeeded(Edits):
		outcome = "applied"
	case s.succeeded(Writes):
		outcome = "written"
	case s.succeeded(Reads) && first > 0:
		outcome = fmt.Sprintf("lines %d-%d", first, last)
	case isMarker(text):
		outcome = "shortened before"
	case len(s.result.Media) > 0:
		outcome = s.mediaFiles[0]
	case text == lastLine && !s.text.outdated:
		outcome = `"` + clip(text, longestOutcome) + `"`
	case s.act.Verb == Runs:
		outcome = fmt.Sprintf(`%d lines, ending "%s"`, lineCount(text), clip(oneLine(lastLine), longestOutcome))
	default:
		outcome = strs.Count(lineCount(text), "line")
	}
	if s.result.Failed {
		outcome = "FAILED, " + outcome
	}
	if s.hasReminder(Skill) {
		outcome += ", with the skill's text"
	}
	for p := range s.copies {
		if names := r.declarations(p.pieces); names != "" {
			outcome += " (" + names + ")"
		}
	}
	return outcome
}

// oneLine is the start of a text with single spaces for all its spacing.
func oneLine(text string) string {
	return strings.Join(strings.Fields(clip(text, 4*longestSubject)), " ")
}

// clip shortens a text to about the given number of bytes.
func clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	return text[:size] + "…"
}
