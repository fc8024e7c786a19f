package filter

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"hookctl/internal/rig"
	"hookctl/pkg/filter/shape"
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

// Each section of the page is a shape. Its examples are excerpts from a recording.
func TestTheManualDescribesEveryShape(t *testing.T) {
	manual, err := os.ReadFile("../../docs/shapes.md")
	rig.Must(t, err)
	for _, s := range slices.Concat(shape.Unwrap(), shape.Noise(), shape.Sampling(), shape.Layout()) {
		mustHave(t, string(manual), "`"+s.Name+"`")
	}
	all := recordings(t)
	example := regexp.MustCompile("(?s)outputs/([\\w-]+)\\.txtar.*?```text\n(.*?)```.*?```text\n(.*?)```")
	examples := example.FindAllStringSubmatch(string(manual), -1)
	if len(examples) == 0 {
		t.Error("the page has no examples")
	}
	for _, parts := range examples {
		in := all[parts[1]].input
		mustHave(t, in.Output, strings.FieldsFunc(parts[2], isExcerptGap)...)
		mustHave(t, shown(in), strings.FieldsFunc(parts[3], isExcerptGap)...)
	}
}

func isExcerptGap(c rune) bool { return c == '⋮' || c == '\n' }
