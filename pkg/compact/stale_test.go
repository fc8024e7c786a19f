package compact_test

import (
	"fmt"
	"strings"
	"testing"

	"hookctl/internal/rig"
)

// again goes on from the result of a compaction.
func (s *script) again(t *testing.T) *script {
	t.Helper()
	result, _ := s.run(t)
	s.messages = result.Messages
	return s
}

func TestACopyGoesWhenItsFileChangedInWaysThatWeCannotTell(t *testing.T) {
	edit := func(result string) func(*script) {
		input := rig.Fields{"file_path": "/p/cart.go", "old_string": "cartPart0", "new_string": "cartFirst"}
		return func(s *script) { s.call("Edit", input, result) }
	}
	for name, change := range map[string]func(*script){
		"editor": func(s *script) {
			s.user("Go on.").remind("<system-reminder>\nNote: /p/cart.go changed on disk since you last read it.")
		},
		"command": func(s *script) {
			s.bash("make fmt", "ok\n[This command modified 7 files you've previously read: "+
				"a.go, cart.go and 5 more. Call Read before editing.]")
		},
		"notebook": func(s *script) {
			s.call("NotebookEdit", rig.Fields{"notebook_path": "/p/cart.go", "new_source": "x"}, "Updated cell")
		},
		"before an edit": edit("Updated. (note: the file had been modified on disk since you last read it)"),
		"by the user":    edit("Updated.  The user modified your proposed changes before accepting them. "),
		"endless edits": func(s *script) {
			for i := range 202 {
				s.edit("cart.go", fmt.Sprint("a", i), "b")
			}
		},
	} {
		for size, content := range map[string]string{"long": code("cart", 12), "short": "start of cart 3"} {
			t.Run(name+", "+size, func(t *testing.T) {
				s := begin().explore(20).agent(prose("Look", 9)).read("cart.go", content).agent(prose("Seen", 9))
				_, text := s.bash("true", "").run(t)
				rig.Contains(t, text, "start of cart 3")
				change(s)
				_, text = s.agent("Done with cart.go.").bash("true", "").run(t)
				rig.Lacks(t, text, "start of cart 3")
			})
		}
	}
}

func TestACommandOutdatesOnlyTheFilesThatItModified(t *testing.T) {
	s := begin().explore(20).read("minicart.go", code("cart", 5))
	s.bash("make fmt", "[This command modified 1 file you've previously read: cart.go. Call Read before editing.]")
	_, text := s.run(t)
	rig.Contains(t, text, "start of cart 3")
}

func TestAWriteThatTheUserChangedIsNotShownAsTheFile(t *testing.T) {
	const result = "File created. The user modified your proposed content before accepting it."
	s := begin().explore(20).call("Write", rig.Fields{"file_path": "/p/cart.go", "content": code("cart", 12)}, result)
	_, text := s.agent("On with cart.go.").bash("true", "").run(t)
	rig.Contains(t, text, result)
	rig.Lacks(t, text, "start of cart 3")
}

func TestOutputThatShowedAFileLosesItsReplacedLines(t *testing.T) {
	const old = `say("start of cart 3")`
	cart, search := code("cart", 12), rig.Fields{"pattern": "say", "output_mode": "content"}
	for name, s := range map[string]*script{
		"search": begin().explore(20).call("Grep", search, "cart.go\n"+cart).edit("cart.go", old, "x"),
		"cat, and a read after the edit": begin().explore(20).bash("cat cart.go", cart).edit("cart.go", old, "x").
			read("cart.go", strings.Replace(cart, old, "x", 1)),
	} {
		if _, text := s.agent("On with cart.go.").bash("true", "").run(t); strings.Contains(text, old+"\n\tsay") {
			t.Errorf("%s: the old line stays", name)
		}
	}
}

func TestAFileThatQuotesOurWarningStillGetsOne(t *testing.T) {
	s := begin().explore(20).read("cart.go", code("cart", 5)+" File may have changed since.")
	_, text := s.bash("sed -i s/a/b/ cart.go", "").run(t)
	rig.Contains(t, text, "File may have changed since.]\n1\tfunc cartPart0")
}

func TestAShortenedCopyIsStillCheckedAgainstLaterReads(t *testing.T) {
	const wish = "I will reword notes.txt near line 1500."
	s := begin().read("notes.txt", prose("note", 2000)).explore(10).agent(wish).again(t).explore(10)
	line := func(text string) *script {
		input := rig.Fields{"file_path": "/p/notes.txt", "offset": 1501, "limit": 1}
		return s.call("Read", input, numbered(text, 1501)).agent(wish)
	}
	_, text := line("note, row 1501, with some plain words to fill it").run(t)
	rig.Contains(t, text, "1500\tnote, row 1500,")
	_, text = line("something else").run(t)
	rig.Lacks(t, text, "note, row 1500,")
}

func TestGapsCoverEveryLineOfAFileAfterTwoCompactions(t *testing.T) {
	s := begin().read("notes.txt", prose("note", 2000)).agent("I will reword notes.txt near line 1500.").again(t)
	_, text := s.run(t)
	next := 1
	for line := range strings.Lines(text) {
		var first, last int
		if count, _ := fmt.Sscanf(line, "[… %d-%d", &first, &last); count < 2 {
			if _, err := fmt.Sscanf(line, "%d\t", &first); err != nil {
				continue
			}
			last = first
		}
		if first != next {
			t.Fatalf("%q follows line %d", line, next-1)
		}
		next = last + 1
	}
	if next != 2001 {
		t.Errorf("the file seems to end at line %d:\n%s", next-1, text)
	}
}

func TestAFileThatCameWithAPromptStaysOnlyUntilItIsAnswered(t *testing.T) {
	const copied, skill = "Result of calling the Read tool:\n1\told text", "Base directory for this skill: /ship"
	s := begin().explore(20).user("See @cart.go.").remind(copied).remind(skill)
	_, text := s.run(t)
	rig.Contains(t, text, "See @cart.go.", copied, skill)
	_, text = s.write("cart.go", "new text").run(t)
	rig.Contains(t, text, "See @cart.go.", skill)
	rig.Lacks(t, text, "old text")
}

func TestMarkersDoNotPileUpAboveAText(t *testing.T) {
	const wish = "I will reword notes.txt near line 1500."
	for command, warning := range map[string]string{"ls": ".]", "vi notes.txt": "File may have changed since.]"} {
		s := begin().read("notes.txt", prose("note", 6000)).agent(wish)
		first, _ := s.run(t)
		s.again(t).bash(command, "")
		for range 3 {
			s.agent(wish).again(t)
		}
		markers := strings.Split(from(textOf(s.messages), "[hookctl: "), "\n")
		if !strings.Contains(markers[1], first.Files[0].Name) || !strings.HasSuffix(markers[0], warning) {
			t.Errorf("%s: %q", command, markers[:4])
		}
	}
}

func TestAMarkerDoesNotQuoteAnOldCopy(t *testing.T) {
	s := begin().explore(20).agent(prose("Look", 9)).call("Read", rig.Fields{"file_path": "/p/a.ipynb"}, "old cell")
	_, text := s.write("a.ipynb", "new cell").run(t)
	rig.Contains(t, text, "new cell")
	rig.Lacks(t, text, "old cell")
}
