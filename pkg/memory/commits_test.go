package memory

import (
	"strings"
	"testing"

	"hookctl/pkg/conversation"
)

func TestACommitThatGitDidNotReportIsListedIfItIsKnownToHaveSucceeded(t *testing.T) {
	for _, c := range []struct {
		run  conversation.Run
		want string
	}{
		{conversation.Run{Command: `git add . && git commit -q -m "Round" -m Why`}, " Round"},
		{conversation.Run{Command: `git -C api -c a=b commit -qam 'Round' && git push`}, " Round"},
		{conversation.Run{Command: `git commit --message=Round >/dev/null`}, " Round"},
		{conversation.Run{Command: `git commit -qmRound && git commit --message Tax`}, " Round| Tax"},
		{conversation.Run{Command: "git commit -q -m \"$(cat <<'EOF'\nRound\n\nWhy.\nEOF\n)\""}, " Round"},
		{conversation.Run{Command: "git commit -qF - <<EOF\nRound\nEOF"}, " Round"},
		{conversation.Run{Command: "git commit -qm Tax; git log --oneline", Output: "1a2b3c4 Tax"}, "1a2b3c4 Tax"},
		{conversation.Run{Command: "git commit -qm Round && git commit -q --amend -m Round"}, " Round"},

		{conversation.Run{Command: "git commit -qm Round; git log --oneline", Output: "1a2b3c4 Start"}, ""},
		{conversation.Run{Command: "git commit -qm Round", ExitCode: 1}, ""},
		{conversation.Run{Command: "git commit -qm Round || true"}, ""},
		{conversation.Run{Command: "git commit --dry-run -m Round"}, ""},
		{conversation.Run{Command: "echo git commit -m Round && git log --grep commit -m Round"}, ""},
	} {
		var got []string
		for _, commit := range latestCommits([]conversation.Commit{{Unreported: &c.run}}) {
			got = append(got, commit.Hash+" "+commit.Subject)
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%q gave %q", c.run.Command, got)
		}
	}
}
