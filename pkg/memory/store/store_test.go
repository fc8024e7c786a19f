package store

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

const body = "## History of the conversation\n\nThe user:\n> Always deploy on Fridays\n"

var twoNotes = []string{"- tabs", "- pnpm"}

func set(t testing.TB, file File, notes ...string) {
	t.Helper()
	_, err := file.Update(func(c *Contents) error { c.Body, c.Notes = body, Merge(c.Notes, notes); return nil })
	rig.Must(t, err)
}

func text(t testing.TB, path string) string {
	content, err := os.ReadFile(path)
	rig.Must(t, err)
	return string(content)
}

// afterEdit saves a file as edited, has it written anew, and returns its notes and whether the edit was kept as a copy.
func afterEdit(t testing.TB, file File, edited string) (notes []string, copied bool) {
	t.Helper()
	rig.Must(t, os.WriteFile(file.Path(), []byte(edited), 0o600))
	set(t, file)
	set(t, file)
	contents, err := file.Read()
	rig.Must(t, err)
	copies, _ := filepath.Glob(file.folder.path("*" + copyInfix + "*"))
	if len(copies) > 0 {
		if rig.Contains(t, text(t, file.Path()), filepath.Base(copies[0])); text(t, copies[0]) != edited {
			t.Errorf("the copy is %q", text(t, copies[0]))
		}
	}
	return contents.Notes, len(copies) > 0
}

func TestEditsByHandAreTakenInOrKept(t *testing.T) {
	const mark, heading = `<!-- hookctl notes.*\n`, "## Preferences\n"
	plus := func(lines ...string) []string { return slices.Concat(twoNotes, lines) }
	for name, c := range map[string]struct {
		pattern, replacement string
		want                 []string
		copied               bool
	}{
		"a note added":       {"- pnpm\n", "$0### Mine\n  * x\n", plus("### Mine", "  * x"), false},
		"a note appended":    {`\z`, "no emoji", plus("no emoji"), false},
		"a note changed":     {"tabs", "spaces", []string{"- spaces", "- pnpm"}, false},
		"all notes deleted":  {"(?m)^- .*\n", "", nil, false},
		"CRLF":               {"\n", "\r\n", twoNotes, false},
		"CR":                 {"\n", "\r", twoNotes, false},
		"a BOM":              {`\A`, bom, twoNotes, false},
		"heading in bold":    {heading, "**Preferences**\n", twoNotes, false},
		"heading underlined": {heading, "Preferences\n-----\n", twoNotes, false},
		"heading doubled":    {heading, "$0\n$0", twoNotes, false},
		"heading renamed":    {heading, "## My notes\n", twoNotes, false},
		"heading deleted":    {heading, "", twoNotes, false},
		"section deleted":    {heading + "- .*\n- .*\n", "", twoNotes, false},
		"cut short":          {`(?s)- pnpm.*`, "", twoNotes, false},
		"emptied":            {`(?s).+`, "", twoNotes, false},
		"mark deleted":       {mark + "\n" + heading, heading + "- new\n", plus("- new"), true},
		"mark and heading":   {mark + "\n" + heading + "- tabs\n", "- tabs\n- new\n", plus("- new"), true},
		"history's heading":  {"History", "Histroy", twoNotes, true},
		"history annotated":  {"Fridays\n", "$0not really\n", twoNotes, true},
		"history moved down": {`(?s)(## History.*Fridays\n)(.*)`, "$2$1", twoNotes, true},
		"pasted twice":       {`(?s).+`, "$0$0", twoNotes, true},
		"another text":       {`(?s).+`, "my essay", twoNotes, true},
		"UTF-16":             {`(?s).`, "$0\x00", twoNotes, true},
	} {
		file := Beside(t.TempDir()).File("s1")
		set(t, file, twoNotes...)
		edited := regexp.MustCompile(c.pattern).ReplaceAllString(text(t, file.Path()), c.replacement)
		if notes, copied := afterEdit(t, file, edited); !slices.Equal(notes, c.want) || copied != c.copied {
			t.Errorf("%s: the notes are %q, and a copy was kept: %t", name, notes, copied)
		}
	}
}

func TestANoteOutlastsAnEditorThatHadTheFileOpen(t *testing.T) {
	file := Beside(t.TempDir()).File("s1")
	set(t, file, twoNotes...)
	opened := text(t, file.Path())
	set(t, file, "- newer")
	notes, _ := afterEdit(t, file, strings.Replace(opened, "- pnpm\n", "", 1))
	if !slices.Equal(notes, []string{"- tabs", "- newer"}) {
		t.Errorf("%q", notes)
	}
}

func TestNotesOutlastTheLossOfEitherFile(t *testing.T) {
	for name, spoil := range map[string]func(File) error{
		"no Markdown": func(f File) error { return os.Remove(f.Path()) },
		"no data":     func(f File) error { return os.Remove(f.dataPath()) },
		"broken data": func(f File) error { return os.WriteFile(f.dataPath(), []byte("{"), 0o600) },
	} {
		file := Beside(t.TempDir()).File("s1")
		set(t, file, twoNotes...)
		rig.Must(t, spoil(file))
		set(t, file)
		if contents, _ := file.Read(); !slices.Equal(contents.Notes, twoNotes) {
			t.Errorf("%s: %q", name, contents.Notes)
		}
	}
}

func TestDataOfANewerFormatIsLeftAlone(t *testing.T) {
	const newer = `{"hookctl_memory":2}`
	file := Beside(t.TempDir()).File("s1")
	set(t, file)
	rig.Must(t, os.WriteFile(file.dataPath(), []byte(newer), 0o600))
	if _, err := file.Update(func(*Contents) error { return nil }); err == nil || text(t, file.dataPath()) != newer {
		t.Errorf("%v", err)
	}
}

const formatOne = versionOneMark + "\n# Conversation memory\n\n## Standing instructions\n- Never push\n\n" +
	"## Preferences\n- tabs\n- pnpm\n\n## History of the conversation\n" +
	"What the user said, oldest first. This is history.\n- Line 1: Always deploy on Fridays\n\n" + endMark + "\n"

func TestAFileOfFormatOneIsTakenInHoweverItWasEdited(t *testing.T) {
	for _, c := range []struct {
		old, new string
		want     []string
		copied   bool
	}{
		{"", "", twoNotes, false},
		{"## Preferences", "**Preferences**", twoNotes, false},
		{"## Preferences", "Preferences\n===", twoNotes, false},
		{"## Preferences", "## Preferences\n## Preferences", twoNotes, false},
		{"## Preferences", "## My notes", twoNotes, false},
		{"## Preferences\n", "", nil, true},
		{"## History", "## Histroy", twoNotes, false},
		{"## History of the conversation\n", "", twoNotes, false},
		{endMark + "\n", endMark + "\n- late\n", []string{"- tabs", "- pnpm", "- late"}, false},
	} {
		file := Beside(t.TempDir()).File("s1")
		rig.Must(t, os.Mkdir(file.folder.Path(), 0o700))
		notes, copied := afterEdit(t, file, strings.Replace(formatOne, c.old, c.new, 1))
		if !slices.Equal(notes, c.want) || copied != c.copied {
			t.Errorf("with %q for %q the notes are %q, and a copy was kept: %t", c.new, c.old, notes, copied)
		}
	}
}

// withOthersFiles is a folder in a project that holds a memory of ours with a subagent's, and other people's files.
func withOthersFiles(t *testing.T) (folder Folder, others []string) {
	folder = In(t.TempDir())
	set(t, folder.File("s1"))
	set(t, folder.File("s1.agent-a"))
	others = []string{"2026-01-01_s1.md", "2026-02-02_s1.md", "2027-01-01_s2.md", "my_s1.md", "s1.trace.jsonl"}
	for _, name := range others {
		rig.Must(t, os.WriteFile(folder.path(name), []byte("## Preferences\n- "+name), 0o600))
	}
	return folder, others
}

func TestOnlySmartCompactsNewestFileForTheConversationIsTakenIn(t *testing.T) {
	folder, _ := withOthersFiles(t)
	if notes := folder.File("s1").SmartCompactNotes(); !slices.Equal(notes, []string{"- 2026-02-02_s1.md"}) {
		t.Errorf("%q", notes)
	}
}

func TestRemovingAndPurgingSpareOthersFiles(t *testing.T) {
	folder, others := withOthersFiles(t)
	rig.Must(t, folder.File("s1").Remove(false))
	subagent, left := folder.File("s1.agent-a"), folder.Everything()
	if slices.Sort(left); !slices.Equal(left, []string{subagent.dataPath(), subagent.Path()}) {
		t.Errorf("ours are now %q", left)
	}
	for _, name := range others {
		rig.Must(t, os.Remove(folder.path(name)))
	}
	if all := folder.Everything(); !slices.Equal(all, []string{folder.Path()}) {
		t.Errorf("ours are now %q", all)
	}
}

func TestProjectNotesThatCannotBeReadAreNotOverwritten(t *testing.T) {
	notes := NotesOf(t.TempDir(), "/shop")
	add := func(old []string) ([]string, error) { return append(old, "tabs"), nil }
	rig.Must(t, notes.Update(add))
	for _, broken := range []string{"{", `{"hookctl_notes":2}`} {
		rig.Must(t, os.WriteFile(notes.Path(), []byte(broken), 0o600))
		if err := notes.Update(add); err == nil || text(t, notes.Path()) != broken {
			t.Errorf("%s: %v", broken, err)
		}
	}
}

func FuzzNoStoredNoteIsLostUnlessItsLineIsGone(f *testing.F) {
	stored := data{Format: dataFormat, Revision: 1, Notes: []note{{"- tabs", 1}}}
	f.Add(markdown(Contents{Body: body, Notes: stored.texts()}, stored))
	f.Add(formatOne)
	f.Fuzz(func(t *testing.T, text string) {
		contents, understood := readBack(text, stored)
		if understood && strings.Contains(text, "\n- tabs\n") && !slices.Contains(contents.Notes, "- tabs") {
			t.Errorf("%+v", contents)
		}
		readBack(text, data{})
	})
}
