package shell

import (
	"path"
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/intent"
)

const runners = "pytest py.test unittest tox jest vitest mocha ava tap rspec phpunit pest prove bats ctest gotestsum"

// testIntent tells whether a call runs tests, and whether it picks them by name.
func testIntent(c call) intent.Set {
	c, runsTests := testCall(c)
	if !runsTests {
		return 0
	}
	if c.has("--collect-only --co --list --listTests -list") {
		return intent.Lists
	}
	if picksByName(c) {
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

// testCall finds the call that runs tests, also behind a launcher that we do not know.
func testCall(c call) (runner call, found bool) {
	const interpreters = "node bun deno tsx ruby php perl python python3"
	const mostLauncherArgs = 8
	leading := c.args[:min(mostLauncherArgs, len(c.args))]
	switch {
	case among(c.program, runners), c.has("--test --tests -Dtest --gtest_filter"):
		return c, true
	case c.has("install add i remove uninstall update upgrade why show"):
		return c, false // A runner's name is that of a package here.
	case among(c.program, interpreters) && isNamedAsTests(first(c.operands(fileOptions))):
		return c, true
	}
	if i := slices.IndexFunc(leading, func(arg string) bool { return among(baseName(arg), runners) }); i >= 0 {
		return call{program: baseName(c.args[i]), args: c.args[i+1:]}, true
	}
	if i := slices.IndexFunc(leading, isTestTask); i > 2 && among(c.program, "npm pnpm yarn bun mvn mvnw gradlew") {
		return call{program: c.program, args: c.args[i:]}, true // The options before the task pick a package.
	}
	return c, slices.ContainsFunc(c.args[:min(3, len(c.args))], isTestTask)
}

func picksByName(c call) bool {
	const (
		cargoOptions = "-p --package --test --features -F --bin"
		pickers      = "-run -test.run -k -t -g -e -R --testNamePattern --test-name-pattern " +
			"--grep --example --filter --tests -Dtest --gtest_filter"
	)
	isTestID := func(arg string) bool { return strings.Contains(arg, "::") && !c.has("--skip --deselect") }
	if c.has(pickers) || slices.ContainsFunc(c.args, isTestID) {
		return true
	}
	switch c.program {
	case "cargo":
		return !c.has("--skip") && len(c.operands(cargoOptions)) > 1
	case "pytest":
		isKeyword := func(arg string) bool { return strings.HasPrefix(arg, "-k") }
		return c.hasLetter("k") || slices.ContainsFunc(c.args, isKeyword)
	case "unittest":
		return len(c.operands("")) > 0 && !c.has("discover")
	}
	return false
}

// isNamedAsTests matches test_cart.py, cart.test.js and cart_spec.rb.
func isNamedAsTests(file string) bool {
	name := baseName(file)
	isMarked := strings.HasPrefix(name, "test_") || strs.Contains(name, "_test.", ".test.", "_spec.", ".spec.")
	return isMarked && isTestFile(name)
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
