// Package tuning makes the filter keep more for a program whose full output the agent keeps reading back.
// It has no state of its own: it follows from the ledger's newest lines, so it fades as they age.
// It never makes the filter drop more, because an agent may not notice a loss.
package tuning

import (
	"iter"
	"time"

	"hookctl/pkg/filter"
	"hookctl/pkg/output/ledger"
)

const (
	// Enough is the number of recoveries from which a program is tuned. One may be chance.
	Enough = 2
	// A recovery counts for this many further calls of its program, and this long.
	recoveryCalls = 20
	recoveryAge   = 3 * 24 * time.Hour
)

// Recoveries counts a program's recent cuts whose full output was read, from entries that come newest first.
// It leaves out an output that was too long for the client, which the agent would have had to read anyway.
func Recoveries(program string, entries iter.Seq[ledger.Entry], now time.Time) (count int) {
	program = ledger.Name(program)
	calls, wasRead := 0, map[string]bool{}
	for entry := range entries {
		switch {
		case calls == recoveryCalls || now.Sub(entry.Time) > recoveryAge:
			return count
		case entry.Program != program:
		case entry.Kind.IsRead():
			wasRead[entry.File] = true
		default:
			if wasRead[entry.File] && entry.Baseline == entry.Raw {
				count++
			}
			delete(wasRead, entry.File)
			calls++
		}
	}
	return count
}

// Gentler is the next mode that keeps more.
func Gentler(mode filter.Mode) filter.Mode {
	if mode == filter.Aggressive {
		return filter.Careful
	}
	return filter.Lossless
}
