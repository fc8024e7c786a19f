// Package filter shortens the output of a command. It is pure: the same input
// gives the same text, and it touches no file.
package filter

import (
	"fmt"
	"regexp"
	"slices"

	"hookctl/pkg/filter/intent"
)

const (
	// MinSize is the size in bytes below which output is never changed, so that
	// a caller can stop before it parses a command or a config file.
	MinSize = 200
	// MaxSize is the size in bytes past which callers pass output over.
	MaxSize = 64 << 20
)

// Input is one finished command.
type Input struct {
	Intent   intent.Intent
	ExitCode int
	Output   string
	Options  Options
	Window   Window
	// RecoveryPath is where the full output will be, for the footer.
	RecoveryPath string
	// Explain asks for Result.Steps.
	Explain bool
}

// Options are the user's settings for a command.
type Options struct {
	Mode Mode
	// HeadAndTail makes the cut past Threshold in Careful mode too. It is set when
	// the user gives Threshold, Head or Tail.
	HeadAndTail                      bool
	Threshold, Head, Tail, TailError int
	Squelch, OnlyErrors              bool
	Keep, Drop                       []*regexp.Regexp
}

// Mode says how much the filter may drop.
type Mode uint8

const (
	// Careful drops only known noise, inside text that it recognises.
	Careful Mode = iota
	// Lossless changes the layout alone.
	Lossless
	// Aggressive also cuts long output to its head and tail, samples lines and
	// items that look alike, and trims the context of diffs to three lines.
	Aggressive
)

var modeNames = [...]string{Careful: "careful", Lossless: "lossless", Aggressive: "aggressive"}

// String is the mode's name in a config file.
func (m Mode) String() string { return modeNames[m] }

// MarshalText spells the mode by its name.
func (m Mode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a mode's name.
func (m *Mode) UnmarshalText(name []byte) error {
	index := slices.Index(modeNames[:], string(name))
	if index < 0 {
		return fmt.Errorf("mode %q is not careful, lossless or aggressive", name)
	}
	*m = Mode(index)
	return nil
}

// Defaults are the options with no config.
func Defaults() Options {
	return Options{Threshold: 100, Head: 30, Tail: 30, TailError: 120, Squelch: true}
}

// Window is what a client lets the model read when nothing filters: output of
// up to Limit characters whole, and Preview characters of longer output. The
// zero Window cuts nothing.
type Window struct{ Limit, Preview int }

// Shown is how much of an output of the given size the client shows.
func (w Window) Shown(size int) int {
	if w.Limit > 0 && size > w.Limit {
		return w.Preview
	}
	return size
}

// Result is what to show in place of the output.
type Result struct {
	// Changed is false when the output should be left alone; Text is then empty.
	Changed bool
	// Dropped means that Text ends in the footer, and may be shown only after the
	// full output has been saved at the recovery path.
	Dropped bool
	Text    string
	Steps   []Step
	// Why says why the output is left alone.
	Why string
}

// Step tells what one rule removed.
type Step struct {
	Rule         string
	Lines, Bytes int
}
