// Package tuning loosens the filter for a program whose output the agent keeps
// asking for. It has no state of its own: a level follows from the ledger's
// newest lines, so it fades as they age. It never tightens, because an agent
// may not notice a loss.
package tuning

import (
	"iter"
	"time"

	"hookctl/pkg/filter"
	"hookctl/pkg/output/ledger"
)

const (
	// A recovery counts for this many further calls of its program, and this long.
	recoveryCalls = 20
	recoveryAge   = 3 * 24 * time.Hour
	// A short success never reaches the ledger, so time must end a streak too.
	failureAge       = 30 * time.Minute
	failuresPerLevel = 3
	maxFailureLevel  = 2
)

// Signals are what the ledger says of one program.
type Signals struct {
	// Recoveries counts recent cuts whose full output was read.
	Recoveries int `json:"recoveries"`
	// Failures is the length of the current streak.
	Failures int `json:"failures"`
}

// Of reads a program's signals from entries that come newest first.
func Of(program string, entries iter.Seq[ledger.Entry], now time.Time) (signals Signals) {
	program = ledger.Name(program)
	calls := 0
	for entry := range entries {
		switch age := now.Sub(entry.Time); {
		case calls == recoveryCalls || age > recoveryAge:
			return signals
		case entry.Program != program || entry.Kind == ledger.Reread || entry.Kind == ledger.Moved:
		case entry.Kind == ledger.Read:
			signals.Recoveries++
		default:
			if signals.Failures == calls && entry.ExitCode != 0 && age <= failureAge {
				signals.Failures++
			}
			calls++
		}
	}
	return signals
}

// Loosen scales the options. One recovery is chance, and changes nothing.
func (s Signals) Loosen(options filter.Options) filter.Options {
	level := min(max(s.Recoveries-1, 0), filter.MaxLeniency)
	options.Leniency = level
	options.Threshold *= 1 + level
	options.Head *= 1 + level
	options.Tail *= 1 + level
	options.TailError *= 1 + max(level, min(s.Failures/failuresPerLevel, maxFailureLevel))
	return options
}
