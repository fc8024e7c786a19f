package compact_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"hookctl/internal/rig"
	"hookctl/pkg/agent/claude/transcript"
	"hookctl/pkg/compact"
	"hookctl/pkg/conversation"
)

// row adds a message on the user's side, and tells typed from generated ones as the product does.
func (s *script) row(text string) *script {
	s.user(text).last().Generated = transcript.IsGenerated(text)
	return s
}

// loose adds a reminder that comes with no message, as between two replies of the agent.
func (s *script) loose(text string) *script {
	s.add(conversation.User).remind("<system-reminder>\n" + text).last().Generated = true
	s.last().Handle = ""
	return s
}

// later is all that the model reads after three more compactions, each after more work than fits.
func (s *script) later(t *testing.T) string {
	t.Helper()
	for range 3 {
		s.user("Go on.").explore(300).again(t)
	}
	return textOf(s.messages)
}

func TestWordsOutsideAPromptLastThroughManyCompactions(t *testing.T) {
	const denied = "Permission for this tool use was denied. The tool use was rejected. The user said:\n"
	s := begin()
	s.row("<bash-input>" + prose("shell", 9) + "</bash-input>").agent("Seen.")
	s.loose(transcript.MidTurnStart + prose("between replies", 9)).agent("Seen.")
	s.bash("make", denied+prose("refusal", 9)).failed()
	s.bash("make", "ok").remind("The coordinator sent a message while you were working:\n" + prose("coordinator", 9))
	s.row(`<teammate-message teammate_id="team-lead">` + prose("lead", 9) + "</teammate-message>")
	s.row(compact.PrefaceStart + " And so on.]\n" + prose("about the preface", 9))
	s.row("[hookctl folded 3 calls] " + prose("about a marker", 9))
	s.row("This session is being continued from a previous conversation.\n" + prose("summary", 1500))
	rig.Contains(t, s.later(t), prose("shell", 9), prose("between replies", 9), prose("refusal", 9),
		prose("coordinator", 9), prose("lead", 9), prose("about the preface", 9), prose("about a marker", 9),
		prose("summary", 1500))
}

func TestAnAnswerKeepsItsQuestionAndAnApprovedPlanOutlastsARejectedOne(t *testing.T) {
	s := begin().call("AskUserQuestion", rig.Fields{"questions": prose("options", 30)}, `"Which?"="Option A"`)
	s.call("ExitPlanMode", rig.Fields{"plan": prose("approved", 30)}, "User has approved your plan.")
	s.call("ExitPlanMode", rig.Fields{"plan": prose("rejected", 30)}, "Rejected.").failed()
	rig.Contains(t, s.later(t), prose("options", 30), prose("approved", 30), prose("rejected", 30))
}

func TestTheNewestWordOnPlanModeStaysOnce(t *testing.T) {
	on, off := "Plan mode is active. "+prose("on", 20), "## Exited Plan Mode\n"+prose("off", 20)
	for name, test := range map[string]struct {
		script *script
		want   string
	}{
		"on from the start":    {begin().remind(on).agent("Yes."), on},
		"on with a result":     {begin().explore(1).remind(on).explore(1), on},
		"on in the last reply": {begin().explore(300).remind(on), on},
		"off with a prompt":    {begin().remind(on).agent("Yes.").user("Do it.").remind(off).agent("Yes."), off},
		"on again":             {begin().agent("Yes.").loose(off).agent("Yes.").loose(on).agent("Yes."), on},
	} {
		if name != "on in the last reply" {
			test.script.explore(300)
		}
		for _, text := range []string{textOf(test.script.again(t).messages), test.script.later(t)} {
			_, after, found := strings.Cut(text, test.want)
			if !found || strings.Contains(after, on) || strings.Contains(after, off) {
				t.Errorf("%s: found %v, and then %.200q", name, found, from(after, "lan "))
			}
		}
	}
}

func TestShortNoticesDoNotFillTheBudget(t *testing.T) {
	s := begin().row("[Request interrupted by user]")
	for i := range 2000 {
		s.explore(1).row(fmt.Sprintf("<task-notification>Job %d has ended, and all went well.</task-notification>", i))
	}
	_, text := s.run(t)
	rig.Contains(t, text, "[Request interrupted by user]", "Job 1960 has ended, and all went well.")
}

func TestEarlierCompactionsLeaveNoEcho(t *testing.T) {
	s := begin()
	for _, instructions := range []string{"", transcript.EarlyStart + "idle)", "keep the plan"} {
		s.row("<command-name>/compact</command-name>\n<command-args>" + instructions + "</command-args>")
		s.row("<local-command-stdout>\x1b[2mCompacted (ctrl+o to see full summary)</local-command-stdout>")
	}
	_, text := s.explore(20).run(t)
	rig.Contains(t, text, "keep the plan")
	rig.Lacks(t, text, "<command-args><", "idle)", "ctrl+o")
}

func TestTheRequestStillEndsOnTheUsersSide(t *testing.T) {
	long := prose("long", 5000)
	for name, s := range map[string]*script{
		"a long report":    begin().agent(long).row("<task-notification>" + long),
		"a long reminder":  begin().agent(long).loose(long),
		"a routine notice": begin().explore(20).agent("Done.").loose("The user hasn't heard from you."),
		"an unlisted call": begin().explore(2).agent(prose("So", 9)).call("TaskList", rig.Fields{}, long),
	} {
		result, _ := s.run(t)
		if last := result.Messages[len(result.Messages)-1]; last.Role != conversation.User {
			t.Errorf("%s: the last message is %.100q", name, last.Blocks[0].Text)
		}
	}
}

func TestAnImageThatNoRowCarriesIsLeftToTheClient(t *testing.T) {
	s := begin().explore(20).agent("Done.").add(conversation.User, conversation.Block{Kind: conversation.Attachment})
	s.last().Handle = ""
	if _, err := compact.Run(s.messages, options(40_000)); !errors.Is(err, compact.ErrUnknown) {
		t.Errorf("got %v", err)
	}
}

func TestTheMarkerOfAReportSaysWhatItWasAbout(t *testing.T) {
	report := "<task-notification><task-id>a1</task-id><summary>The review is done</summary>" + prose("long", 5000)
	_, text := begin().row(report).agent("Good.").user("Go on.").run(t)
	rig.Contains(t, text, ": The review is done]")
}

func TestASummaryThatDoesNotFitKeepsItsEndsAndStaysTheClients(t *testing.T) {
	s := new(script).row("This session is being continued from a previous conversation.\n" + prose("summary", 1000))
	for range 2 {
		result, text := s.user("Go on.").explore(2).run(t)
		rig.Contains(t, text, "summary, row 1,", "summary, row 1000,", "[… ")
		if summary := result.Messages[1].Blocks[0].Text; !transcript.IsGenerated(summary) {
			t.Errorf("%.200q passes for a prompt", summary)
		}
		s.messages = result.Messages
	}
}

func TestTheLastReplyKeepsItsThinkingInWhateverOrderItsResultsCome(t *testing.T) {
	s := begin().explore(20)
	slow, quick := s.callBlock("Bash", rig.Fields{"command": "slow"}), s.callBlock("Glob", rig.Fields{})
	s.add(conversation.Assistant, conversation.Block{Kind: conversation.Thinking, Text: "A thought."}, slow, quick)
	for _, call := range []conversation.Block{quick, slow} {
		s.add(conversation.User, conversation.Block{Kind: conversation.Result, CallID: call.CallID, Text: "ok"})
	}
	_, text := s.run(t)
	rig.Contains(t, text, "A thought.")
}
