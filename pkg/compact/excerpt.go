package compact

import (
	"cmp"
	"strconv"
	"strings"

	"hookctl/internal/strs"
)

// droppedTokens is the cost of what was not picked of a passage.
func (r *renderer) droppedTokens(p *passage) int {
	if r.stays(p.whole) {
		return 0
	}
	if p.pieces == nil {
		return p.tokens
	}
	dropped := 0
	for _, piece := range p.pieces {
		if !r.stays(piece.rank) {
			dropped += piece.tokens
		}
	}
	return dropped
}

// isWhole reports that all of a passage stays, if only because markers would cost as much as the rest.
func (r *renderer) isWhole(p *passage) bool {
	if p != p.step.text {
		return r.droppedTokens(p) == 0
	}
	return r.stays(p.whole) || p.isCurrent() && r.droppedTokens(p) <= headerCost
}

// excerpt is what stays of a step's own text, under a marker if anything is amiss.
func (r *renderer) excerpt(p *passage) string {
	warning := ""
	if p.lines != nil || p.outdated {
		warning = p.step.warning()
	}
	switch {
	case !r.isWhole(p):
		kept, warning := withoutSpareMarkers(r.keptLines(p), warning)
		return joinLines([]string{r.textMarker(p, r.keepsAny(p), warning), kept})
	case warning != "" && !strings.Contains(leadingMarkers(p.text), warning):
		return joinLines([]string{markerStart + ":" + warning + "]", p.text})
	}
	return p.text
}

// withoutSpareMarkers takes off the markers that would pile up above a text, one for each
// compaction. The lowest stays, since it leads to the whole text. So does the strongest warning.
func withoutSpareMarkers(text, warning string) (rest, strongest string) {
	for {
		top, below, _ := strings.Cut(text, "\n")
		if !strs.HasPrefix(text, partsStart, keptNotice) || !isMarker(below) {
			return text, warning
		}
		if strings.Contains(top, changedWarning) {
			warning = changedWarning
		} else if strings.Contains(top, doubtWarning) {
			warning = cmp.Or(warning, doubtWarning)
		}
		text = below
	}
}

// shortenedCall is the result of a call that has lost its long fields. What stays of those is shown there.
func (r *renderer) shortenedCall(s *step) []string {
	if s.changesFile() && s.text.lines == nil && !s.act.UserSpoke {
		var newText strings.Builder
		for _, input := range s.inputs {
			newText.WriteString(r.keptLines(input))
		}
		return []string{r.changeMarker(s, newText.String()), newText.String()}
	}
	parts := []string{r.inputMarker(s)}
	for _, input := range s.inputs {
		if r.keepsAny(input) {
			parts = append(parts, "[its "+input.field.Name+":"+s.warning()+"]", r.keptLines(input))
		}
	}
	if len(parts) > 1 {
		parts = append(parts, "[its result:]")
	}
	return append(parts, r.excerpt(s.text))
}

func (r *renderer) keepsAny(p *passage) bool {
	for _, piece := range p.pieces {
		if r.stays(piece.rank) {
			return true
		}
	}
	return r.stays(p.whole)
}

// keptLines are the pieces that stay, with a marker for each gap between them.
func (r *renderer) keptLines(p *passage) string {
	if r.stays(p.whole) {
		return p.text
	}
	if !r.keepsAny(p) {
		return ""
	}
	var text strings.Builder
	var gap []*piece
	endGap := func() {
		if len(gap) > 0 {
			if !strings.HasSuffix(text.String(), "\n") && text.Len() > 0 {
				text.WriteByte('\n')
			}
			text.WriteString(r.gapMarker(gap) + "\n")
		}
		gap = gap[:0]
	}
	for i, piece := range p.pieces {
		// An earlier compaction's header still holds for whatever stays under it.
		if !r.stays(piece.rank) && (i > 0 || !isMarker(piece.text)) {
			gap = append(gap, piece)
			continue
		}
		endGap()
		piece.writeTo(&text)
	}
	endGap()
	return text.String()
}

// writeTo numbers the lines of a written file, as a read of it would.
func (p *piece) writeTo(text *strings.Builder) {
	if !p.passage.isWrittenFile() {
		text.WriteString(p.text)
		return
	}
	number := p.line
	for line := range strings.Lines(p.text) {
		number++
		text.WriteString(strconv.Itoa(number) + "\t" + line)
	}
}

func (p *passage) isWrittenFile() bool {
	return p.field != nil && p.field.Role == NewText && p.step.act.Verb == Writes
}

// fileLines are the numbers of the first and the last of some pieces' lines in their file, or zeros.
func fileLines(pieces []*piece) (first, last int) {
	start, end := pieces[0], pieces[len(pieces)-1]
	switch p := start.passage; {
	case p.isWrittenFile():
		return start.line + 1, end.line + end.lineCount
	case p.lines == nil || p.field != nil:
		return 0, 0
	}
	first, _ = numberRange(start.text)
	for i := len(pieces) - 1; i >= 0 && last == 0; i-- {
		_, last = numberRange(pieces[i].text)
	}
	if first == 0 || last < first {
		return 0, 0
	}
	return first, last
}

// numberRange gives the numbers of a text's first line and of its last numbered
// one. The gaps of an earlier compaction count as the lines that they stand for.
func numberRange(text string) (first, last int) {
	text = text[len(leadingMarkers(text)):]
	first, _ = numbersOf(text)
	for text != "" && last == 0 && first != 0 {
		start := strings.LastIndexByte(text[:len(text)-1], '\n') + 1
		_, last = numbersOf(text[start:])
		text = text[:start]
	}
	return first, last
}

// numbersOf are the numbers that a text's first line stands for, or zeros.
func numbersOf(text string) (first, last int) {
	gap, isGap := strings.CutPrefix(text, gapStart)
	end := strings.IndexAny(gap[:min(len(gap), 30)], ":]")
	if !isGap || end < 0 {
		first, _ = cutNumber(text)
		return first, first
	}
	from, to, _ := strings.Cut(strings.TrimPrefix(gap[:end], "line "), "-")
	first, _ = strconv.Atoi(from) // A gap that only counts its lines gives 0.
	last, _ = strconv.Atoi(to)
	return first, max(first, last)
}

// declarations are the names that were picked to stand for the pieces.
func (r *renderer) declarations(pieces []*piece) string {
	var names []string
	for _, piece := range pieces {
		for _, declaration := range piece.declared {
			if r.stays(declaration.rank) {
				names = append(names, declaration.name)
			}
		}
	}
	return strings.Join(names, ", ")
}
