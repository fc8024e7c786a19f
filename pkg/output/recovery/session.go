package recovery

import (
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"hookctl/internal/private"
	"hookctl/internal/strs"
)

// SessionID names the conversation of Claude Code that runs this process, if any.
func SessionID() string { return os.Getenv("CLAUDE_CODE_SESSION_ID") }

// ForSession is ForConversation for a process that knows only the id.
func ForSession(claudeDir, id string) Store {
	if id == "" || filepath.Base(id) != id {
		return Temp()
	}
	projects := filepath.Join(claudeDir, "projects")
	entries, _ := os.ReadDir(projects)
	for _, project := range entries {
		if transcript := filepath.Join(projects, project.Name(), id+".jsonl"); private.Exists(transcript) {
			return ForConversation(transcript)
		}
	}
	// A first command can end before the transcript is written, and one may never be.
	for dir, _ := os.Getwd(); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if project := filepath.Join(projects, projectName(dir)); private.Exists(project) {
			return ForConversation(filepath.Join(project, id+".jsonl"))
		}
	}
	return Temp()
}

// projectName is the client's name for the conversations that start in a folder.
func projectName(dir string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && (strs.IsLetter(byte(r)) || strs.IsDigit(byte(r))) {
			return r
		}
		return '-'
	}, dir)
}

// Mentioned reports cheaply whether a command might name a recovery file: ours,
// or one that the client saved.
func Mentioned(command string) bool {
	return strings.Contains(command, Prefix) || strings.Contains(command, resultsFolder)
}

// MarkBackground notes that the model knows the output file of a task, and may
// read it at any time.
func (s Store) MarkBackground(taskID string) error {
	if err := s.prepare(); err != nil {
		return err
	}
	file, _, err := private.Create(s.backgroundMark(taskID), 0)
	if err != nil {
		return err
	}
	s.prune()
	return file.Close()
}

// IsBackground reports whether MarkBackground was called for the task.
func (s Store) IsBackground(taskID string) bool {
	return private.Exists(s.backgroundMark(taskID))
}

func (s Store) backgroundMark(taskID string) string {
	return filepath.Join(s.Dir, Prefix+"background-"+filepath.Base(taskID))
}
