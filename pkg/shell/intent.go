package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
)

const (
	pagers    = "cat bat less more nl tac zcat type Get-Content gc"
	editors   = "sed gsed awk gawk cut sort uniq column tr paste fold fmt expand iconv"
	dumpers   = "xxd od hexdump strings base64 diff colordiff sdiff comm man pydoc perldoc pdftotext"
	searchers = "grep egrep fgrep zgrep ggrep rg ag ack ast-grep pgrep findstr Select-String"
	queriers  = "jq yq gojq jaq"
	dryRun    = "-n --dry-run --just-print"
	deployers = "kubectl helm terraform tofu pulumi docker podman"
	shells    = "sh bash zsh dash"
)

// source tells what the first program of a pipeline prints.
func (r *reader) source(c call, expr *syntax.CallExpr) intent.Set {
	if !among(c.program, "echo printf") {
		return r.intentOf(c)
	}
	return r.substitutions(expr)
}

// substitutions are the intents of the commands whose output a node expands to.
func (r *reader) substitutions(root syntax.Node) (asks intent.Set) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CmdSubst:
			asks |= r.pipelines(node)
			return false
		case *syntax.ParamExp:
			if node.Param != nil {
				asks |= r.variables[node.Param.Value]
			}
		}
		return true
	})
	return asks
}

func (r *reader) intentOf(c call) intent.Set {
	switch name := c.program; {
	case name == "hookctl" && among(first(c.args), "run filter"):
		return intent.Filtered
	case c.has("--help"), first(c.args) == "help", name == "go" && first(c.args) == "doc":
		return intent.Reads
	case among(name, pagers), strings.HasSuffix(name, "cat"):
		return readOf(c.operands(""))
	case name == "tail":
		return tailOf(c.operands("-n -c"))
	case name == "head":
		return readOf(c.operands("-n -c")) | intent.Bounded
	case among(name, "sed gsed") && c.hasLetter("i"):
		return 0
	case among(name, editors), among(name, dumpers), among(name, queriers), printsFileByOption(c):
		return intent.Reads
	case among(name, searchers):
		return r.search(c, intent.Reads) | intent.Quotes
	case c.has("--query"), c.mentions("jsonpath", "go-template"):
		return intent.Selects
	case runsQuery(c), among(name, "make gmake ninja") && c.has(dryRun):
		return intent.Selects
	case among(name, deployers) && c.has("get describe diff template plan show preview ps"):
		return intent.Selects
	case among(name, "find fd ls tree du wc locate"):
		return intent.Lists | r.nested(unwrap(c.after("-exec -execdir -x --exec")))
	case name == "git":
		return r.git(c)
	case among(name, "gh glab"):
		return forge(c)
	case among(name, "curl wget") && slices.ContainsFunc(c.args, isDocumentURL):
		return intent.Reads
	case among(name, shells) && c.hasLetter("c"):
		r.script(first(c.operands("-o -eo -euo -euxo -eco")))
		return 0
	case name == "eval":
		r.script(strings.Join(c.args, " "))
		return 0
	case among(name, shells) && c.input != "":
		r.script(c.input)
		return 0
	case printsLog(c):
		return intent.ReadsLog | boundOf(c)
	case name == "ssh", among(name, "docker podman kubectl docker-compose") && c.has("exec run"):
		return r.remote(c)
	}
	if c.program == "mise" && first(c.args) == "run" {
		return intent.RunsTasks | testIntent(c)
	}
	if c.has("cat") { // hg cat, systemctl cat, and wrappers that we do not know
		return readOf(c.after("cat"))
	}
	if asks := testIntent(c) | scriptIntent(c); asks != 0 || !c.hasVerb("show view describe") {
		return asks
	}
	return intent.Selects // It prints a record, such as a ticket, in which any text may be quoted.
}

// runsQuery knows the clients of databases, and any program that is given SQL to run.
func runsQuery(c call) bool {
	const clients = "sqlite3 psql mysql mariadb duckdb clickhouse clickhouse-client cqlsh sqlcmd sqlplus bq " +
		"mongosh mongo redis-cli influx trino snowsql usql pgcli"
	return among(c.program, clients) || isSQL(c.input) || slices.ContainsFunc(c.args, isSQL)
}

func isSQL(text string) bool {
	if !strs.Contains(text, "select ", "SELECT ") {
		return false
	}
	return strs.Contains(text, " from ", " FROM ", "\nfrom ", "\nFROM ")
}

func printsLog(c call) bool {
	if among(c.program, "docker podman kubectl docker-compose") {
		return c.has("logs")
	}
	return among(c.program, "journalctl dmesg") || c.hasVerb("logs")
}

// printsFileByOption knows the programs that print a file only when told to.
func printsFileByOption(c call) bool {
	switch c.program {
	case "json.tool":
		return true
	case "perl":
		return c.hasLetter("ne") || c.hasLetter("pe")
	case "unzip":
		return c.hasLetter("p")
	case "tar", "gzip", "gunzip", "xz":
		return c.hasLetter("O") || c.has("-c -dc xOf xzOf")
	case "aws", "gsutil", "gcloud":
		return c.has("cp") && c.has("-")
	}
	return false
}

// pipedInto tells what becomes of an intent when the output goes through c.
func (r *reader) pipedInto(c, source call, asks intent.Set) intent.Set {
	if printsDiff(source) && !among(c.program, "head cat tee") {
		asks |= intent.Reads // Without its headers, a diff cannot be told from the text.
	}
	switch name := c.program; {
	case c.fedArgs:
	case among(name, "head tail") && among(source.program, pagers):
		return asks | intent.Bounded
	case among(name, "head tail"):
		return asks | intent.Capped
	case among(name, searchers):
		return asks | r.search(c, intent.Capped)
	case among(name, queriers):
		return asks | query(first(c.operands("")))
	case among(name, "sed gsed awk gawk cut"):
		return asks | intent.Selects
	case among(name, pagers+" "+editors+" tee json.tool") && len(c.operands("-k -t -s")) == 0:
		return asks
	}
	return asks | r.nested(c)
}

// nested is the intent of a program that another one runs.
func (r *reader) nested(c call) intent.Set {
	if c.program == "" || r.depth == maxScripts {
		return 0
	}
	r.depth++
	defer func() { r.depth-- }()
	return r.intentOf(c)
}

// remote looks for a command among the arguments of ssh or a container tool,
// whose own options are too many to know.
func (r *reader) remote(c call) intent.Set {
	for i, arg := range c.args {
		program, _, isScript := strings.Cut(arg, " ")
		switch {
		case isScript && isName(baseName(program)):
			inner := reader{depth: r.depth}
			inner.script(arg)
			return inner.line.Intent.Set
		case among(baseName(arg), pagers+" "+searchers+" "+queriers+" head tail sed awk find ls git"):
			return r.nested(unwrap(c.args[i:]))
		}
	}
	return testIntent(c)
}

// search records the pattern. A search that only leaves lines out has the other intent.
func (r *reader) search(c call, inverted intent.Set) intent.Set {
	if c.hasLetter("v") || c.has("--invert-match") {
		return inverted
	}
	pattern := first(c.after("-e --regexp"))
	if pattern == "" {
		pattern = first(c.operands("-A -B -C -m -g -t --include --exclude --exclude-dir --glob --type --sort"))
	}
	if among(pattern, "^ . .*") || pattern == "" {
		return intent.Reads
	}
	r.line.Intent.Patterns = append(r.line.Intent.Patterns, pattern)
	if c.hasLetter("n") || c.has("--line-number") {
		return intent.Searches | intent.Numbers
	}
	return intent.Searches
}

// query tells a jq program that names fields from one that only reformats or indexes.
func query(program string) intent.Set {
	switch {
	case strings.Trim(program, ".[]0123456789:-| ") != "":
		return intent.Selects
	case strings.Contains(program, ":"):
		return intent.Capped
	}
	return 0
}

// scriptIntent spots an inline script that prints a file.
func scriptIntent(c call) intent.Set {
	script := first(c.after("-c -e -p")) + c.input
	if strs.Contains(script, ".read()", "read_text(", "readlines(", "readFileSync(", "File.read(") {
		return intent.Reads
	}
	return 0
}

// boundOf tells whether a call says how many lines of a log it wants.
func boundOf(c call) intent.Set {
	isCount := func(arg string) bool { return holdsItsValue(arg, "-n") && strings.HasPrefix(arg, "-n") }
	if c.has("-n --tail --lines --num --limit") || slices.ContainsFunc(c.args, isCount) {
		return intent.Bounded
	}
	return 0
}
