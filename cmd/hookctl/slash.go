package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	json "github.com/goccy/go-json"
	"github.com/urfave/cli/v2"

	"hookctl/internal/strs"
	"hookctl/internal/tokens"
	"hookctl/pkg/agent/claude/protocol"
	"hookctl/pkg/config"
	"hookctl/pkg/hook"
	"hookctl/pkg/output"
	"hookctl/pkg/output/ledger"
)

const (
	slashCuts = 5
	// slashDiffLines is as much of a diff as fits the client's screen.
	slashDiffLines = 36
	slashUsage     = "/hookctl shows this conversation's figures, /hookctl last [N] shows a cut, " +
		"and /hookctl on and /hookctl off turn the hooks on and off."
)

// slashEvent is what the mod sends when a person types /hookctl.
type slashEvent struct {
	protocol.Event
	Args    string           `json:"args"`
	Context protocol.Filling `json:"context"`
}

// slashVerb serves the mod, so it takes a hook's arguments and speaks JSON.
func slashVerb() *cli.Command {
	return &cli.Command{
		Name: "slash", Hidden: true, SkipFlagParsing: true, ArgsUsage: wrapsCommand,
		Action: func(c *cli.Context) error {
			var text strings.Builder
			if err := answerSlash(&text, c.App.Reader, c.Args().Slice()); err != nil {
				fmt.Fprintln(&text, err)
			}
			return printJSON(c.App.Writer, struct {
				Text string `json:"text"`
			}{strings.TrimSpace(text.String())})
		},
	}
}

func answerSlash(w io.Writer, stdin io.Reader, args []string) error {
	options, err := hook.ParseOptions(args)
	if err != nil {
		return err
	}
	paths := options.Paths
	if paths.Config == "" {
		return config.ErrNoHome
	}
	var event slashEvent
	if err := json.NewDecoder(stdin).Decode(&event); err != nil {
		return fmt.Errorf("malformed event: %w", err)
	}
	switch verb, rest, _ := strings.Cut(strings.Join(strings.Fields(strings.ToLower(event.Args)), " "), " "); {
	case verb == "":
		return slashFigures(w, paths, event)
	case verb == "last":
		return slashLast(w, paths, event, strings.Fields(rest))
	case verb == "on" && rest == "":
		if err = paths.Enable(); err == nil {
			fmt.Fprintln(w, "The hooks are on, in every conversation.")
		}
	case verb == "off" && rest == "":
		if err = paths.Disable(); err == nil {
			fmt.Fprintln(w, "The hooks are off, in every conversation. /hookctl on turns them on again.")
		}
	default:
		fmt.Fprintln(w, slashUsage)
	}
	return err
}

func slashFigures(w io.Writer, paths config.Paths, event slashEvent) error {
	report, err := readLedger(paths, ledger.Scope{Session: event.SessionID})
	if err != nil {
		return err
	}
	var figures strings.Builder
	table := newTable(&figures)
	if hasCompactions(report.Compaction) {
		fmt.Fprintln(table, "Compaction in this conversation")
		printCompactions(indented{table}, report.Compaction)
	} else {
		fmt.Fprintln(table, "This conversation has not been compacted.")
	}
	if fmt.Fprintln(table); report.Total.Calls > 0 {
		fmt.Fprintln(table, "Filter in this conversation")
		printFiltering(indented{table}, report.Total)
	} else {
		fmt.Fprintln(table, "The filter has had nothing to shorten.")
	}
	printFilling(table, event.Context)
	printLatestCuts(table, report)
	err = table.Flush()
	fmt.Fprintf(w, "%s All tokens are estimates.\n\n%s",
		describeSwitches(paths, event.Cwd), fenced("", figures.String()))
	return err
}

// fenced keeps the client from reading a text as Markdown.
func fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + text + fence + "\n"
}

// describeSwitches says whether anything happens in a project, and if not, why.
func describeSwitches(paths config.Paths, project string) string {
	conf, err := paths.Load()
	filtering, compacting := conf.Filter.On(project), conf.Compact.On(project)
	switch {
	case !paths.Enabled():
		return "The hooks are off; /hookctl on turns them on."
	case err != nil:
		return "The config has an error, which `hookctl doctor` names."
	case !filtering && !compacting:
		return "The config turns the filter and compaction off here."
	case !filtering:
		return "The config turns the filter off here."
	case !compacting:
		return "The config turns compaction off here."
	default:
		return "The hooks are on."
	}
}

func printFilling(w io.Writer, filling protocol.Filling) {
	const shownParts = 8
	parts, total := filling.Parts(shownParts)
	if total == 0 {
		return
	}
	fmt.Fprintf(w, "\nThe context holds %s tokens of %s\n", strs.Thousands(total), strs.Thousands(filling.Window))
	for _, part := range parts {
		fmt.Fprintf(w, "  %s\t%9s%s\n", ledger.Name(part.Name), strs.Thousands(part.Tokens), bar(part.Tokens, total))
	}
}

func printLatestCuts(w io.Writer, report ledger.Report) {
	if report.Total.Cut > 0 {
		fmt.Fprintln(w, "\nLatest cuts (/hookctl last N shows what the model was not shown)")
	}
	for i := range min(report.Total.Cut, slashCuts) {
		entry := report.Cut(i + 1)
		command := entry.Program
		if cut, err := output.ShownOf(entry); err == nil {
			command = cut.Command
		}
		fmt.Fprintf(w, "  %d\t%s\t%s to %s\t%s\n", i+1, entry.Time.Format("15:04"),
			strs.Thousands(tokens.OfBytes(entry.Raw)), strs.Thousands(tokens.OfBytes(entry.Sent)),
			ledger.CommandName(command))
	}
}

func slashLast(w io.Writer, paths config.Paths, event slashEvent, args []string) error {
	number, err := cutNumber(args)
	if err != nil {
		return err
	}
	report, err := readLedger(paths, ledger.Scope{Session: event.SessionID})
	if err != nil {
		return err
	}
	entry, cut, err := nthCut(report, number, " in this conversation")
	if err != nil {
		return err
	}
	var text strings.Builder
	printCut(&text, paths, entry, cut)
	lines := strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
	text.Reset()
	shown := shortenRuns(lines)
	for _, line := range shown[:min(len(shown), slashDiffLines)] {
		fmt.Fprintf(&text, "%.500s\n", line)
	}
	fmt.Fprintf(w, "The model was not shown the lines that start with a minus.\n\n%s", fenced("diff", text.String()))
	if len(lines) > slashDiffLines {
		fmt.Fprintf(w, "\n`hookctl last %d --session %.8s` shows all %s.\n",
			number, event.SessionID, strs.Count(len(lines), "line"))
	}
	return nil
}

// shortenRuns leaves out the middle of each run of dropped lines, if the diff is too long
// for the screen. Else its first run would fill the screen, and hide the others.
func shortenRuns(diff []string) (short []string) {
	const eachEnd = 3
	if len(diff) <= slashDiffLines {
		return diff
	}
	for len(diff) > 0 {
		run := 1
		for run < len(diff) && strings.HasPrefix(diff[0], "-") && strings.HasPrefix(diff[run], "-") {
			run++
		}
		if hidden := run - 2*eachEnd; hidden > 1 {
			gap := "-⋮ " + strs.Count(hidden, "more line")
			short = append(short, slices.Concat(diff[:eachEnd], []string{gap}, diff[run-eachEnd:run])...)
		} else {
			short = append(short, diff[:run]...)
		}
		diff = diff[run:]
	}
	return short
}

// indented sets in each line of a writer that is given one whole line at a time.
type indented struct{ io.Writer }

func (i indented) Write(line []byte) (int, error) {
	_, err := fmt.Fprintf(i.Writer, "  %s", line)
	return len(line), err
}
