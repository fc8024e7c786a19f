package transcript

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"hookctl/internal/private"
	"hookctl/internal/project"
	"hookctl/internal/strs"
)

const (
	extension = ".jsonl"
	// The client cuts a longer name of a project's folder here, and adds a hash.
	longestFolderName = 200
)

// Find returns the path of a conversation's transcript in the client's folder, or "".
func Find(claudeDir, sessionID string) string {
	if sessionID == "" || filepath.Base(sessionID) != sessionID {
		return ""
	}
	for _, folder := range AllFolders(claudeDir) {
		if path := PathIn(folder, sessionID); private.Exists(path) {
			return path
		}
	}
	return ""
}

// Expect is Find for a conversation that is running in dir. Its first command can
// end before the transcript is written, so the path may be where that will be.
func Expect(claudeDir, sessionID, dir string) string {
	if path := Find(claudeDir, sessionID); path != "" || filepath.Base(sessionID) != sessionID {
		return path
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if folder := Folder(claudeDir, dir); private.Exists(folder) {
			return PathIn(folder, sessionID)
		}
	}
	return ""
}

// Folder is where the client keeps the transcripts of conversations that start in dir.
func Folder(claudeDir, dir string) string {
	name := folderName(dir)
	if len(name) > longestFolderName {
		for _, folder := range AllFolders(claudeDir) {
			if strings.HasPrefix(filepath.Base(folder), name[:longestFolderName]) && ProjectOf(folder) == dir {
				return folder
			}
		}
	}
	return filepath.Join(claudeDir, "projects", name[:min(len(name), longestFolderName)])
}

// folderName spells a path as the client does: a hyphen for each UTF-16 unit
// that is not an ASCII letter or digit.
func folderName(dir string) string {
	var name strings.Builder
	for _, r := range dir {
		if r < utf8.RuneSelf && isAlphanumeric(byte(r)) {
			name.WriteRune(r)
		} else {
			name.WriteString("--"[:utf16.RuneLen(r)])
		}
	}
	return name.String()
}

func isAlphanumeric(c byte) bool { return strs.IsLetter(c) || strs.IsDigit(c) }

// AllFolders lists the client's folders of transcripts, one for each project.
func AllFolders(claudeDir string) (folders []string) {
	entries, _ := os.ReadDir(filepath.Join(claudeDir, "projects"))
	for _, entry := range entries {
		folders = append(folders, filepath.Join(claudeDir, "projects", entry.Name()))
	}
	return folders
}

// RepositoryFolders lists the folders of transcripts that belong to the repository
// of dir: those of all its worktrees and of their subfolders.
func RepositoryFolders(claudeDir, dir, home string) []string {
	repository := project.Repository(dir, home)
	worktrees := project.Worktrees(repository)
	return slices.DeleteFunc(AllFolders(claudeDir), func(folder string) bool {
		// Names alone cannot tell shop/api from shop-api, so a transcript decides where it can.
		started := ProjectOf(folder)
		if started == "" {
			isNamed := func(worktree string) bool { return folderName(worktree) == filepath.Base(folder) }
			return !slices.ContainsFunc(worktrees, isNamed)
		}
		return !slices.Contains(worktrees, started) && project.Repository(started, home) != repository
	})
}

// ProjectOf is the folder in which the conversations of a folder of transcripts started, or "".
func ProjectOf(folder string) (started string) {
	const mostTries = 8
	paths := In(folder)
	for _, path := range paths[:min(len(paths), mostTries)] {
		// A conversation that moved here started elsewhere, so one that fits the name is preferred.
		if dir := StartFolder(path); dir != "" && folderName(dir) == filepath.Base(folder) {
			return dir
		} else if started == "" {
			started = dir
		}
	}
	return started
}

// In lists the transcripts of the main conversations in a folder, in no order.
func In(folder string) (paths []string) {
	eachIn(folder, func(_ *os.File, name string) { paths = append(paths, filepath.Join(folder, name)) })
	return paths
}

func eachIn(folder string, yield func(dir *os.File, name string)) {
	dir, err := os.Open(folder)
	if err != nil {
		return
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(0)
	for _, name := range names {
		// Older clients kept their subagents' transcripts here too.
		if strings.HasSuffix(name, extension) && !strings.HasPrefix(name, "agent-") {
			yield(dir, name)
		}
	}
}

// File is a transcript as it was found.
type File struct {
	Path    string
	Size    int64
	Changed time.Time
}

// ChangedSince is In for the transcripts that were written to after a time, newest first.
func ChangedSince(folder string, since time.Time) (files []File) {
	eachIn(folder, func(dir *os.File, name string) {
		if size, changed, regular := describe(dir, name); regular && changed.After(since) {
			files = append(files, File{filepath.Join(folder, name), size, changed})
		}
	})
	slices.SortFunc(files, func(a, b File) int { return b.Changed.Compare(a.Changed) })
	return files
}

// PathIn is the path of a conversation's transcript in a folder.
func PathIn(folder, sessionID string) string { return filepath.Join(folder, sessionID+extension) }

// StartFolder is where the conversation of a transcript started, or "".
func StartFolder(path string) (folder string) {
	file, _, err := private.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	_ = eachLine(file, func(_ int, line []byte) bool {
		var rec struct {
			Cwd string `json:"cwd"`
		}
		decode(line, &rec)
		folder = rec.Cwd
		return folder == ""
	})
	return folder
}

// OfSubagent is the path of a subagent's transcript, given the main one.
func OfSubagent(main, agentID string) string {
	return filepath.Join(strings.TrimSuffix(main, extension), "subagents", "agent-"+agentID+extension)
}

// Sessions lists the conversations in the client's folder whose ids start with a plain name.
func Sessions(claudeDir, prefix string) (ids []string) {
	paths, _ := fs.Glob(os.DirFS(claudeDir), "projects/*/"+prefix+"*"+extension)
	for _, path := range paths {
		ids = append(ids, SessionOf(path))
	}
	return ids
}

// SessionOf is the id of the conversation whose transcript is at a path.
func SessionOf(path string) string { return strings.TrimSuffix(filepath.Base(path), extension) }
