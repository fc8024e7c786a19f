package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

// The scripts are static. The library's dynamic completion starts hookctl on
// the half-typed line, and after a "--" that would run the line for real.
const (
	bashCompletion = `_hookctl() {
	local words
	case "${COMP_WORDS[*]:1:COMP_CWORD-1} " in
%s	esac
	COMPREPLY=($(compgen -W "$words" -- "${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _hookctl hookctl
`
	zshCompletion = `#compdef hookctl
local typed="${words[2,CURRENT-1]} " words
case $typed in
%sesac
compadd -- ${=words} || _files
`
)

func completionVerb() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print the completion script for a shell",
		ArgsUsage: "bash|zsh|fish",
		Description: "Homebrew and the Linux packages install these already.\n\n" +
			"Example:\n  source <(hookctl completion bash)",
		Action: func(c *cli.Context) (err error) {
			var script string
			switch c.Args().First() {
			case "bash":
				script = fmt.Sprintf(bashCompletion, completionCases("", c.App.VisibleCommands()))
			case "zsh":
				script = fmt.Sprintf(zshCompletion, completionCases("", c.App.VisibleCommands()))
			case "fish":
				script, err = c.App.ToFishCompletion()
			default:
				return usageErrorf(c, "name a shell: %s", c.Command.ArgsUsage)
			}
			fmt.Fprint(c.App.Writer, script)
			return err
		},
	}
}

// completionCases maps what was typed to the words that may follow, longest first.
func completionCases(typed string, verbs []*cli.Command) string {
	var cases strings.Builder
	var names []string
	for _, verb := range verbs {
		names = append(names, verb.Name)
		if len(verb.Subcommands) > 0 {
			cases.WriteString(completionCases(typed+verb.Name+" ", verb.Subcommands))
		}
		words := []string{"--help"}
		for _, flag := range verb.Flags {
			words = append(words, "--"+flag.Names()[0])
		}
		if strings.Contains(verb.ArgsUsage, "|") && !strings.Contains(verb.ArgsUsage, " ") {
			words = append(words, strings.Split(verb.ArgsUsage, "|")...)
		}
		fmt.Fprintf(&cases, "\t%q*) words=%q ;;\n", typed+verb.Name+" ", strings.Join(words, " "))
	}
	fmt.Fprintf(&cases, "\t%q) words=%q ;;\n", strings.TrimSpace(typed)+" ", strings.Join(names, " "))
	return cases.String()
}
