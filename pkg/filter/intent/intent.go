// Package intent describes what the agent asked for when it ran a command. The
// filter keeps whatever was asked for, and needs no parser of its own to know it.
package intent

// Intent is what one call asks for. The zero value says nothing about the call,
// and the filter then goes by the text alone.
type Intent struct {
	Set
	// Patterns are what the call searches for.
	Patterns []string
}

// Set holds the kinds of request. A compound command has those of all its parts that print.
type Set uint32

const (
	// Reads prints a file or a document. A command that does not parse might, too.
	Reads Set = 1 << iota
	// ReadsLog prints a log.
	ReadsLog
	// ReadsSaved prints output that the filter or the client saved earlier.
	ReadsSaved
	// Searches prints the hits of a pattern.
	Searches
	// Quotes prints hits that are lines of files, whose spacing counts.
	Quotes
	// Numbers puts a line number before each hit.
	Numbers
	// Selects prints the fields, rows or commands that the command names.
	Selects
	// Lists prints names or rows, each of which may be the one that is wanted.
	Lists
	// Bounded prints as many lines of a log as the agent chose, as tail -n 30 does.
	Bounded
	// Capped output has a limit that the agent chose, as after a pipe into tail.
	Capped
	// Tests runs a test suite.
	Tests
	// OnlyTests means that nothing else prints.
	OnlyTests
	// NamesTests picks tests by name, or picks one file of tests.
	NamesTests
	// NamesFiles picks several files of tests.
	NamesFiles
	// NamesLock asks for the changes to a lock file.
	NamesLock
	// RunsTasks starts a task runner, which prints each task's command.
	RunsTasks
	// Filtered output has been through hookctl.
	Filtered
)

// Has reports whether any of the given requests is in the set.
func (s Set) Has(others Set) bool { return s&others != 0 }
