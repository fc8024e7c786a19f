package transcript

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const extension = ".jsonl"

// OfSubagent is the path of a subagent's transcript, given the main one.
func OfSubagent(main, agentID string) string {
	return filepath.Join(strings.TrimSuffix(main, extension), "subagents", "agent-"+agentID+extension)
}

// StartFolder is where a conversation started, or "" if the client's folder has
// no transcript of it. The session id must be a plain file name.
func StartFolder(claudeDir, sessionID string) (folder string) {
	projects, _ := os.ReadDir(filepath.Join(claudeDir, "projects"))
	for _, project := range projects {
		path := filepath.Join(claudeDir, "projects", project.Name(), sessionID+extension)
		// All projects but one have no such file.
		_ = eachRecordIn(path, everyLine, func(_ int, rec *record) bool { folder = rec.Cwd; return folder == "" })
		if folder != "" {
			break
		}
	}
	return folder
}

// Sessions lists the conversations in the client's folder whose ids start with a plain name.
func Sessions(claudeDir, prefix string) (ids []string) {
	paths, _ := fs.Glob(os.DirFS(claudeDir), "projects/*/"+prefix+"*"+extension)
	for _, path := range paths {
		ids = append(ids, sessionOf(path))
	}
	return ids
}

func sessionOf(path string) string { return strings.TrimSuffix(filepath.Base(path), extension) }
