package filter

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"hookctl/internal/rig"
)

var update = flag.Bool("update", false, "rewrite the golden sections of fixtures/outputs")

// recording is a file in fixtures/outputs: a header with the command, the exit code,
// the mode and the facts that must stay, then the output and the golden result.
type recording struct {
	path    string
	archive *txtar.Archive
	input   Input
	facts   []string
}

func recordings(t testing.TB) map[string]recording {
	paths, err := filepath.Glob("../../fixtures/outputs/*.txtar")
	rig.Must(t, err)
	all := map[string]recording{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		rig.Must(t, err)
		header := map[string][]string{}
		for line := range strings.Lines(string(archive.Comment)) {
			key, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
			header[key] = append(header[key], value)
		}
		exitCode, err := strconv.Atoi(header["exit"][0])
		rig.Must(t, err)
		in := input(header["command"][0], exitCode, string(archive.Files[0].Data))
		for _, mode := range header["mode"] {
			rig.Must(t, in.Options.Mode.UnmarshalText([]byte(mode)))
		}
		all[strings.TrimSuffix(filepath.Base(path), ".txtar")] = recording{path, archive, in, header["keeps"]}
	}
	return all
}

func TestRecordings(t *testing.T) {
	for name, r := range recordings(t) {
		t.Run(name, func(t *testing.T) {
			got := shown(r.input)
			mustHave(t, got, r.facts...)
			if *update {
				r.archive.Files = append(r.archive.Files[:1], txtar.File{Name: "filtered", Data: []byte(got)})
				rig.Must(t, os.WriteFile(r.path, txtar.Format(r.archive), 0o600))
			} else if want := string(r.archive.Files[1].Data); got != want {
				t.Errorf("got this, which -update would accept:\n%s", got)
			}
		})
	}
}

// Each case is an output that a filter which goes by words or by likeness gets wrong.
func TestOutputsThatInviteAWrongCut(t *testing.T) {
	cases, err := os.ReadFile("../../fixtures/outputs/misleading.jsonl")
	rig.Must(t, err)
	for line := range strings.Lines(string(cases)) {
		var c struct {
			Name, Command, Output string
			ExitCode              int      `json:"exit_code"`
			MustKeep              []string `json:"must_keep"`
			MustNotSay            []string `json:"must_not_say"`
		}
		rig.Must(t, json.Unmarshal([]byte(line), &c))
		t.Run(c.Name, func(t *testing.T) {
			in := input(c.Command, c.ExitCode, c.Output)
			text := shown(in)
			mustHave(t, text, c.MustKeep...)
			mustLack(t, text, c.MustNotSay...)
			if !in.Window.fits(text) {
				t.Errorf("the client would cut these %d bytes", len(text))
			}
		})
	}
}
