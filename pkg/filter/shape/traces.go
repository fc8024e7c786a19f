package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/form"
	"hookctl/pkg/filter/page"
)

// traces omits the frames of libraries and runtimes. The first and the last
// frame of a trace stay, whoever owns them.
func traces(lines []*page.Line, _ *Context) {
	var frames [][]*page.Line
	for i := 0; i < len(lines); i++ {
		frames = frames[:0]
		for n := frameLength(lines[i:]); n > 0; n = frameLength(lines[i:]) {
			frames = append(frames, lines[i:i+n])
			i += n
		}
		// Where no frame looks like the project's, the project is one of the libraries.
		isForeign := isRuntimeFrame
		if slices.ContainsFunc(frames, func(frame []*page.Line) bool { return !isLibraryFrame(frame) }) {
			isForeign = isLibraryFrame
		}
		for k, frame := range frames {
			for _, line := range frame {
				line.Attach() // A function may well be named "fail".
			}
			if k > 0 && k < len(frames)-1 && isForeign(frame) {
				omitAll(frame, "library frames")
			}
		}
	}
}

// selfAddresses omits the line with which pytest shows a method's self, where that has no text of its own.
func selfAddresses(lines []*page.Line, c *Context) {
	if !c.seen[form.Pytest] {
		return
	}
	for _, line := range lines {
		if line.Reported() && form.Matches("self = <{word} object at 0x{hex}>", line.Body()) {
			line.Omit("self")
		}
	}
}

// frameLength is the number of lines in the stack frame that the lines start with, or 0.
func frameLength(lines []*page.Line) int {
	if len(lines) == 0 {
		return 0
	}
	indent := page.Indent(lines[0].Body())
	text, next := lines[0].Body()[indent:], ""
	if len(lines) > 1 {
		next = lines[1].Body()
	}
	switch {
	case strings.HasPrefix(text, `File "`) && form.Matches(`File "{text}", line {n}, in {word}`, text):
		return 1 + pythonSourceLength(lines)
	case isOneLineFrame(text, indent > 0):
		return 1
	case indent == 0 && strings.HasPrefix(next, "\t") && isGoFrame(text, next):
		return 2
	case indent > 0 && form.Matches("{n}: {text}", text) && form.Matches("{_}at {word}.rs:{n}:{n}", next): // Rust
		return 2
	}
	return 0
}

// pythonSourceLength counts the line of source and the carets below a frame. Frames such as <frozen os> have none.
func pythonSourceLength(lines []*page.Line) int {
	isSource := len(lines) > 1 && page.Indent(lines[1].Body()) == page.Indent(lines[0].Body())+2
	switch {
	case !isSource || strings.Contains(lines[0].Text(), `File "<`):
		return 0
	case len(lines) > 2 && isCaret(lines[2].Body()):
		return 2
	}
	return 1
}

func isOneLineFrame(text string, indented bool) bool {
	switch {
	case strings.HasPrefix(text, "at "): // JavaScript, Java and .NET
		return indented && matchesAny(text,
			"at {text}:{n}{)|}", "at {text} (<anonymous>)", "at {word}({Native Method|Unknown Source})",
			"at {word}({word}:{n}) {~[|[}{word}]", "at {text}:line {n}",
			"at {word}.{word}({text})", "at {word}.{word}()")
	case strings.HasPrefix(text, "❯ "): // Vitest
		return indented && form.Matches("❯ {text}:{n}:{n}", text)
	case strs.HasPrefix(text, "from ", "#"): // Ruby, PHP, gdb and sanitizers
		return matchesAny(text, "{from|#} {word}:{n}:in {text}'", "#{n} {word}.php({n}): {text}",
			"#{n}{_}0x{hex} {text}")
	case strings.HasPrefix(text, "("): // Elixir
		return indented && form.Matches("({word} {word}) {word}.{ex|exs|erl}:{n}: {text}/{n}", text)
	}
	return false
}

func isGoFrame(function, place string) bool {
	return matchesAny(place, "\t{text}.go:{n} +0x{word}", "\t{text}.go:{n}") &&
		matchesAny(function, "{word}()", "{word}({0x|{|...}{text}", "created by {word}",
			"created by {word} in goroutine {n}")
}

func matchesAny(text string, patterns ...string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return form.Matches(pattern, text) })
}

// isRuntimeFrame matches the frames of a language's own library and of test frameworks.
func isRuntimeFrame(frame []*page.Line) bool {
	place, function := placeOf(frame)
	return strs.Contains(place, "node:", "(<anonymous>)", "<frozen ", "<internal:", "/src/runtime/", "/src/testing/",
		"/src/net/http/", "/src/reflect/", "/rustc/", "(elixir ", "(stdlib ", "(ex_unit ", "node_modules/") ||
		strs.HasPrefix(function, "java.", "javax.", "jdk.", "sun.", "kotlin.", "scala.", "junit.", "org.junit.",
			"System.", "Xunit.", "NUnit.")
}

func isLibraryFrame(frame []*page.Line) bool {
	place, function := placeOf(frame)
	switch {
	case isRuntimeFrame(frame):
		return true
	case strs.Contains(place, "Test.java", "Tests.java", "Test.kt", "Tests.cs", "Test.cs"):
		return false
	}
	return strs.Contains(place, "site-packages", "dist-packages", "/lib/python", "/gems/", "/lib/ruby/", "/vendor/",
		"/pkg/mod/", "/.cargo/registry/") ||
		strs.HasPrefix(function, "jakarta.", "kotlinx.", "org.apache.", "org.springframework.", "org.gradle.",
			"org.hibernate.", "org.mockito.", "org.codehaus.", "org.eclipse.", "io.netty.", "reactor.", "Microsoft.")
}

// placeOf is the line that names a frame's file, and the function after its "at".
func placeOf(frame []*page.Line) (place, function string) {
	place = frame[0].Body()
	if len(frame) == 2 && !strings.Contains(place, `File "`) {
		place = frame[1].Body()
	}
	if name, ok := strings.CutPrefix(strings.TrimSpace(place), "at "); ok {
		function = strings.TrimPrefix(name, "app//")
	}
	return place, function
}
