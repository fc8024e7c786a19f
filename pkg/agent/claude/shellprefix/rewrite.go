package shellprefix

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"hookctl/internal/private"
	"hookctl/pkg/agent/claude/window"
	"hookctl/pkg/filter"
	"hookctl/pkg/hook"
	"hookctl/pkg/output"
	"hookctl/pkg/output/recovery"
)

// Rewrite filters, in place, the file that is this process's stdout. The call's
// input is the exit code, a space and the script that the client ran.
func Rewrite(call hook.Call) error {
	code, clientScript, _ := strings.Cut(string(call.Input), " ")
	exitCode, err := strconv.Atoi(code)
	if err != nil {
		return fmt.Errorf("malformed exit code %.20q", code)
	}
	path, taskID := taskOutput()
	command, found := typedCommand(clientScript)
	if path == "" || !found || countsAsSuccess(command, exitCode) {
		return nil
	}
	printed, err := private.Read(path, filter.MaxSize)
	if err != nil {
		return err
	}
	store := recovery.ForSession(call.Paths.Claude.Dir, recovery.SessionID())
	if store.IsBackground(taskID) {
		return nil
	}
	project, _ := os.Getwd() // The client keeps its shell inside the project.
	_, err = output.Do(call.Paths, output.Job{
		Route: output.Failure, Command: command, ExitCode: exitCode, Output: printed,
		Window: window.Default(exitCode), Project: project, Store: store, ShowPath: call.Paths.Tilde,
		Session: recovery.SessionID(),
		Deliver: func(text string) error { return replaceStart(path, len(printed), text) },
	})
	return err
}

// taskOutput is the path of stdout, if that is a file which the client made for
// one command. Any other file may be the user's.
func taskOutput() (path, taskID string) {
	path, err := stdoutPath()
	taskID, ok := strings.CutSuffix(filepath.Base(path), ".output")
	if err != nil || !ok || filepath.Base(filepath.Dir(path)) != "tasks" {
		return "", ""
	}
	return path, taskID
}

// replaceStart swaps the first size bytes of the file for the text, and keeps
// what a process that outlived the command has added since. The client refuses
// a renamed file. Writing before truncating needs no free space.
func replaceStart(path string, size int, text string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	late, err := io.ReadAll(io.NewSectionReader(file, int64(size), filter.MaxSize))
	if err != nil {
		return err
	}
	content := append([]byte(strings.TrimSuffix(text, "\n")+"\n"), late...)
	if _, err := file.WriteAt(content, 0); err != nil {
		return err
	}
	return file.Truncate(int64(len(content)))
}
