package output

import (
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/recovery"
	"hookctl/pkg/shell"
)

// CountRead charges size bytes, which an agent has read from the file at path,
// to the call or the compaction that put them there. Any other file is ignored.
func CountRead(paths config.Paths, reader ledger.Origin, path string, size int) {
	if paths.State != "" {
		countRead(ledger.In(paths.State), reader, path, size)
	}
}

// record adds a call to the ledger. A failure to do so has no reader: the error
// log is in the same folder, and a warning would cost the agent tokens.
func (j Job) record(book ledger.Ledger, line shell.Line, result filter.Result, recoveryPath string) {
	entry, isRead := j.entry(line, result, recoveryPath), false
	for _, path := range line.RecoveryFiles {
		if countRead(book, entry.Origin, path, entry.Sent) {
			isRead, entry.Sent = true, 0
		}
	}
	if isRead || !j.filterable() {
		return
	}
	if result.Dropped {
		entry.Shown = j.saveShown(result.Text, recoveryPath)
	}
	_ = book.Append(entry)
}

func countRead(book ledger.Ledger, reader ledger.Origin, path string, size int) (ours bool) {
	name := ledger.Name(filepath.Base(path))
	read := ledger.Entry{Time: time.Now(), Kind: ledger.Moved, Sent: size, File: name, Origin: reader}
	if strings.HasPrefix(name, recovery.MovedPrefix) {
		_ = book.Append(read)
		return true
	}
	for last := range book.Recent(name) {
		if last.File != name {
			continue
		}
		read.Route, read.Program, read.Kind = last.Route, last.Program, ledger.Reread
		if last.Kind == ledger.Cut {
			read.Kind = ledger.Read
		}
		_ = book.Append(read)
		return true
	}
	return false
}

func (j Job) entry(line shell.Line, result filter.Result, recoveryPath string) ledger.Entry {
	entry := ledger.Entry{
		Time: time.Now(), Route: string(j.Route), Kind: ledger.Left, ExitCode: j.ExitCode, Program: line.Name,
		Raw: len(j.Output), Baseline: shown(j.Window, j.Output),
		Origin: ledger.Origin{Project: j.Project, Session: j.Session},
	}
	entry.Sent = entry.Baseline
	if result.Changed {
		entry.Kind, entry.Sent = ledger.Tidied, len(result.Text)
	}
	if result.Dropped {
		entry.Kind, entry.File = ledger.Cut, filepath.Base(recoveryPath)
	}
	return entry
}

// shown is how many bytes of the text pass a window, which counts characters.
func shown(window filter.Window, text string) int {
	if window.Shown(len(text)) == len(text) {
		return len(text)
	}
	text = text[:min(len(text), utf8.UTFMax*(window.Limit+1))] // That much is past the limit in any script.
	characters := utf8.RuneCountInString(text)
	return int(int64(len(text)) * int64(window.Shown(characters)) / int64(characters))
}
