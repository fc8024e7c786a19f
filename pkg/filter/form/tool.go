package form

// Tool is a program, or a family of programs that print alike.
type Tool uint8

// The test runners come first.
const (
	GoTest Tool = iota
	CargoTest
	Pytest
	Unittest
	// Ticks are the runners that put a tick before a test's name, such as Jest, Mocha and Vitest.
	Ticks
	TAP
	GoogleTest
	// OtherRunner stands for the runners with few forms, such as CTest and RSpec. They share their evidence.
	OtherRunner

	Cargo
	GoBuild
	Make
	Xcode
	Gradle
	Apt
	Pip
	Node
	Docker
	Git
	GitHooks
	Tasks
	Actions
	Watch

	// Tools is the number of tools.
	Tools
)

// RunsTests reports whether the tool is a test runner.
func (t Tool) RunsTests() bool { return t <= OtherRunner }
