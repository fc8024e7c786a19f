package main

import (
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"unicode"

	json "github.com/goccy/go-json"
	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"hookctl/pkg/config"
)

// withPaths adapts the action of a verb that needs the user's folders.
func withPaths(action func(*cli.Context, config.Paths) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		paths, err := config.Locate()
		if err != nil {
			return err
		}
		return action(c, paths)
	}
}

func switchFlag(name, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, DisableDefaultText: true}
}

func jsonFlag() cli.Flag { return switchFlag("json", "print JSON") }

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

const minuteFormat = "2006-01-02 15:04"

// style is an SGR parameter.
type style string

const (
	bold   style = "1"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

// on styles text for stdout, if that is a terminal whose user wants colour.
func (s style) on(text string) string {
	if os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" || !isTerminal(os.Stdout) {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// plain makes other people's text safe to print on one line: it cannot drive the terminal.
func plain(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
