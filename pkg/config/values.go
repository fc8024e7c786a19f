package config

import (
	"fmt"
	"regexp/syntax"
	"time"
)

// The types here refuse a bad value while the decoder still knows its line. Each is a struct because
// the decoder would fill a string or a number directly, without the check.

// Mode says how much the filter may drop. The zero value means that it was not set.
type Mode struct{ name string }

// The modes, from the one that keeps most.
var (
	Lossless   = Mode{"lossless"}
	Careful    = Mode{"careful"}
	Aggressive = Mode{"aggressive"}
)

func (m Mode) String() string { return m.name }

// AtMost is the one of two modes that drops less. A limit that is not set changes nothing.
func (m Mode) AtMost(limit Mode) Mode {
	if limit == Lossless || limit == Careful && m == Aggressive {
		return limit
	}
	return m
}

// UnmarshalText accepts the name of a mode.
func (m *Mode) UnmarshalText(text []byte) error {
	switch m.name = string(text); *m {
	case Lossless, Careful, Aggressive:
		return nil
	}
	return fmt.Errorf(`mode must be "careful", "lossless" or "aggressive", not %q`, text)
}

// Location says where memory files are kept. The zero value means that it was not set.
type Location struct{ name string }

// The locations.
var (
	BesideTranscripts = Location{"transcripts"}
	InProject         = Location{"project"}
)

// UnmarshalText accepts the name of a location.
func (l *Location) UnmarshalText(text []byte) error {
	if l.name = string(text); *l != BesideTranscripts && *l != InProject {
		return fmt.Errorf(`location must be "transcripts" or "project", not %q`, text)
	}
	return nil
}

// Duration is a length of time that is not negative.
type Duration struct{ time.Duration }

// UnmarshalText accepts what time.ParseDuration does.
func (d *Duration) UnmarshalText(text []byte) (err error) {
	if d.Duration, err = time.ParseDuration(string(text)); err != nil || d.Duration < 0 {
		return fmt.Errorf(`a time is written like "45m" or "2h", or "0" for never, not %q`, text)
	}
	return nil
}

// Pattern is a regular expression that is known to parse. Compiling is left to
// the one command that needs it.
type Pattern struct{ source string }

func (p Pattern) String() string { return p.source }

// UnmarshalText accepts Go's syntax for regular expressions.
func (p *Pattern) UnmarshalText(text []byte) error {
	p.source = string(text)
	_, err := syntax.Parse(p.source, syntax.Perl)
	return err
}
