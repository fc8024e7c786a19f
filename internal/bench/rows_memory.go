package main

import (
	"os"
	"path/filepath"
	"time"

	"hookctl/internal/rig"
)

// transcriptSizes are a small transcript, a long day's, and ten times that.
var transcriptSizes = []int{100e3, 10e6, 100e6}

func (w *world) precompact() process {
	return w.hook("precompact", "PreCompact", rig.Fields{"trigger": "auto"}).reading(w.transcript)
}

// remember gives the conversation a transcript of that size, and a memory file.
func (w *world) remember(size int) {
	w.write(w.transcript, w.corpus.long(size))
	w.do(w.precompact())
	_, err := os.Stat(w.memory(session))
	w.note(err)
}

func (w *world) userprompt() process {
	return w.hook("userprompt", "UserPromptSubmit", rig.Fields{"prompt": "Now the next one."})
}

func (w *world) sessionstart(source string) process {
	return w.hook("sessionstart", "SessionStart", rig.Fields{"source": source})
}

// memoryRows are about one conversation.
func memoryRows() []row {
	rows := []row{
		timed("userprompt, before a compaction", 0, idle, (*world).userprompt),
		timed("userprompt, with the pointer", 0, idle, func(w *world) process {
			w.remember(100e3)
			return w.userprompt().printing(session)
		}),
		timed("userprompt, old installation", 0, idle, func(w *world) process {
			return w.age().userprompt().printing(session)
		}),
		timed("sessionstart, a first conversation", 0, idle, func(w *world) process {
			return w.sessionstart("startup")
		}),
		timed("sessionstart, among 1,000 conversations", 0, target{empty: 4}, func(w *world) process {
			w.converse(1000)
			p := w.sessionstart("startup").printing("compact-memory")
			w.do(p) // It builds the last conversation's memory once.
			return p
		}),
		timed("precompact, the memory, old installation", 100e3, target{}, func(w *world) process {
			return w.age().precompact()
		}),
	}
	for _, size := range transcriptSizes {
		bound := map[int]target{100e6: {md5: 1}}[size]
		rows = append(rows,
			timed("precompact, the memory", size, bound, func(w *world) process {
				w.remember(size)
				return w.precompact()
			}),
			timed("sessionstart, the brief", size, bound, func(w *world) process {
				w.remember(size)
				p := w.sessionstart("compact").reading(w.transcript).printing("compact-memory")
				// The summary comes between the two hooks, and takes seconds.
				p.before = func() { w.note(os.Chtimes(w.memory(session), time.Time{}, time.Now().Add(-time.Minute))) }
				return p
			}),
			timed("hookctl memory build", size, bound, func(w *world) process {
				return w.hookctl("memory build", w.write(w.transcript, w.corpus.long(size))).reading(w.transcript)
			}))
	}
	return rows
}

func (w *world) otherTranscript(number int) string {
	return filepath.Join(filepath.Dir(w.transcript), otherSession(number)+".jsonl")
}

// converse gives the project that many earlier conversations, one an hour.
func (w *world) converse(count int) {
	text := w.corpus.long(30e3)
	for number := range count {
		ended := time.Now().Add(-time.Duration(number+1) * time.Hour)
		w.note(os.Chtimes(w.write(w.otherTranscript(number), text), ended, ended))
	}
}

// history gives the project earlier conversations of that size in all.
func (w *world) history(size int) (files []string) {
	w.corpus.many(size, func(number int, text []byte) {
		files = append(files, w.write(w.otherTranscript(number), string(text)))
	})
	return files
}

// historyRows read all past conversations.
func historyRows() (rows []row) {
	for _, size := range []int{1e6, 100e6, 1e9} {
		bound := map[int]target{1e9: {md5: 2, megabytes: 100}}[size]
		rows = append(rows, timed("hookctl recall", size, bound, func(w *world) process {
			return w.hookctl("recall --all why the test fails").reading(w.history(size)...).printing("recall --at")
		}))
	}
	for _, size := range []int{1e6, 30e6, 300e6} {
		bound := map[int]target{300e6: {md5: 3, megabytes: 200}}[size]
		rows = append(rows, timed("hookctl discover", size, bound, func(w *world) process {
			return w.hookctl("discover").reading(w.history(size)...)
		}))
	}
	return rows
}
