package shell

import (
	"path"
	"slices"
	"strings"

	"hookctl/pkg/filter/intent"
)

// testIntent tells whether a call runs tests, and whether it picks them by name.
func testIntent(c call) intent.Set {
	const (
		runners = "pytest py.test unittest tox jest vitest mocha ava tap rspec " +
			"phpunit pest prove bats ctest gotestsum"
		cargoOptions = "-p --package --test --features -F --bin"
		pickers      = "-run -test.run -k -t -g -e -R --testNamePattern --test-name-pattern " +
			"--grep --example --filter --tests -Dtest"
	)
	runsTestTask := slices.ContainsFunc(c.args[:min(3, len(c.args))], isTestTask)
	if !among(c.program, runners) && !c.has("--test") && !runsTestTask {
		return 0
	}
	if c.has("--collect-only --co --list --listTests -list") {
		return intent.Lists
	}
	isTestID := func(arg string) bool { return strings.Contains(arg, "::") && !c.has("--skip --deselect") }
	cargoFilter := c.program == "cargo" && !c.has("--skip") && len(c.operands(cargoOptions)) > 1
	if c.has(pickers) || cargoFilter || slices.ContainsFunc(c.args, isTestID) {
		return intent.Tests | intent.NamesTests
	}
	files := slices.DeleteFunc(c.operands(fileOptions), func(arg string) bool { return !isTestFile(arg) })
	switch {
	case len(files) == 1, c.program == "cargo" && c.has("--test"):
		return intent.Tests | intent.NamesTests
	case len(files) > 1, picksByPattern(c):
		return intent.Tests | intent.NamesFiles
	}
	return intent.Tests
}

// picksByPattern matches "jest cart --verbose", where a word picks the files whose names hold it.
func picksByPattern(c call) bool {
	patterns := slices.DeleteFunc(c.operands(fileOptions+" --reporter"), func(arg string) bool { return arg == "run" })
	return among(c.program, "jest vitest") && c.mentions("verbose") && len(patterns) > 0
}

// fileOptions take a file that holds no tests.
const fileOptions = "-c --config -r --require --import --ignore --bootstrap"

// isTestFile matches one file of source code, and a module such as tests.test_cart.
func isTestFile(arg string) bool {
	const extensions = ".py .js .jsx .mjs .cjs .ts .tsx .mts .rb .php .go .exs .lua .bats .t .dart"
	extension := path.Ext(strings.TrimRight(arg, ":0123456789"))
	return !strings.Contains(arg, "*") && (among(extension, extensions) || strings.HasPrefix(extension, ".test_"))
}

// isTestTask matches "test" as in go test, and tasks such as "test:ci".
func isTestTask(arg string) bool {
	return among(arg, "test tests nextest") || strings.HasPrefix(arg, "test:") || strings.HasSuffix(arg, ":test")
}
