package shape

import (
	"slices"
	"strings"

	"hookctl/internal/strs"
	"hookctl/pkg/filter/page"
)

// traces folds the frames of libraries and runtimes. The first and the last
// frame of a trace stay, whoever owns them.
func traces(lines []*page.Line, c *Context) {
	for i := 0; i < len(lines); i++ {
		var frames [][]*page.Line
		for n := frameLength(lines[i:]); n > 0; n = frameLength(lines[i:]) {
			frames = append(frames, lines[i:i+n])
			i += n
		}
		// Where no frame looks like the project's, the project is one of the libraries.
		keep, isForeign := c.scaled(1), isRuntimeFrame
		if slices.ContainsFunc(frames, func(frame []*page.Line) bool { return !isLibraryFrame(frame) }) {
			isForeign = isLibraryFrame
		}
		for k, frame := range frames {
			switch {
			case k >= keep && k < len(frames)-keep && isForeign(frame) && c.mayDrop():
				foldAll(frame, "library frames")
			default:
				for _, line := range frame {
					line.Level = page.Detail // A function may well be named "fail".
				}
			}
		}
	}
}

// frameLength is the number of lines in the stack frame that the lines start with, or 0.
func frameLength(lines []*page.Line) int {
	if len(lines) == 0 {
		return 0
	}
	line := page.Untagged(lines[0].Text)
	indent := page.Indent(line)
	text, next := line[indent:], ""
	if len(lines) > 1 {
		next = page.Untagged(lines[1].Text)
	}
	switch {
	case strings.HasPrefix(text, `File "`) && strings.Contains(text, `", line `): // Python, with source and carets
		n := 1
		for n < len(lines) && page.Indent(page.Untagged(lines[n].Text)) > indent {
			n++
		}
		return n
	case indent > 0 && strs.HasPrefix(text, "at ", "❯ ") && strings.ContainsAny(text, ":("), // JavaScript, Java, .NET
		strs.HasPrefix(text, "from ", "# ") && strings.Contains(text, ":in "),                                 // Ruby
		indent > 0 && strings.HasPrefix(text, "(") && strs.Contains(text, ".ex:", ".exs:", ".erl:"),           // Elixir
		strings.HasPrefix(text, "#") && page.StartsWithDigit(text[1:]) && strs.Contains(text, ".php(", " 0x"): // PHP, gdb, sanitizers
		return 1
	case strings.HasPrefix(next, "\t") && strings.Contains(next, ".go:") && indent == 0 && (strings.HasSuffix(text, ")") || strings.HasPrefix(text, "created by ")),
		indent > 0 && page.StartsWithDigit(text) && strings.HasPrefix(text[page.Digits(text):], ": ") && strings.HasPrefix(strings.TrimSpace(next), "at "): // Go, Rust
		return 2
	}
	return 0
}

// isRuntimeFrame matches the frames of a language's own library and of test frameworks.
func isRuntimeFrame(frame []*page.Line) bool {
	place, function := placeOf(frame)
	return strs.Contains(place, "node:", "(<anonymous>)", "<frozen ", "<internal:", "/src/runtime/", "/src/testing/", "/src/net/http/", "/src/reflect/",
		"/rustc/", "(elixir ", "(stdlib ", "(ex_unit ", "node_modules/") ||
		strs.HasPrefix(function, "java.", "javax.", "jdk.", "sun.", "kotlin.", "scala.", "junit.", "org.junit.", "System.", "Xunit.", "NUnit.")
}

func isLibraryFrame(frame []*page.Line) bool {
	place, function := placeOf(frame)
	return isRuntimeFrame(frame) || !strs.Contains(place, "Test.java", "Tests.java", "Test.kt", "Tests.cs", "Test.cs") && (strs.Contains(place,
		"site-packages", "dist-packages", "/lib/python", "/gems/", "/lib/ruby/", "/vendor/", "/pkg/mod/", "/.cargo/registry/") ||
		strs.HasPrefix(function, "jakarta.", "kotlinx.", "org.apache.", "org.springframework.", "org.gradle.", "org.hibernate.", "org.mockito.",
			"org.codehaus.", "org.eclipse.", "io.netty.", "reactor.", "Microsoft."))
}

// placeOf is the line that names a frame's file, and the function after its "at".
func placeOf(frame []*page.Line) (place, function string) {
	place = frame[0].Text
	if len(frame) == 2 && !strings.Contains(place, `File "`) {
		place = frame[1].Text
	}
	if name, ok := strings.CutPrefix(strings.TrimSpace(page.Untagged(place)), "at "); ok {
		function = strings.TrimPrefix(name, "app//")
	}
	return place, function
}
