package output

import (
	"maps"
	"slices"
	"time"

	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/output/ledger"
	"hookctl/pkg/output/tuning"
	"hookctl/pkg/shell"
)

// quickSize is the most output that is quicker to filter twice than is a look
// at the ledger for every call.
const quickSize = 8 << 10

// applyTuned first tries a small output as it is. Tuning only loosens, so what
// passes then needs no look at the ledger.
func (j Job) applyTuned(book ledger.Ledger, line shell.Line, settings settings, recoveryPath string) (result filter.Result) {
	quick := len(j.Output) <= quickSize
	if quick {
		if result = j.apply(line, settings, recoveryPath); !result.Dropped {
			return result
		}
	}
	var tuned bool
	if settings.options, tuned = settings.tuned(tuning.Of(line.Name, book.Recent(line.Name), time.Now())); quick && !tuned {
		return result
	}
	return j.apply(line, settings, recoveryPath)
}

// Tuning is what the next call of a program gets in place of its settings.
type Tuning struct {
	Program string `json:"program"`
	tuning.Signals
	Threshold int `json:"threshold"`
	Head      int `json:"head"`
	Tail      int `json:"tail"`
	TailError int `json:"tail_error"`
	Leniency  int `json:"leniency"`
}

// Tunings lists the programs that are tuned now, by name.
func Tunings(conf config.Config, book ledger.Ledger) []Tuning {
	byProgram := map[string][]ledger.Entry{}
	for entry := range book.Recent("") {
		byProgram[entry.Program] = append(byProgram[entry.Program], entry)
	}
	tunings := []Tuning{}
	for _, program := range slices.Sorted(maps.Keys(byProgram)) {
		signals := tuning.Of(program, slices.Values(byProgram[program]), time.Now())
		if o, tuned := resolve(conf, []string{program}, config.Overrides{}).tuned(signals); tuned {
			tunings = append(tunings, Tuning{program, signals, o.Threshold, o.Head, o.Tail, o.TailError, o.Leniency})
		}
	}
	return tunings
}
