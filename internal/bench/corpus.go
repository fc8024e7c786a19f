package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"hookctl/internal/rig"
)

// maxCorpus is how many bytes of transcripts are read. Larger inputs repeat them under new ids.
const maxCorpus = 100e6

// corpus is the raw material of every conversation that is timed.
type corpus struct {
	origin      string
	transcripts []source
	// whole caches the result of compactable.
	whole *corpus
}

// source is a transcript that can be copied many times, and joined to others.
type source struct {
	text []byte
	// ids are the offsets at which the ids of records, messages and calls start.
	ids []int
	// root is the offset of the first record's parent, and last that of the newest record's id.
	root, last int
	compacted  bool
}

const (
	noRecord = "00000000-0000-4000-8000-00000000root"
	// stampSize is how many characters of each id are replaced by the number of the copy.
	stampSize = 4
)

var (
	idStart    = regexp.MustCompile(`[uU]uid":"|"(?:toolu|msg|req)_`)
	nullParent = regexp.MustCompile(`"parentUuid":(?:null|"")`)
	sessionID  = regexp.MustCompile(`"sessionId":"[^"]*"`)
)

// loadCorpus reads the transcripts under some folders. With none it generates some, which are easier than real ones.
func loadCorpus(folders []string) (*corpus, error) {
	if len(folders) == 0 {
		c := &corpus{origin: "generated transcripts; -transcripts takes real ones"}
		for seed := range uint64(8) {
			c.add([]byte(generateTranscript(seed, 1e6)))
		}
		return c, nil
	}
	c, size := &corpus{}, 0
	for _, folder := range folders {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".jsonl" || size > maxCorpus {
				return err
			}
			text, err := os.ReadFile(path)
			if c.add(text) {
				size += len(text)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if size == 0 {
		return nil, errors.New("there is no transcript under " + strings.Join(folders, " or "))
	}
	c.origin = fmt.Sprintf("%d real transcripts of %s in all", len(c.transcripts), spellSize(int64(size)))
	return c, nil
}

// add reports whether the text is the transcript of a main conversation.
func (c *corpus) add(original []byte) bool {
	s := source{root: -1}
	for line := range bytes.Lines(original) {
		var record struct {
			Type, Subtype, UUID string
			IsSidechain         bool
		}
		if json.Unmarshal(line, &record) != nil {
			continue
		}
		line = sessionID.ReplaceAll(bytes.TrimSpace(line), []byte(`"sessionId":"`+session+`"`))
		s.compacted = s.compacted || record.Subtype == "compact_boundary"
		if len(record.UUID) == len(noRecord) && !record.IsSidechain {
			if at := nullParent.FindIndex(line); s.root < 0 && at != nil {
				const key = `"parentUuid":"`
				line = slices.Concat(line[:at[0]], []byte(key+noRecord+`"`), line[at[1]:])
				s.root = len(s.text) + at[0] + len(key)
			}
			if record.Type == "user" || record.Type == "assistant" {
				s.last = len(s.text) + bytes.Index(line, []byte(record.UUID))
			}
		}
		s.text = append(append(s.text, line...), '\n')
	}
	if s.root < 0 || s.last == 0 {
		return false
	}
	for _, at := range idStart.FindAllIndex(s.text, -1) {
		if stamp := s.text[at[1]:min(at[1]+stampSize, len(s.text))]; !bytes.ContainsAny(stamp, "\"\\\n") {
			s.ids = append(s.ids, at[1])
		}
	}
	c.transcripts = append(c.transcripts, s)
	return true
}

// copyOf gives the transcript new ids, and a record to follow. It also returns the id of its newest record.
func (s source) copyOf(number int, parent string) (text []byte, last string) {
	text, stamp := bytes.Clone(s.text), fmt.Sprintf("%0*x", stampSize, number)
	for _, at := range s.ids {
		copy(text[at:], stamp)
	}
	copy(text[s.root:], parent)
	return text, string(text[s.last : s.last+len(noRecord)])
}

// long is one conversation of about that many bytes, in which the transcripts follow each other.
func (c *corpus) long(size int) string {
	var joined, text []byte
	for number, parent := 0, noRecord; len(joined) < size; number++ {
		text, parent = c.transcripts[number%len(c.transcripts)].copyOf(number, parent)
		joined = append(joined, text...)
	}
	return string(wholeLines(joined, size))
}

// many yields separate conversations of about that many bytes in all.
func (c *corpus) many(size int, yield func(number int, text []byte)) {
	for number := 0; size > 0; number++ {
		text, _ := c.transcripts[number%len(c.transcripts)].copyOf(number, noRecord)
		text = wholeLines(text, size)
		yield(number, text)
		size -= len(text)
	}
}

// wholeLines cuts a text at the end of the line in which it reaches a size.
func wholeLines(text []byte, size int) []byte {
	if size >= len(text) {
		return text
	}
	return text[:size+bytes.IndexByte(text[size:], '\n')+1]
}

// generateTranscript has an agent read and test the Go distribution's net/http.
func generateTranscript(seed uint64, size int) string {
	files, _ := filepath.Glob(filepath.Join(goSource(), "net", "http", "*.go"))
	random := rand.New(rand.NewPCG(seed, 4))
	var text rig.Transcript
	for call := 0; text.Len() < size; call++ {
		file := files[random.IntN(len(files))]
		source, _ := os.ReadFile(file)
		excerpt := string(source[:min(len(source), 1<<(7+random.IntN(8)))])
		name := filepath.Base(file)
		if call%20 == 0 {
			text.Prompt(fmt.Sprintf("Look into the test of %s next. Never rename %s.", name, word(random)))
		}
		if call%2 == 0 {
			text.Call("Bash", rig.Fields{"command": "./check " + name}, excerpt, rig.Fields{"stdout": excerpt})
		} else {
			outcome := rig.Fields{"file": rig.Fields{"content": excerpt}}
			text.Call("Read", rig.Fields{"file_path": file}, excerpt, outcome)
		}
	}
	// The ids of calls need room for a stamp.
	return strings.ReplaceAll(text.String(), `"toolu_`, `"toolu_`+strings.Repeat("0", stampSize))
}
