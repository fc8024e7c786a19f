package runner

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/agent/claude/window"
	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/output/recovery"
)

// store is the conversation's folder inside Claude Code, and the temp folder elsewhere.
func (r Request) store(transcriptPath string) recovery.Store {
	return cmp.Or(recovery.ForConversation(transcriptPath), recovery.Temp(r.Paths.Temp))
}

// window is what the Claude Code that runs us will show of our output.
func (r Request) window(transcriptPath string, exitCode int) filter.Window {
	return window.In(r.Paths.Claude, cmp.Or(transcript.StartFolder(transcriptPath), r.Paths.Work), exitCode)
}

// transcript is that of the conversation that runs us, or "". It may search every project's folder.
func (r Request) transcript() string {
	client := r.Paths.Claude
	if file := transcript.Find(client.Dir, client.Session); file != "" || client.Session == "" {
		return file
	}
	return unwrittenTranscript(r.Paths)
}

// unwrittenTranscript is where the transcript would be. Under --no-session-persistence there is
// not even its folder, but the client's temporary files lie in one of the same name.
func unwrittenTranscript(paths config.Paths) string {
	session := filepath.Base(paths.Claude.Session)
	for _, temp := range []string{paths.Temp, "/tmp"} {
		if found, _ := fs.Glob(os.DirFS(temp), "claude*/*/"+session); len(found) == 1 {
			return filepath.Join(paths.Claude.Dir, "projects", path.Base(path.Dir(found[0])), session+".jsonl")
		}
	}
	return transcript.Expect(paths.Claude.Dir, session, paths.Work)
}
