// Package compactions writes and reads the ledger's records of compactions.
// It is apart from package ledger so that posttool does not link what JSON needs for structs.
package compactions

import (
	"iter"
	"path/filepath"
	"strings"
	"time"

	json "github.com/goccy/go-json"

	"hookctl/internal/private"
	"hookctl/pkg/output/ledger"
)

const opening = `{"version":1,`

// Append adds a record. Many processes may do so at once.
func Append(book ledger.Ledger, record ledger.Compaction) error {
	record.Time = record.Time.UTC().Truncate(time.Second)
	object, err := json.Marshal(record.Cleaned())
	if err != nil {
		return err
	}
	log := book.CompactionLog()
	if err := private.Dir(filepath.Dir(log.Path)); err != nil {
		return err
	}
	return log.Append(append([]byte(opening), object[1:]...))
}

// Read yields every record, oldest first.
func Read(book ledger.Ledger) (iter.Seq[ledger.Compaction], error) {
	text, err := book.CompactionLog().Read()
	return parse(text), err
}

// parse skips lines that are torn or of another version. It reads each
// from its last opening, because a full disk can leave half a line in front.
func parse(text string) iter.Seq[ledger.Compaction] {
	return func(yield func(ledger.Compaction) bool) {
		for line := range strings.Lines(text) {
			var record ledger.Compaction
			start := strings.LastIndex(line, opening)
			if start >= 0 && json.Unmarshal([]byte(line[start:]), &record) == nil && !yield(record.Cleaned()) {
				return
			}
		}
	}
}
