package compact_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"hookctl/internal/rig"
	"hookctl/pkg/compact"
	"hookctl/pkg/conversation"
)

func begin() *script { return new(script).user("Mend the cart.") }

func TestTheFileInHandOutlastsNewerExploration(t *testing.T) {
	s := begin().read("cart.go", code("cart", 30)).explore(30).agent("Next I will change cartPart7 in cart.go.")
	_, text := s.run(t)
	rig.Contains(t, text, "36\tfunc cartPart7() {\n37\t\tsay(\"start of cart 7\")")
}

func TestLinesThatThePlanCitesStay(t *testing.T) {
	s := begin().read("notes.txt", prose("note", 2000)).explore(10)
	_, text := s.agent("I will reword notes.txt near line 1500.").run(t)
	rig.Contains(t, text, "1500\tnote, row 1500,")
	rig.Lacks(t, text, "note, row 1000,")
}

func TestAMarkerSaysWhatLeftAndLeadsToIt(t *testing.T) {
	long := prose("log", 400) + "12 passed, 1 skipped"
	s := begin().read("old.go", code("old", 200)).bash("make test", long).bash("make test", "again")
	result, text := s.user("Now something else.").explore(12).run(t)
	rig.Contains(t, text, "12 passed, 1 skipped", "oldPart150")
	rig.Lacks(t, text, "start of old 150", "log, row 200,")
	rig.Contains(t, follow(t, result, from(text, "make test")), long)
}

func TestRunsOfOldCallsFoldIntoAList(t *testing.T) {
	s := begin().read("a.txt", prose("a", 300)).bash("cd /p && ls /p/src", prose("b", 300)).failed()
	s.edit("b.txt", prose("c", 9), prose("d", 9)).edit("b.txt", prose("d", 9), prose("e", 9))
	s.bash("cd /p && ls /p/src", "fine").read("a.txt", prose("a", 300)).read("b.txt", prose("e", 9))
	result, text := s.explore(12).run(t)
	rig.Contains(t, text, "[hookctl folded ", "\n- Read a.txt → lines 1-300 @", "\n- Edit b.txt → 2 edits applied @",
		"\n- Bash ls src → FAILED, 300 lines, ending \"b, row 300,")
	rig.Contains(t, follow(t, result, from(text, "- Edit b.txt")), prose("c", 9), prose("e", 9))
}

func TestNoOldCopyOfAFilePassesForCurrent(t *testing.T) {
	const old, updated = `say("start of cart 3")`, `say("begin")`
	cart := code("cart", 12)
	for name, change := range map[string]func(*script){
		"edit":       func(s *script) { s.edit("cart.go", old, updated) },
		"wider edit": func(s *script) { s.edit("cart.go", "unseen\n\t"+old+"\n", updated) },
		"multi-edit": func(s *script) {
			edits := []rig.Fields{{"old_string": old, "new_string": updated}}
			s.call("MultiEdit", rig.Fields{"file_path": "/p/cart.go", "edits": edits}, "Updated.")
		},
		"write": func(s *script) { s.write("cart.go", updated) },
		"linter": func(s *script) {
			s.bash("true", "").remind("<system-reminder>\nNote: /p/cart.go was modified by a linter.")
		},
		"a later read differs": func(s *script) {
			s.call("Read", rig.Fields{"file_path": "/p/cart.go", "offset": 17, "limit": 1}, numbered(updated, 17))
		},
	} {
		for source, show := range map[string]func(*script){
			"read":  func(s *script) { s.read("cart.go", cart) },
			"write": func(s *script) { s.write("cart.go", cart) },
			"cat":   func(s *script) { s.bash("cat cart.go", cart) },
		} {
			if name == "a later read differs" && source == "cat" {
				continue // Without line numbers there is nothing to compare.
			}
			t.Run(name+" after "+source, func(t *testing.T) {
				s := begin().explore(20)
				show(s)
				_, text := s.agent("Looking at cart.go.").bash("true", "").run(t)
				rig.Contains(t, text, "start of cart 3")
				change(s)
				_, text = s.agent("Done with cart.go.").bash("true", "").run(t)
				rig.Lacks(t, text, old+"\n\tsay", "\t\t"+old)
			})
		}
	}
}

func TestTheRestOfAnEditedFileStaysUnderAWarning(t *testing.T) {
	s := begin().explore(20).read("cart.go", code("cart", 12))
	s.edit("cart.go", "func cartPart3() {\n\tsay(\"start of cart 3\")\n", "func cartPart3() {\n\tsay(\"begin\")\n")
	s.edit("cart.go", "func cartPart8() {\n", "func cartPart8() {\n\tcheck()\n")
	result, text := s.agent("Now on.").run(t)
	rig.Contains(t, text, "File changed since.]", "16\tfunc cartPart3() {\n[… line 17]\n18\t", "[… line 41", "begin")

	// The warning holds through the next compaction, though the edits have gone by then.
	s.messages = result.Messages
	s.explore(3).agent("Back to cartPart3 in cart.go.")
	_, text = s.run(t)
	if above, _, found := strings.Cut(text, "16\tfunc cartPart3"); !found || !strings.Contains(above, "File changed") {
		t.Error(text)
	}
}

func TestACommandThatNamesAFileCastsDoubtOnIt(t *testing.T) {
	s := begin().explore(20).read("cart.go", code("cart", 5))
	_, text := s.bash("ls", "").run(t)
	rig.Lacks(t, text, "File may have changed")
	_, text = s.bash("sed -i s/a/b/ cart.go", "").run(t)
	rig.Contains(t, text, "File may have changed since.]\n1\tfunc cartPart0")
}

func TestLinesThatWereReadAgainStayOnce(t *testing.T) {
	s := begin().explore(20).read("cart.go", code("cart", 12))
	s.call("Read", rig.Fields{"file_path": "/p/cart.go", "limit": 30}, numbered(code("cart", 6), 1))
	_, text := s.agent("On with cart.go.").run(t)
	if strings.Count(text, "start of cart 2") != 1 || strings.Count(text, "start of cart 10") != 1 {
		t.Error(from(text, "cartPart0"))
	}
}

func TestWrittenTextKeepsItsLineNumbersOutsideTheCall(t *testing.T) {
	s := begin().explore(5).write("new.go", code("fresh", 500))
	result, text := s.agent("I still have to finish freshPart300 in new.go.").run(t)
	rig.Contains(t, text, "New text:]\n", "1501\tfunc freshPart300() {")
	for _, message := range result.Messages {
		if last := message.Blocks[len(message.Blocks)-1]; last.Tool == "Write" {
			rig.Contains(t, string(last.Input), `{"file_path":"/p/new.go"}`)
		}
	}
}

func TestTheFailureBeingChasedStaysAndAFixedOneGoes(t *testing.T) {
	s := begin().bash("make lint", prose("fixed", 40)).failed().bash("make lint", "clean")
	_, text := s.bash("make test", prose("chased", 40)).failed().explore(20).run(t)
	rig.Contains(t, text, prose("chased", 40))
	rig.Lacks(t, text, "fixed, row 20")
}

func TestWhatTheWorkStandsOnStays(t *testing.T) {
	s := begin().call("Skill", rig.Fields{"skill": "ship"}, "Launching skill: ship").remind(prose("skill", 30))
	s.call("ExitPlanMode", rig.Fields{"plan": prose("old plan", 30)}, "Rejected.").failed()
	s.call("ExitPlanMode", rig.Fields{"plan": prose("plan", 30)}, "User has approved your plan.")
	s.call("AskUserQuestion", rig.Fields{"questions": prose("options", 30)}, `"Which?"="the second"`)
	s.bash("rm -r build", "The user doesn't want to proceed. the user said:\nkeep build/").failed()
	s.call("TodoWrite", rig.Fields{"todos": prose("old list", 9)}, "Ok.")
	s.call("TodoWrite", rig.Fields{"todos": prose("list", 9)}, "Ok.")
	for id, subject := range []string{"open task", "finished task"} {
		s.call("TaskCreate", rig.Fields{"description": prose(subject, 9)}, fmt.Sprintf("Task #%d created", id))
	}
	s.call("TaskUpdate", rig.Fields{"taskId": "0", "status": "in_progress"}, "Updated task #0")
	s.call("TaskUpdate", rig.Fields{"taskId": "1", "status": "completed"}, "Updated task #1")
	for _, job := range []string{"running", "ended", "stopped"} {
		s.bash("serve", "Command running in background with ID: "+job+". "+prose("pad", 4)+job+".output\nend")
	}
	s.generated("<task-notification><task-id>ended</task-id><status>completed</status>")
	s.call("TaskStop", rig.Fields{"task_id": "stopped"}, "Stopped.")
	s.call("ToolSearch", rig.Fields{"query": "select:Notebook"}, "").last().Blocks[0].Loads = []string{"Notebook"}
	loaded := s.last().Handle
	result, text := s.agent("The cause is the rounding.").user("Go on.").explore(400).run(t)

	rig.Contains(t, text, prose("skill", 30), prose("plan", 30), `"the second"`, "keep build/", prose("list", 9),
		prose("open task", 9), "in_progress", "running.output", "The cause is the rounding.")
	rig.Lacks(t, text, "old plan, row 9", "old list, row 9", "finished task, row 9", "ended.output", "stopped.output")
	fillsBudget := result.After <= 40_000 && result.After >= 38_000
	if !hasHandle(result, loaded) || !fillsBudget || result.Before < 800_000 {
		t.Errorf("tool loaded: %v; %d tokens became %d", hasHandle(result, loaded), result.Before, result.After)
	}
}

func hasHandle(result compact.Result, handle string) bool {
	for _, message := range result.Messages {
		if message.Handle == handle {
			return true
		}
	}
	return false
}

func TestASkillThatDoesNotFitIsNamed(t *testing.T) {
	body := prose("skill", 600)
	for name, s := range map[string]*script{
		"call":    begin().call("Skill", rig.Fields{"skill": "ship"}, "Launching skill: ship").remind(body),
		"command": begin().user("<command-message>ship</command-message>").remind(body),
	} {
		result, text := s.user("Go on.").explore(4).run(t)
		if !strings.Contains(follow(t, result, from(from(text, "ship"), "skill's text")), body) {
			t.Errorf("%s: %s", name, text)
		}
	}
}

func TestOnlyALongPasteIsShortened(t *testing.T) {
	for _, paste := range []string{prose("paste", 2000), strings.Repeat("word ", 20_000), strings.Repeat("語", 30_000)} {
		message := "Why does this fail? " + paste + " Do not change the API."
		result, text := new(script).user(message).explore(2).agent("Because.").run(t)
		rig.Contains(t, text, "Why does this fail?", "Do not change the API.", "[… ")
		if follow(t, result, from(text, "[hookctl: parts")) != message {
			t.Error("the marker does not lead to the message")
		}
	}
	_, text := new(script).user(prose("paste", 200)).explore(40).run(t)
	rig.Contains(t, text, prose("paste", 200))
}

func TestTheUsersImagesStayAndThoseOfToolsAreSaved(t *testing.T) {
	image := func(data string) []conversation.Media { return []conversation.Media{{Type: "image/png", Base64: data}} }
	s := begin().add(conversation.User, conversation.Block{Kind: conversation.Attachment, Media: image("bWluZQ==")})
	s.call("mcp__browser__shot", rig.Fields{}, "").last().Blocks[0].Media = image("b2xk")
	s.explore(20).call("mcp__browser__shot", rig.Fields{}, "").last().Blocks[0].Media = image("bmV3")
	result, text := s.run(t)
	if !hasHandle(result, "1") || hasHandle(result, "3") || !hasHandle(result, s.last().Handle) {
		t.Error("want the user's image and the newest one, and not the old one")
	}
	if old := result.Files[1]; old.Content != "old" || !strings.HasSuffix(old.Name, ".png") {
		t.Errorf("saved %+v", old)
	}
	rig.Contains(t, text, result.Files[1].Name)
}

func TestRemindersStayUnlessTheyAreKnownToComeAgain(t *testing.T) {
	s := begin().remind("<system-reminder>\n" + prose("environment", 3000))
	s.explore(20).bash("ls", "").remind("<system-reminder>\nA new kind of rule.\n" + prose("rule", 5))
	s.bash("ls", "").remind("<system-reminder>\nThe task tools haven't been used lately.\n" + prose("nag", 5))
	s.agent("Ok.").user("See @a.txt").remind("<system-reminder>\nResult of calling the Read tool:\n1\tan old copy")
	result, text := s.agent("Seen.").run(t)
	rig.Contains(t, text, prose("environment", 3000), prose("rule", 5), "See @a.txt")
	rig.Lacks(t, text, "nag, row", "an old copy")
	if result.Before > 60_000 {
		t.Errorf("the opening reminders were counted: %d tokens", result.Before)
	}
}

func TestWhenInDoubtThereIsNoResult(t *testing.T) {
	unknown := conversation.Block{Kind: conversation.Unknown, Text: "server_tool_use"}
	badImage := begin().explore(20).bash("shot", "")
	badImage.last().Blocks[0].Media = []conversation.Media{{Type: "image/png", Base64: "?"}}
	for name, test := range map[string]struct {
		script *script
		want   error
	}{
		"empty":        {new(script), compact.ErrBudget},
		"only words":   {begin().user(prose("wish", 60)).agent("Yes."), compact.ErrBudget},
		"from agent":   {begin().explore(20).add(conversation.Assistant, unknown), compact.ErrUnknown},
		"from user":    {begin().explore(20).add(conversation.User, unknown), compact.ErrUnknown},
		"broken image": {badImage, compact.ErrUnknown},
	} {
		if result, err := compact.Run(test.script.messages, options(40_000)); !errors.Is(err, test.want) {
			t.Errorf("%s: %d messages, %v", name, len(result.Messages), err)
		}
	}
}

func TestSchedule(t *testing.T) {
	const never = -1
	usual := compact.Schedule{AfterIdle: time.Hour}
	for name, test := range map[string]struct {
		schedule compact.Schedule
		pause    compact.Pause
		want     time.Duration
	}{
		"due":           {usual, compact.Pause{Tokens: 100_001, Idle: 2 * time.Hour, CacheLeft: -time.Hour}, 0},
		"small":         {usual, compact.Pause{Tokens: 100_000, Idle: 2 * time.Hour}, never},
		"not idle yet":  {usual, compact.Pause{Tokens: 200_000, Idle: time.Minute}, 59 * time.Minute},
		"warm":          {usual, compact.Pause{Tokens: 200_000, Idle: time.Hour, CacheLeft: time.Minute}, time.Minute},
		"off":           {compact.Schedule{}, compact.Pause{Tokens: 200_000, Idle: time.Hour}, never},
		"past the size": {compact.Schedule{AtTokens: 500}, compact.Pause{Tokens: 501, CacheLeft: time.Hour}, 0},
		"at the size":   {compact.Schedule{AtTokens: 500}, compact.Pause{Tokens: 500}, never},
	} {
		if wait, ever := test.schedule.Wait(test.pause); ever != (test.want != never) || ever && wait != test.want {
			t.Errorf("%s: %v, %v", name, wait, ever)
		}
	}
}

func TestANameThatIsInViewDoesNotHoldOutputInPlace(t *testing.T) {
	names := func(stem string) (text string) {
		for i := range 150 {
			text += fmt.Sprintf("%sName%d with some plain words to fill the row\n", stem, i)
		}
		return text
	}
	s := begin().call("Skill", rig.Fields{"skill": "ship"}, "Launching skill: ship")
	s.remind(strings.ReplaceAll(names("known"), " with some plain words to fill the row", ""))
	_, text := s.bash("one", names("fresh")).bash("two", names("known")).user("Go on.").explore(4).run(t)
	count := func(stem string) int { return len(regexp.MustCompile(stem+`Name\d+ with`).FindAllString(text, -1)) }
	if count("fresh") <= count("known") {
		t.Errorf("%d lines with fresh names stay, and %d with known ones", count("fresh"), count("known"))
	}
}
