package compact

import (
	"path"
	"slices"
	"strings"

	"hookctl/internal/strs"
)

// fileHistory is what has happened to one file since the step at hand.
type fileHistory struct {
	// replaced is what edits took out, and shown is what later reads show.
	replaced []replacement
	shown    []*passage
	// reads are the later ones up to the next edit.
	reads []*passage
	// reread is set once all of the file was read anew, and rewritten once it
	// changed in ways that replaced does not cover. Either makes a copy useless.
	reread, rewritten bool
	edited, mentioned bool
}

// A copy is compared with so many later reads of its file, and is given up after so
// many later edits. Otherwise the time would grow with the square of their number.
const newestReads, mostEdits = 12, 200

// findStale goes back through the conversation, and marks in each copy of a file
// what is no longer in the file, or is shown again later.
func (c *compaction) findStale() {
	files := map[string]*fileHistory{}
	var commands, modified []string
	for _, s := range slices.Backward(c.steps) {
		for p := range s.passages {
			if p.notice.Kind == FileChange {
				files[p.notice.File] = &fileHistory{rewritten: true, edited: true}
			}
		}
		history, name := files[s.file()], s.file()
		modified = append(modified, s.act.Modifies...)
		switch {
		case s.act.Verb == Runs && s.age <= horizon:
			commands = append(commands, s.act.Subject)
			s.findStaleInOutput(files, s.act.Subject)
		case s.act.Verb == Searches && s.age <= horizon:
			s.findStaleInOutput(files, string(s.call.Input)+s.text.text)
		case name == "":
		case history == nil && s.age > horizon:
			s.outdate()
		default:
			if history == nil {
				history = new(fileHistory)
				files[name] = history
			}
			if slices.ContainsFunc(modified, func(end string) bool { return endsWithPath(name, end) }) {
				history.rewritten, history.edited = true, true
			}
			// Past the horizon we have not read the commands, so any of them may have named the file.
			history.mentioned = history.mentioned || s.age > horizon || namesFile(commands, name)
			history.visit(s)
		}
	}
}

func namesFile(commands []string, file string) bool {
	name := baseName(file)
	return slices.ContainsFunc(commands, func(command string) bool { return strings.Contains(command, name) })
}

func endsWithPath(file, end string) bool {
	folder, found := strings.CutSuffix(file, end)
	return found && (folder == "" || strs.HasSuffix(folder, "/", `\`))
}

func baseName(file string) string { return path.Base(strings.ReplaceAll(file, `\`, "/")) }

func (s *step) outdate() {
	for p := range s.copies {
		p.outdated = true
	}
}

// copies are the passages of a call that hold text of its file.
func (s *step) copies(yield func(*passage) bool) {
	for _, input := range s.inputs {
		if input.field.Role == NewText && !yield(input) {
			return
		}
	}
	showsFile := s.act.Verb == Reads || s.changesFile() && showsLines(s.text.text)
	if showsFile && !isList(s.text.text) {
		yield(s.text)
	}
}

// showsLines tells a change's result with lines of the file from one such as "File created".
func showsLines(result string) bool { return isMarker(result) || strs.Contains(result, "\t", "→") }

func (h *fileHistory) visit(s *step) {
	s.edited, s.mentioned = h.edited, h.mentioned
	if h.reread || h.rewritten {
		s.outdate()
	} else {
		h.markCopies(s)
	}
	if s.changesFile() && !h.rewritten {
		for _, change := range s.act.Changes {
			h.replaced = append(h.replaced, replacementOf(change))
		}
		h.edited, h.reads, h.rewritten = true, nil, s.act.Changes == nil || len(h.replaced) > mostEdits
	}
}

func (h *fileHistory) markCopies(s *step) {
	for p := range s.copies {
		p.readLines()
		if slices.ContainsFunc(h.reads[:min(len(h.reads), newestReads)], p.contradicts) {
			h.rewritten, h.edited, s.edited, p.outdated = true, true, true, true
			return
		}
		p.markReplaced(h.replaced)
		p.markRepeated(h.shown)
		if s.act.Verb == Reads {
			h.shown, h.reads = append(h.shown, p), append(h.reads, p)
			h.reread = s.act.WholeFile && len(p.numbers) > 0 && p.numbers[0] == 1
		}
	}
}

// readLines sets the lines of a copy, without the numbers that a tool put in front of them.
func (p *passage) readLines() {
	p.lines = slices.AppendSeq(make([]string, 0, lineCount(p.text)), strings.Lines(p.text))
	p.stale, p.numbers = make([]bool, len(p.lines)), make([]int, len(p.lines))
	if p.field != nil {
		p.plain = p.text
	}
	for i, line := range p.lines {
		if p.field == nil {
			p.numbers[i], p.lines[i] = cutNumber(line)
		} else if p.isWrittenFile() {
			p.numbers[i] = i + 1
		}
	}
}

func (p *passage) plainText() string {
	if p.plain == "" {
		p.plain = strings.Join(p.lines, "")
	}
	return p.plain
}

// contradicts reports that two reads differ in a line, so something other than an edit has changed the file.
func (p *passage) contradicts(later *passage) bool {
	for i, j := 0, 0; i < len(p.numbers) && j < len(later.numbers); {
		switch {
		case p.numbers[i] == 0 || p.numbers[i] < later.numbers[j]:
			i++
		case later.numbers[j] < p.numbers[i]:
			j++
		case strings.TrimSpace(p.lines[i]) != strings.TrimSpace(later.lines[j]):
			return true
		default:
			i++
		}
	}
	return false
}

// replacement is the text that an edit looked for, and the lines of it that it changed.
type replacement struct {
	text  string
	lines []string
	// The lines before first, and from end on, only told the edit where to apply.
	first, end int
}

func replacementOf(change Change) replacement {
	old, updated := slices.Collect(strings.Lines(change.Old)), slices.Collect(strings.Lines(change.New))
	first, kept := 0, 0
	for shortest := min(len(old), len(updated)); first < shortest && old[first] == updated[first]; {
		first++
	}
	for first+kept < min(len(old), len(updated)) && old[len(old)-1-kept] == updated[len(updated)-1-kept] {
		kept++
	}
	end := len(old) - kept
	if first == end && len(old) > 0 {
		// Nothing was taken out. A line still goes, so that a gap shows where the new ones came in.
		first = max(0, first-1)
		end = first + 1
	}
	return replacement{change.Old, old, first, end}
}

// markReplaced marks the lines that edits took out of the file.
func (p *passage) markReplaced(replaced []replacement) {
	// A shorter line, such as a closing brace, says nothing of where it stood.
	const telling = 4
	for _, old := range replaced {
		if p.markAll(old) {
			continue
		}
		// The copy may hold only a part of what the edit looked for.
		for _, line := range old.lines[old.first:old.end] {
			if line = strings.TrimSpace(line); len(line) >= telling && occursOnce(p.plainText(), line) {
				p.markAll(replacement{text: line, end: 1})
			}
		}
	}
}

func occursOnce(text, part string) bool {
	needle := strs.NeedleOf(part)
	_, rest, found := needle.Cut(text)
	return found && !needle.In(rest)
}

// markAll marks the changed lines at each place where the text holds the replacement's.
func (p *passage) markAll(old replacement) (found bool) {
	text, line, needle := p.plainText(), 0, strs.NeedleOf(old.text)
	for old.text != "" {
		before, after, ok := needle.Cut(text)
		if !ok {
			break
		}
		line += strings.Count(before, "\n")
		for i := old.first; i < old.end; i++ {
			p.stale[line+i] = true
		}
		text, line, found = after, line+strings.Count(old.text, "\n"), true
	}
	return found
}

// markRepeated marks each run of lines that a later read shows again.
func (p *passage) markRepeated(shown []*passage) {
	const run, telling = 6, 60
	shown = shown[:min(len(shown), newestReads)]
	for start := 0; start < len(p.lines) && len(shown) > 0; start += run {
		end := min(start+run, len(p.lines))
		text := strings.TrimSpace(strings.Join(p.lines[start:end], ""))
		if len(text) < telling {
			continue
		}
		needle := strs.NeedleOf(text)
		if slices.ContainsFunc(shown, func(later *passage) bool { return needle.In(later.plainText()) }) {
			for i := start; i < end; i++ {
				p.stale[i] = true
			}
		}
	}
}

// findStaleInOutput treats the output of a call such as cat or grep as a copy of each file that naming holds.
func (s *step) findStaleInOutput(files map[string]*fileHistory, naming string) {
	if isList(s.text.text) {
		return
	}
	for name, history := range files {
		if !history.edited || !strings.Contains(naming, baseName(name)) {
			continue
		}
		if s.edited = true; s.text.lines == nil {
			s.text.readLines()
		}
		s.text.markReplaced(history.replaced)
		s.text.outdated = s.text.outdated || history.rewritten
	}
}

// isCurrent reports that no line of the passage is known to be out of date.
func (p *passage) isCurrent() bool { return !p.outdated && !slices.Contains(p.stale, true) }
