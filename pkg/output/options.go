package output

import (
	"regexp"

	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/output/tuning"
)

// settings are all that the user has said about one command.
type settings struct {
	options           filter.Options
	enabled, autoTune bool
	// Tuning leaves alone what the user has set. Threshold, head and tail count
	// as one, since a longer head would defeat a low threshold.
	fixedLines, fixedErrorTail bool
}

// resolve lays the config and the flags over the defaults; later layers win,
// and patterns add up.
func resolve(conf config.Config, programs []string, flags config.Overrides) settings {
	layers := []config.Overrides{conf.Defaults}
	for _, program := range programs {
		layers = append(layers, conf.Command[program])
	}
	s := settings{options: filter.Defaults(), enabled: true, autoTune: true}
	for _, layer := range append(layers, flags) {
		setFlag(&s.enabled, layer.Enabled)
		setFlag(&s.autoTune, layer.AutoTune)
		setFlag(&s.options.Squelch, layer.Squelch)
		setFlag(&s.options.OnlyErrors, layer.OnlyErrors)
		setCount(&s.options.Threshold, layer.Threshold, &s.fixedLines)
		setCount(&s.options.Head, layer.Head, &s.fixedLines)
		setCount(&s.options.Tail, layer.Tail, &s.fixedLines)
		setCount(&s.options.TailError, layer.TailError, &s.fixedErrorTail)
		s.options.Keep = appendCompiled(s.options.Keep, layer.Keep)
		s.options.Drop = appendCompiled(s.options.Drop, layer.Drop)
	}
	return s
}

// tuned returns the options under the signals, and whether they differ.
func (s settings) tuned(signals tuning.Signals) (filter.Options, bool) {
	if !s.enabled || !s.autoTune {
		return s.options, false
	}
	options := signals.Loosen(s.options)
	if s.fixedLines {
		options.Threshold, options.Head, options.Tail = s.options.Threshold, s.options.Head, s.options.Tail
	}
	if s.fixedErrorTail {
		options.TailError = s.options.TailError
	}
	return options, options.Leniency > 0 || options.TailError != s.options.TailError
}

func setFlag(target, value *bool) {
	if value != nil {
		*target = *value
	}
}

func setCount(target *int, value *uint32, fixed *bool) {
	if value != nil {
		*target, *fixed = int(*value), true
	}
}

func appendCompiled(list []*regexp.Regexp, patterns []config.Pattern) []*regexp.Regexp {
	for _, pattern := range patterns {
		list = append(list, regexp.MustCompile(pattern.String()))
	}
	return list
}
