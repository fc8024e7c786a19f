package session

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"hookctl/internal/private"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/config"
	"hookctl/pkg/memory/store"
)

const (
	// recently is how long after a conversation a new one is still told of it.
	recently = 3 * 24 * time.Hour
	// mostCandidates bounds the search past conversations in which nothing was said.
	mostCandidates = 5
)

// startsLog tells which client ran which conversation, since no event names the one before.
// A line is the client's process id, how the conversation started, and the transcript's path.
func startsLog(paths config.Paths) private.Log {
	return private.Log{Path: filepath.Join(paths.State, "starts.log"), Limit: 16 << 10}
}

type start struct{ pid, source, transcript string }

// LogStart notes that this client now runs the conversation.
func (s *Session) LogStart(source string) error {
	line := s.Paths.Claude.PID + "\t" + source + "\t" + s.Transcript
	if s.Paths.Claude.PID == "" || strings.Contains(line, "\n") {
		return nil
	}
	if err := private.Dir(s.Paths.State); err != nil {
		return err
	}
	return startsLog(s.Paths).Append([]byte(line))
}

// loggedStarts are newest first.
func (s *Session) loggedStarts() (starts []start) {
	text, _ := startsLog(s.Paths).Read() // Without it, the transcripts' times decide.
	for line := range strings.Lines(text) {
		pid, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		source, path, _ := strings.Cut(rest, "\t")
		starts = append(starts, start{pid, source, path})
	}
	slices.Reverse(starts)
	return starts
}

// Previous is the conversation before a new one.
type Previous struct {
	store.Outline
	File store.File
	Age  time.Duration
}

// Previous finds the last conversation in which the user said something, and brings its memory up to date.
// After /clear that is the one that this client ran. Else it is the latest that no other client has open.
func (s *Session) Previous(cleared bool) (*Previous, error) {
	var candidates []transcript.File
	if cleared {
		candidates = s.clearedHere()
	}
	if candidates == nil {
		candidates = s.closedRecently()
	}
	for _, candidate := range candidates[:min(len(candidates), mostCandidates)] {
		last, err := s.Session(transcript.SessionOf(candidate.Path), "")
		if err != nil {
			continue // The client did not name this file.
		}
		outline, err := last.currentOutline(candidate.Size)
		if err != nil {
			return nil, err
		}
		if outline.Opening != "" {
			return &Previous{outline, last.File, time.Since(candidate.Changed)}, nil
		}
	}
	return nil, nil
}

// currentOutline writes the file only if the transcript has grown since, and holds words of the user's.
func (s *Session) currentOutline(transcriptSize int64) (store.Outline, error) {
	if outline := s.File.Outline(); outline.TranscriptSize == transcriptSize {
		return outline, nil
	}
	m, err := Build(s.Transcript)
	if m == nil || !m.SpokeSince(0) {
		return store.Outline{}, err
	}
	if _, err := s.write(m, transcriptSize, nil); err != nil {
		return store.Outline{}, err
	}
	s.Prune()
	return s.File.Outline(), nil
}

// clearedHere lists the conversations that this client has cleared in a row, newest first.
// It is nil if the log does not know the client.
func (s *Session) clearedHere() (files []transcript.File) {
	for _, logged := range s.loggedStarts() {
		if logged.pid != s.Paths.Claude.PID || logged.transcript == s.Transcript {
			continue
		}
		if files == nil {
			files = []transcript.File{}
		}
		if info, err := os.Stat(logged.transcript); err == nil && filepath.Dir(logged.transcript) == s.Transcripts {
			files = append(files, transcript.File{Path: logged.transcript, Size: info.Size(), Changed: info.ModTime()})
		}
		if logged.source != "clear" {
			break
		}
	}
	return files
}

// closedRecently is newest first.
func (s *Session) closedRecently() []transcript.File {
	files := transcript.ChangedSince(s.Transcripts, time.Now().Add(-recently))
	files = slices.DeleteFunc(files, func(file transcript.File) bool { return file.Path == s.Transcript })
	if len(files) == 0 {
		return nil
	}
	// A client has open the conversation that it started last.
	openIn, seen := map[string]string{}, map[string]bool{s.Paths.Claude.PID: true}
	for _, logged := range s.loggedStarts() {
		if !seen[logged.pid] && openIn[logged.transcript] == "" {
			openIn[logged.transcript] = logged.pid
		}
		seen[logged.pid] = true
	}
	var closed []transcript.File
	for _, file := range files {
		if len(closed) < mostCandidates && !isRunning(openIn[file.Path]) {
			closed = append(closed, file)
		}
	}
	return closed
}

func isRunning(pid string) bool {
	number, err := strconv.Atoi(pid)
	if err != nil || number <= 0 {
		return false
	}
	process, err := os.FindProcess(number)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	// Windows finds only a process that exists. Elsewhere, signal 0 asks and sends nothing.
	return runtime.GOOS == "windows" || process.Signal(syscall.Signal(0)) == nil
}
