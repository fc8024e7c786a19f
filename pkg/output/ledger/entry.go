package ledger

import (
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Kind is what happened to an output.
type Kind string

// The first three are calls. The others are reads of text that we had taken away.
const (
	Left   Kind = "left"   // unchanged
	Tidied Kind = "tidied" // changed, with no text dropped
	Cut    Kind = "cut"
	Read   Kind = "read"   // the first read of a cut call's full output
	Reread Kind = "reread" // a further page or search of it
	Moved  Kind = "moved"  // a read of text that a compaction moved to a file
)

// IsRead tells a read of a cut call's full output from any other entry.
func (k Kind) IsRead() bool { return k == Read || k == Reread }

// Origin is the conversation in which something happened. Either part may be unknown.
type Origin struct {
	Project string `json:"project"`
	Session string `json:"session"`
}

// Entry is one line. A read of a full output bears the route and program of the call that was cut.
type Entry struct {
	Time     time.Time
	Route    string
	Kind     Kind
	ExitCode int
	Program  string
	// Raw, Baseline and Sent are bytes: of the output, of what the client would
	// have shown of it, and of what it showed. A read has only Sent.
	Raw, Baseline, Sent int
	// File is the base name of the recovery file.
	File string
	Origin
	// Shown is the path of the file that holds what the model was shown of a cut.
	Shown string
}

const (
	version = "v2"
	maxName = 80
	maxPath = 1024
)

// formats are the versions that we read. A later one only adds fields at the end.
var formats = []struct {
	version string
	fields  int
}{{version, 13}, {"v1", 10}}

// Name is a program's or a file's name as the ledger holds it: short, and free
// of whatever would break a line or drive a terminal.
func Name(text string) string { return printable(text, maxName) }

// CommandName is Name for a command, which it puts on one line.
func CommandName(command string) string {
	return Name(strings.Join(strings.Fields(command[:min(len(command), maxPath)]), " "))
}

// PathName is Name for a path, which may be longer.
func PathName(text string) string { return printable(text, maxPath) }

func printable(text string, size int) string {
	if len(text) <= size && isPlainASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '?'
		}
		return r
	}, strings.ToValidUTF8(text[:min(len(text), size)], ""))
}

func isPlainASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

func (e Entry) line() string {
	return strings.Join([]string{
		version, strconv.FormatInt(e.Time.Unix(), 10), e.Route, string(e.Kind), strconv.Itoa(e.ExitCode),
		Name(e.Program), strconv.Itoa(e.Raw), strconv.Itoa(e.Baseline), strconv.Itoa(e.Sent), Name(e.File),
		PathName(e.Project), Name(e.Session), PathName(e.Shown),
	}, "\t")
}

// parse reads fields from the end of the line, because a full disk can leave
// the start of an earlier line in front of it.
func parse(line string) (_ Entry, ok bool) {
	line, ok = strings.CutSuffix(line, "\n")
	if !ok {
		return Entry{}, false
	}
	fields := make([]string, 0, 16) // This stays off the heap, which counts over a whole ledger.
	for field := range strings.SplitSeq(strings.TrimSuffix(line, "\r"), "\t") {
		fields = append(fields, field)
	}
	for _, format := range formats {
		if start := len(fields) - format.fields; start >= 0 && strings.HasSuffix(fields[start], format.version) {
			if entry, ok := fromFields(fields[start:]); ok {
				return entry, true
			}
		}
	}
	return Entry{}, false
}

func fromFields(fields []string) (_ Entry, ok bool) {
	ok = true
	number := func(field string) int {
		value, err := strconv.Atoi(field)
		ok = ok && err == nil
		return value
	}
	entry := Entry{
		Time: time.Unix(int64(number(fields[1])), 0), Route: fields[2], Kind: Kind(fields[3]),
		ExitCode: number(fields[4]), Program: Name(fields[5]),
		Raw: number(fields[6]), Baseline: number(fields[7]), Sent: number(fields[8]), File: Name(fields[9]),
	}
	if added := fields[10:]; len(added) > 0 {
		entry.Project, entry.Session, entry.Shown = PathName(added[0]), Name(added[1]), PathName(added[2])
	}
	return entry, ok
}
