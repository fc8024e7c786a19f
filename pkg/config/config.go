package config

import (
	"cmp"
	"time"
)

// Config is config.toml. A nil field was not set by the user; the methods give the defaults.
type Config struct {
	Filter   Switch               `toml:"filter"`
	Memory   Memory               `toml:"memory"`
	Compact  Compact              `toml:"compact"`
	Defaults Overrides            `toml:"defaults"`
	Command  map[string]Overrides `toml:"command"`
	MCP      map[string]Server    `toml:"mcp"`
	Proxy    Proxy                `toml:"proxy"`
	// Project is filled by LoadFor.
	Project ProjectFile `toml:"-"`
}

// The defaults of [memory] and [compact].
const (
	DefaultKeepDays   = 30
	DefaultKeepTokens = 40_000
	DefaultAfterIdle  = time.Hour
)

// Memory is the [memory] table.
type Memory struct {
	Switch
	KeepDays *uint16  `toml:"keep_days"`
	Location Location `toml:"location"`
	Pointer  *bool    `toml:"point_to_last"`
}

// InProject reports whether memory files go in the project, and not beside the transcripts.
func (m Memory) InProject() bool { return m.Location == InProject }

// PointsToLast reports whether a new conversation is told where the last one's memory is.
func (m Memory) PointsToLast() bool { return valueOr(m.Pointer, true) }

// Compact is the [compact] table.
type Compact struct {
	Switch
	KeepTokens *uint32   `toml:"keep_tokens"`
	AfterIdle  *Duration `toml:"after_idle"`
	AtTokens   uint32    `toml:"at_tokens"`
}

// Budget is the most tokens that a compaction leaves.
func (c Compact) Budget() int { return int(valueOr(c.KeepTokens, DefaultKeepTokens)) }

// IdleTime is how long a conversation rests before it is compacted early. Zero means never.
func (c Compact) IdleTime() time.Duration {
	return valueOr(c.AfterIdle, Duration{DefaultAfterIdle}).Duration
}

// Overrides are the keys of [defaults] and [command.NAME].
type Overrides struct {
	Enabled    *bool     `toml:"enabled"`
	Mode       Mode      `toml:"mode"`
	Threshold  *uint32   `toml:"threshold"`
	Head       *uint32   `toml:"head"`
	Tail       *uint32   `toml:"tail"`
	TailError  *uint32   `toml:"tail_error"`
	Squelch    *bool     `toml:"squelch"`
	OnlyErrors *bool     `toml:"only_errors"`
	AutoTune   *bool     `toml:"auto_tune"`
	Keep       []Pattern `toml:"keep"`
	Drop       []Pattern `toml:"drop"`
}

// Server is an [mcp.SERVER] table.
type Server struct {
	Enabled *bool `toml:"enabled"`
	Mode    Mode  `toml:"mode"`
}

// ForServer gives the mode for an MCP server's results, and whether they are filtered at all.
func (c Config) ForServer(name string) (mode Mode, enabled bool) {
	server := ofServer(c.MCP, name)
	mode, enabled = cmp.Or(server.Mode, Lossless), valueOr(cmp.Or(server.Enabled, c.Defaults.Enabled), true)
	for _, limits := range [...]Limits{c.Project.Defaults, ofServer(c.Project.MCP, name)} {
		mode, enabled = mode.AtMost(limits.Mode), enabled && !limits.Exempt
	}
	return mode, enabled
}

func valueOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}
