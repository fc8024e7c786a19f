package ledger

import (
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Kind is what happened to an output.
type Kind string

// The first three are calls. The others are reads of a cut call's full output.
const (
	Left   Kind = "left"   // unchanged
	Tidied Kind = "tidied" // changed, with no text dropped
	Cut    Kind = "cut"
	Read   Kind = "read"   // the first read since the cut
	Reread Kind = "reread" // a further page or search
)

// IsRead tells a read of a recovery file from a call.
func (k Kind) IsRead() bool { return k == Read || k == Reread }

// Entry is one line. A read bears the route and program of the call that was cut.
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
}

const (
	version    = "v1"
	fieldCount = 10
	maxName    = 80
)

// Name is a program's or a file's name as the ledger holds it: short, and free
// of whatever would break a line or drive a terminal.
func Name(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '?'
		}
		return r
	}, strings.ToValidUTF8(text[:min(len(text), maxName)], ""))
}

func (e Entry) line() string {
	return strings.Join([]string{
		version, strconv.FormatInt(e.Time.Unix(), 10), e.Route, string(e.Kind), strconv.Itoa(e.ExitCode), Name(e.Program),
		strconv.Itoa(e.Raw), strconv.Itoa(e.Baseline), strconv.Itoa(e.Sent), Name(e.File),
	}, "\t")
}

// parse reads fields from the end of the line, because a full disk can leave
// the start of an earlier line in front of it.
func parse(line string) (_ Entry, ok bool) {
	line, ok = strings.CutSuffix(line, "\n")
	fields := strings.Split(strings.TrimSuffix(line, "\r"), "\t")
	if !ok || len(fields) < fieldCount {
		return Entry{}, false
	}
	fields = fields[len(fields)-fieldCount:]
	ok = strings.HasSuffix(fields[0], version)
	number := func(field string) int {
		value, err := strconv.Atoi(field)
		ok = ok && err == nil
		return value
	}
	entry := Entry{
		Time: time.Unix(int64(number(fields[1])), 0), Route: fields[2], Kind: Kind(fields[3]), ExitCode: number(fields[4]),
		Program: Name(fields[5]), Raw: number(fields[6]), Baseline: number(fields[7]), Sent: number(fields[8]), File: Name(fields[9]),
	}
	return entry, ok
}
