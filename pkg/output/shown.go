package output

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"hookctl/internal/private"
	"hookctl/pkg/filter"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/recovery"
)

// Cut is one cut output, as it was printed and as the model read it.
type Cut struct {
	Command  string `json:"command"`
	FullPath string `json:"full_path"`
	Full     string `json:"full"`
	Shown    string `json:"shown"`
}

// shownSuffix ends the name of a file that holds what the model was shown of a
// cut: the quoted command, the quoted path of the full output, then the text.
const shownSuffix = ".shown"

// saveShown keeps the filtered text in the store, where it is as private as the
// full output and is pruned with it. It returns no path if it cannot.
func (j Job) saveShown(text, recoveryPath string) (path string) {
	content := strconv.Quote(j.Command) + "\n" + strconv.Quote(recoveryPath) + "\n" + text
	path = strings.TrimSuffix(j.Store.Path(content), ".txt") + shownSuffix
	if j.Store.Save(path, content) != nil {
		return ""
	}
	return path
}

// ErrCutGone reports a cut whose texts were pruned, or never kept.
var ErrCutGone = errors.New("its text is no longer kept")

// CutOf loads the texts of a cut that the ledger lists.
func CutOf(entry ledger.Entry) (Cut, error) {
	cut, err := ShownOf(entry)
	if err == nil {
		cut.Full, err = private.Read(cut.FullPath, filter.MaxSize)
	}
	if errors.Is(err, os.ErrNotExist) {
		err = ErrCutGone
	}
	return cut, err
}

// ShownOf is CutOf without the full output, which may be large.
func ShownOf(entry ledger.Entry) (cut Cut, err error) {
	if !strings.HasPrefix(filepath.Base(entry.Shown), recovery.Prefix) {
		return cut, ErrCutGone
	}
	content, err := private.Read(entry.Shown, filter.MaxSize)
	if err != nil {
		return cut, err
	}
	command, rest, _ := strings.Cut(content, "\n")
	fullPath, text, _ := strings.Cut(rest, "\n")
	var badCommand, badPath error
	cut.Command, badCommand = strconv.Unquote(command)
	cut.FullPath, badPath = strconv.Unquote(fullPath)
	if cut.Shown = text; badCommand != nil || badPath != nil {
		return Cut{}, fmt.Errorf("%s is damaged", entry.Shown)
	}
	return cut, nil
}
