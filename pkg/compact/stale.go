package compact

import (
	"path"
	"slices"
	"strings"
)

// fileHistory is what has happened to one file since the step at hand.
type fileHistory struct {
	// replaced is what edits took out, and shown is what later reads show.
	replaced []replacement
	shown    []string
	// numbered is the next read's text by line, unless an edit comes before it.
	numbered map[int]string
	// superseded is set once all of the file was read or written anew.
	superseded        bool
	edited, mentioned bool
}

// findStale goes back through the conversation, and marks in each copy of a file
// what is no longer in the file, or is shown again later.
func (c *compaction) findStale() {
	files := map[string]*fileHistory{}
	var commands []string
	for _, s := range slices.Backward(c.steps) {
		for p := range s.passages {
			if p.notice.Kind == FileChange {
				files[p.notice.File] = &fileHistory{superseded: true, edited: true}
			}
		}
		history, name := files[s.file()], s.file()
		switch {
		case s.kind == call && s.act.Verb == Runs && s.age <= horizon:
			commands = append(commands, s.act.Subject)
			s.findStaleInOutput(files)
		case name == "":
		case history == nil && s.age > horizon:
			s.outdate()
		default:
			if history == nil {
				history = new(fileHistory)
				files[name] = history
			}
			history.mentioned = history.mentioned || slices.ContainsFunc(commands, func(command string) bool {
				return strings.Contains(command, baseName(name))
			})
			history.visit(s)
		}
	}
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
	yield(s.text)
}

func (h *fileHistory) visit(s *step) {
	s.edited, s.mentioned = h.edited, h.mentioned
	if h.superseded {
		s.outdate()
		return
	}
	for p := range s.copies {
		if p == s.text && !strings.ContainsAny(p.text, "\t→") && !isMarker(p.text) {
			continue // A line such as "File created" is no copy.
		}
		numbers := p.readLines()
		if h.contradicts(p.lines, numbers) {
			h.superseded, s.edited, p.outdated = true, true, true
			return
		}
		text := strings.Join(p.lines, "")
		p.markReplaced(text, h.replaced)
		p.markRepeated(h.shown)
		if s.act.Verb == Reads {
			h.shown = append(h.shown, text)
			h.remember(p.lines, numbers)
			h.superseded = s.act.WholeFile && len(numbers) > 0 && numbers[0] == 1
		}
	}
	if s.act.Verb != Reads {
		for _, change := range s.act.Changes {
			h.replaced = append(h.replaced, replacementOf(change))
		}
		h.edited, h.numbered, h.superseded = true, nil, s.act.Verb == Writes
	}
}

// readLines sets the lines of a copy, and returns the numbers that a tool put in front of them.
func (p *passage) readLines() (numbers []int) {
	p.lines = slices.Collect(strings.Lines(p.text))
	p.stale = make([]bool, len(p.lines))
	if p.field != nil {
		return nil
	}
	numbers = make([]int, len(p.lines))
	for i, line := range p.lines {
		numbers[i], p.lines[i] = cutNumber(line)
	}
	return numbers
}

func (h *fileHistory) remember(lines []string, numbers []int) {
	if h.numbered == nil {
		h.numbered = make(map[int]string, len(numbers))
	}
	for i, number := range numbers {
		if number > 0 {
			h.numbered[number] = lines[i]
		}
	}
}

// contradicts reports that something other than an edit changed the file between two reads.
func (h *fileHistory) contradicts(lines []string, numbers []int) bool {
	for i, number := range numbers {
		if later, ok := h.numbered[number]; ok && strings.TrimSpace(later) != strings.TrimSpace(lines[i]) {
			return true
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

// markReplaced marks the lines that edits took out of the text, which is the lines joined.
func (p *passage) markReplaced(text string, replaced []replacement) {
	// A shorter line, such as a closing brace, says nothing of where it stood.
	const telling = 4
	for _, old := range replaced {
		if p.markAll(text, old) {
			continue
		}
		// The copy may hold only a part of what the edit looked for.
		for _, line := range old.lines[old.first:old.end] {
			if line = strings.TrimSpace(line); len(line) >= telling && strings.Count(text, line) == 1 {
				p.markAll(text, replacement{text: line, end: 1})
			}
		}
	}
}

// markAll marks the changed lines at each place where the text holds the replacement's.
func (p *passage) markAll(text string, old replacement) (found bool) {
	line := 0
	for old.text != "" {
		before, after, ok := strings.Cut(text, old.text)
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
func (p *passage) markRepeated(shown []string) {
	const run, telling, newest = 6, 60, 12
	shown = shown[:min(len(shown), newest)]
	for start := 0; start < len(p.lines) && len(shown) > 0; start += run {
		end := min(start+run, len(p.lines))
		text := strings.TrimSpace(strings.Join(p.lines[start:end], ""))
		repeats := func(later string) bool { return strings.Contains(later, text) }
		if len(text) >= telling && slices.ContainsFunc(shown, repeats) {
			for i := start; i < end; i++ {
				p.stale[i] = true
			}
		}
	}
}

// findStaleInOutput treats the output of a command that names a file, such as cat or grep, as a copy of it.
func (s *step) findStaleInOutput(files map[string]*fileHistory) {
	for name, history := range files {
		if !history.edited || !strings.Contains(s.act.Subject, baseName(name)) {
			continue
		}
		if s.edited = true; s.text.lines == nil {
			s.text.readLines()
		}
		s.text.markReplaced(strings.Join(s.text.lines, ""), history.replaced)
	}
}

// isCurrent reports that no line of the passage is known to be out of date.
func (p *passage) isCurrent() bool { return !p.outdated && !slices.Contains(p.stale, true) }
