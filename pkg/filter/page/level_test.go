package page

import "testing"

func TestClassify(t *testing.T) {
	for want, lines := range map[Level][]string{
		Failure: {
			"fatal: not a git repository", "panic: runtime trouble", "Traceback (most recent call last):",
			"ValueError: x", "exit status 2", "exited with code 137", "HTTP/1.1 503", "错误: x", "E   assert 1 == 2",
		},
		Warning: {"warning: unexpected `cfg` name", "WARN could not read the cache", "status=404"},
		Total:   {"12 passed in 0.1s"},
		Plain: {
			"--- PASS: TestPanic (0.00s)", "  ✓ reports an error", "[web] test error ... ok", "exit status 0",
			"0 errors", "failed=0", "src/errors.go",
		},
	} {
		for _, line := range lines {
			if got := Classify(line); got != want {
				t.Errorf("%q has level %d, want %d", line, got, want)
			}
		}
	}
}
