package shellprefix

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"hookctl/internal/private"
	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/hook"
)

// heldFor is how long a copy waits for the mod, which asks within milliseconds. Nobody asks
// for the output of a background job, or of an exit code that the client counts as a success.
const heldFor = 30 * time.Second

// heldDir is the folder in which copies wait.
func heldDir(paths config.Paths) string { return filepath.Join(paths.State, "failures") }

// Hold copies the output of a failed command, which is in the file that is this
// process's stdout. The client will read only its start, and then delete it.
func Hold(call hook.Call) error {
	path, session := taskOutput(), call.Paths.Claude.Session
	if path == "" || session == "" {
		return nil
	}
	if conf, err := call.Paths.Load(); err != nil || !conf.Filter.On(call.Paths.Work) {
		return err
	}
	printed, err := private.Read(path, filter.MaxSize)
	if err != nil || len(printed) < filter.MinSize {
		return err
	}
	if err := private.Dir(heldDir(call.Paths)); err != nil {
		return err
	}
	waiting(call.Paths, session)
	held, err := os.CreateTemp(heldDir(call.Paths), session+".")
	if err != nil {
		return err
	}
	_, err = held.WriteString(printed)
	if err = errors.Join(err, held.Close()); err != nil {
		_ = os.Remove(held.Name()) // A part would pass for the whole.
	}
	return err
}

// taskOutput is the path of stdout, if that is a file which the client made for
// one command. Any other file may be the user's.
func taskOutput() string {
	path, err := stdoutPath()
	if err != nil || filepath.Ext(path) != ".output" || filepath.Base(filepath.Dir(path)) != "tasks" {
		return ""
	}
	return path
}

// Take returns the whole output from which the client cut the text that it shows,
// and deletes the copy. The prefix does not learn a call's id, so the text identifies
// the copy. Nothing is found if the client cut nothing, or if differing copies fit.
func Take(paths config.Paths, session, shown string) (whole string, found bool) {
	ambiguous := false
	for _, path := range waiting(paths, session) {
		if text, err := private.Read(path, filter.MaxSize); err == nil && isCutFrom(text, shown) {
			_ = os.Remove(path)
			ambiguous = ambiguous || whole != "" && whole != text
			whole = text
		}
	}
	// The client also trims the end, and replaces bytes that are not UTF-8.
	nothingCut := visible(whole) == visible(shown)
	return whole, whole != "" && !ambiguous && !nothingCut
}

func visible(text string) string {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, ""), replacement, "")
	return strings.TrimRightFunc(text, unicode.IsSpace)
}

// waiting lists the copies of a conversation, and deletes anybody's that have expired.
func waiting(paths config.Paths, session string) (copies []string) {
	entries, _ := os.ReadDir(heldDir(paths))
	for _, entry := range entries {
		path := filepath.Join(heldDir(paths), entry.Name())
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > heldFor {
			_ = os.Remove(path)
		} else if strings.HasPrefix(entry.Name(), session+".") {
			copies = append(copies, path)
		}
	}
	return copies
}

// replacement stands where the client met bytes that are not UTF-8, or cut through a character.
const replacement = string(unicode.ReplacementChar)

// isCutFrom reports whether all that the client shows comes from the output: its start, and
// after the client's mark a later part. A notice of the client's own, which must not be lost, fails that.
func isCutFrom(output, shown string) bool {
	head, tail := splitAtMark(shown)
	rest, ok := strings.CutPrefix(visible(output), visible(head))
	return ok && head != "" && strings.Contains(rest, visible(tail))
}

// HasCutMark reports whether the client has marked a cut in the text that it shows.
func HasCutMark(shown string) bool {
	head, _ := splitAtMark(shown)
	return head != shown
}

// splitAtMark takes out the "... [N characters truncated] ..." that the client puts in the middle.
func splitAtMark(shown string) (head, tail string) {
	const opening, closing = "\n\n... [", " characters truncated] ...\n\n"
	head, tail, marked := strings.Cut(shown, closing)
	if start := strings.LastIndex(head, opening); marked && start >= 0 {
		return head[:start], tail
	}
	return shown, ""
}
