package output

import (
	"maps"
	"regexp"
	"slices"

	"hookctl/pkg/config"
	"hookctl/pkg/filter"
	"hookctl/pkg/shell"
)

// settings are all that the user and the project have said about one command.
type settings struct {
	options           filter.Options
	enabled, autoTune bool
}

// resolve lays over the defaults the user's config, the project's limits, the flags and HOOKCTL=off,
// in that order. A later layer wins, and patterns add up.
func resolve(conf config.Config, line shell.Line, flags config.Overrides) settings {
	s := settings{options: filter.Defaults(), enabled: true, autoTune: true}
	s.override(conf.Defaults)
	for _, key := range line.Matching(slices.Collect(maps.Keys(conf.Command))) {
		s.override(conf.Command[key])
	}
	s.limit(conf.Project.Defaults)
	for _, key := range line.Matching(slices.Collect(maps.Keys(conf.Project.Command))) {
		s.limit(conf.Project.Command[key])
	}
	s.override(flags)
	s.enabled = s.enabled && !line.Off
	return s
}

func (s *settings) override(layer config.Overrides) {
	o := &s.options
	asksForCut := layer.Threshold != nil || layer.Head != nil || layer.Tail != nil
	asksForErrors := layer.OnlyErrors != nil && *layer.OnlyErrors
	switch {
	case layer.Mode != config.Mode{}:
		o.Mode, o.HeadAndTail = filterMode(layer.Mode), asksForCut && layer.Mode != config.Lossless
	case (asksForCut || asksForErrors) && o.Mode == filter.Lossless:
		o.Mode, o.HeadAndTail = filter.Careful, asksForCut
	case asksForCut:
		o.HeadAndTail = true
	}
	setFlag(&s.enabled, layer.Enabled)
	setFlag(&s.autoTune, layer.AutoTune)
	setFlag(&o.Squelch, layer.Squelch)
	setFlag(&o.OnlyErrors, layer.OnlyErrors)
	setCount(&o.Threshold, layer.Threshold)
	setCount(&o.Head, layer.Head)
	setCount(&o.Tail, layer.Tail)
	setCount(&o.TailError, layer.TailError)
	o.Keep = appendCompiled(o.Keep, layer.Keep)
	o.Drop = appendCompiled(o.Drop, layer.Drop)
}

// limit can only make the filter keep more.
func (s *settings) limit(limits config.Limits) {
	o := &s.options
	s.enabled = s.enabled && !limits.Exempt
	o.Keep = appendCompiled(o.Keep, limits.Keep)
	switch {
	case limits.Mode == config.Lossless:
		o.Mode, o.HeadAndTail, o.OnlyErrors, o.Drop = filter.Lossless, false, false, nil
	case limits.Mode == config.Careful && o.Mode != filter.Lossless:
		o.Mode, o.HeadAndTail = filter.Careful, false
	}
}

func filterMode(mode config.Mode) filter.Mode {
	switch mode {
	case config.Lossless:
		return filter.Lossless
	case config.Aggressive:
		return filter.Aggressive
	}
	return filter.Careful
}

func setFlag(target, value *bool) {
	if value != nil {
		*target = *value
	}
}

func setCount(target *int, value *uint32) {
	if value != nil {
		*target = int(*value)
	}
}

func appendCompiled(list []*regexp.Regexp, patterns []config.Pattern) []*regexp.Regexp {
	for _, pattern := range patterns {
		list = append(list, regexp.MustCompile(pattern.String()))
	}
	return list
}
