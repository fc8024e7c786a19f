package shell

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
)

const gitValuedOptions = "-C -c --git-dir --work-tree"

func (r *reader) git(c call) intent.Set {
	operands := c.operands(gitValuedOptions)
	switch verb := first(operands); {
	case verb == "cat-file", verb == "range-diff", c.has("--word-diff --color-words"),
		verb == "show" && slices.ContainsFunc(operands, func(arg string) bool { return strings.Contains(arg, ":") }):
		return intent.Reads
	case verb == "grep":
		return r.search(call{args: c.after("grep")}, intent.Reads) | intent.Quotes
	case among(verb, "status ls-files ls-tree diff show blame branch"):
		return intent.Lists
	case among(verb, "log reflog") && slices.ContainsFunc(c.args, boundsLog):
		return intent.Capped
	}
	return 0
}

// lockIntent tells whether a call to any version control tool asks for a lock file's changes.
func lockIntent(c call) intent.Set {
	if c.has("diff show log") && slices.ContainsFunc(c.operands(gitValuedOptions), mentionsLockFile) {
		return intent.Lists | intent.NamesLock
	}
	return 0
}

func mentionsLockFile(arg string) bool {
	return !strings.HasPrefix(arg, ":") && strs.Contains(arg, "lock", ".sum", "shrinkwrap") // ":!x" leaves x out.
}

// boundsLog spots a count, a range or a search among the arguments of git log.
func boundsLog(arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	isShortBound := len(arg) > 1 && arg[0] == '-' && strings.ContainsAny(arg[1:2], "nSGL0123456789")
	return isShortBound || among(name, "--max-count --since --grep") || strings.Contains(arg, "..")
}

// forge is the intent of the GitHub or GitLab command-line tool.
func forge(c call) intent.Set {
	switch {
	case c.has("--log --log-failed trace"):
		return intent.ReadsLog
	case c.has("--jq -q"):
		return query(first(c.after("--jq -q"))) | intent.Capped
	case c.has("--json --template graphql"):
		return intent.Selects
	case c.has("view"), c.mentions("vnd.github.raw"):
		return intent.Reads
	case c.has("diff list"):
		return intent.Lists
	}
	return 0
}

func printsDiff(c call) bool {
	summarises := c.has("--stat --name-only --name-status --numstat")
	return among(c.program, "git gh glab") && c.has("diff show -p --patch") && !summarises
}
