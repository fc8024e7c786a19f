package compact

import (
	"math"
	"strconv"
	"strings"

	"hookctl/internal/strs"
)

// rank is a place in compaction.picks. A thing stays if its rank is below the count of picks that fit.
type rank int

const (
	always rank = -1
	never  rank = math.MaxInt
)

// passage is one text of a step, which can stay in part.
type passage struct {
	step   *step
	text   string
	tokens int
	// field is set for a call's input, and notice for a reminder or a generated message.
	field  *Field
	notice Notice
	// free marks what the client puts at the start of every conversation. It costs no budget.
	free  bool
	saved span

	// whole is when all of the text stays. Otherwise its pieces decide.
	whole  rank
	pieces []*piece
	// lines and stale are set for the text of a file. Stale lines are no longer in it.
	lines []string
	stale []bool
	// numbers are those of the lines in their file, or 0. plain is the lines joined.
	numbers []int
	plain   string
	// outdated marks a text of which nothing is known to be current.
	outdated bool
}

// piece is a few whole lines that stay or go together.
type piece struct {
	passage *passage
	text    string
	// line is the index of the first line in the passage.
	line, lineCount int
	tokens          int
	stale           bool
	rank            rank
	// declared are the names that the lines define. A marker can give those in their place.
	declared []*declaration

	names []int32
	worth float64
}

type declaration struct {
	name string
	rank rank
}

// A piece ends at a blank line once it has shortPiece bytes, and at any line once it has longPiece.
const (
	shortPiece = 400
	longPiece  = 800
)

// split cuts the passage into pieces, so that no piece mixes stale and current lines.
func (p *passage) split() {
	start, end, first, line := 0, 0, 0, 0
	for text := range strings.Lines(p.text) {
		end += len(text)
		line++
		full := end-start >= longPiece || end-start >= shortPiece && isBlank(text)
		// Our own earlier markers at the top are a piece apart, since they explain all the rest.
		headerEnds := start == 0 && isMarker(text) && !isMarker(p.text[end:])
		full = full && !isMarker(text)
		if full || headerEnds || p.breaksAt(line, end) {
			p.addPiece(p.text[start:end], first, line-first)
			start, first = end, line
		}
	}
}

func isBlank(line string) bool {
	_, content := cutNumber(line)
	return strings.TrimSpace(content) == ""
}

func (p *passage) breaksAt(line, offset int) bool {
	return offset == len(p.text) || p.isStale(line) != p.isStale(line-1)
}

func (p *passage) isStale(line int) bool { return line < len(p.stale) && p.stale[line] }

func (p *passage) addPiece(text string, line, lineCount int) {
	p.pieces = append(p.pieces, &piece{
		passage: p, text: text, line: line, lineCount: lineCount,
		tokens: 1 + p.tokens*len(text)/max(1, len(p.text)), stale: p.isStale(line), rank: never,
	})
}

// splitWords is split for a user's message, where a paste and a question may share one endless line.
func (p *passage) splitWords() {
	line := 0
	for rest := p.text; rest != ""; {
		end := min(len(rest), 2*longPiece)
		if end < len(rest) {
			end = lastBreak(rest[:end+1])
		}
		p.addPiece(rest[:end], line, strings.Count(rest[:end-1], "\n")+1)
		line += strings.Count(rest[:end], "\n")
		rest = rest[end:]
	}
}

// lastBreak is the last place before the text's end that follows a line, a word or at least a character.
func lastBreak(text string) int {
	for _, mark := range []byte{'\n', ' '} {
		if i := strings.LastIndexByte(text[:len(text)-1], mark); i > 0 {
			return i + 1
		}
	}
	end := len(text) - 1
	for end > 1 && text[end]&0xC0 == 0x80 {
		end--
	}
	return end
}

// cutNumber parts a line of a read from the number in front of it. A line without one has number 0.
func cutNumber(line string) (number int, content string) {
	rest := strings.TrimLeft(line, " ")
	digits := 0
	for digits < len(rest) && strs.IsDigit(rest[digits]) {
		digits++
	}
	if digits == 0 {
		return 0, line
	}
	content, ok := strings.CutPrefix(rest[digits:], "\t")
	if !ok {
		content, ok = strings.CutPrefix(content, "→") // as older clients wrote it
	}
	if !ok {
		return 0, line
	}
	number, _ = strconv.Atoi(rest[:digits])
	return number, content
}

// lineCount is that of a text whose last line need not end in a line break.
func lineCount(text string) int { return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1 }
