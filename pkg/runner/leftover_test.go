package runner

import (
	"os"
	"strings"
	"testing"
)

func TestLeftoverOutputIsReadToItsEndWhateverCanBeSaved(t *testing.T) {
	var saved strings.Builder
	job := strings.NewReader("0123456789")
	saveUpTo(&saved, job, 4)
	if !strings.HasPrefix(saved.String(), "0123\n... [anything further is not saved") || job.Len() > 0 {
		t.Errorf("saved %q and left %d bytes unread", saved.String(), job.Len())
	}

	var unwritable *os.File
	job = strings.NewReader(strings.Repeat("x", 1<<20))
	if SaveLeftover(unwritable, job); job.Len() > 0 {
		t.Errorf("after a failed write it left %d bytes unread", job.Len())
	}
}
