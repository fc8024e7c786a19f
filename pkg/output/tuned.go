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

// applyTuned is apply, in a gentler mode if the agent keeps reading back this program's output. Most
// calls drop nothing, and so need no look at the ledger. Nor is an output tuned that the client would
// cut, since keeping more of it would show the model less.
func (j Job) applyTuned(book ledger.Ledger, line shell.Line, s settings, recoveryPath string) filter.Result {
	result := j.apply(line, s, recoveryPath)
	clientShowsAll := j.Window.Shown(len(j.Output)) == len(j.Output)
	if !result.Dropped || !clientShowsAll || !s.tunable() {
		return result
	}
	if tuning.Recoveries(line.Name, book.Recent(line.Name), time.Now()) < tuning.Enough {
		return result
	}
	s.options.Mode = tuning.Gentler(s.options.Mode)
	return j.apply(line, s, recoveryPath)
}

// tunable is false where the user has spelt out what is to go.
func (s settings) tunable() bool {
	hasOwnCut := s.options.HeadAndTail || s.options.OnlyErrors || len(s.options.Drop) > 0
	canKeepMore := s.enabled && s.options.Mode != filter.Lossless
	return s.autoTune && canKeepMore && !hasOwnCut
}

// Tuning is the mode that the next call of a program gets in place of its own.
type Tuning struct {
	Program    string      `json:"program"`
	Recoveries int         `json:"recoveries"`
	Mode       filter.Mode `json:"mode"`
}

// Tunings lists the programs that are tuned now, by name.
func Tunings(conf config.Config, book ledger.Ledger) []Tuning {
	byProgram := map[string][]ledger.Entry{}
	for entry := range book.Recent("") {
		byProgram[entry.Program] = append(byProgram[entry.Program], entry)
	}
	tunings := []Tuning{}
	for _, program := range slices.Sorted(maps.Keys(byProgram)) {
		recoveries := tuning.Recoveries(program, slices.Values(byProgram[program]), time.Now())
		s := resolve(conf, shell.Parse(program), config.Overrides{})
		if recoveries >= tuning.Enough && s.tunable() {
			tunings = append(tunings, Tuning{program, recoveries, tuning.Gentler(s.options.Mode)})
		}
	}
	return tunings
}
