package memory

import (
	"testing"

	"hookctl/pkg/conversation"
)

func TestALaterRunSettlesAFailure(t *testing.T) {
	const settled, open, hidden = "settled", "open", "run since, with its exit code hidden"
	for _, c := range []struct {
		failed, later, want string
		powerShell          bool
	}{
		{failed: "cd shop && go test", later: "go test", want: settled},
		{failed: "cd shop && go test", later: `go vet && go "test" >log 2>&1`, want: settled},
		{failed: "cd shop && go test", later: "go test 2>&1 | tail", want: hidden},
		{failed: "cd shop && go test", later: "go test || true", want: hidden},
		{failed: "cd shop && go test", later: "go test\necho done", want: hidden},
		{failed: "cd shop && go test", later: "go test &", want: hidden},
		{failed: "cd shop && go test", later: "cd api && go test", want: open},
		{failed: "cd shop && go test", later: "go test -run TestTax", want: open},
		{failed: "cd shop && go test", later: `echo "a && go test && b"`, want: open},
		{failed: "go vet && go test", later: "go test", want: open},
		{failed: "CGO_ENABLED=0 go test", later: "go test", want: open},
		{failed: "cd gone", later: "ls", want: open},
		{failed: "if (", later: "if (", want: settled},
		{failed: `.\test.ps1 $A`, later: `.\test.ps1 $A`, want: settled, powerShell: true},
		{failed: `.\test.ps1 $A`, later: `.\test.ps1 '$A'`, want: open, powerShell: true},
	} {
		failures := stillFailing([]conversation.Run{
			{Command: c.failed, ExitCode: 1, PowerShell: c.powerShell}, {Command: c.later, PowerShell: c.powerShell},
		})
		got := settled
		if len(failures) > 0 {
			got = map[bool]string{true: hidden, false: open}[failures[0].RunSince]
		}
		if got != c.want {
			t.Errorf("%q after %q: %s", c.later, c.failed, got)
		}
	}
}

func TestTheKeyErrorSaysWhy(t *testing.T) {
	for output, want := range map[string]string{
		"ok  a\n  cart_test.go:9: got 3\n--- FAIL: TestCart\nFAIL": "cart_test.go:9: got 3 ⏎ --- FAIL: TestCart",
		"Traceback (last):\n  File x\n    f()\nValueError: no":     "Traceback (last): ⏎ ValueError: no",
		"--- PASS: TestError (0.0s)\nDisk quota exceeded\n42":      "Disk quota exceeded",
		"": "",
	} {
		if got := keyError(output); got != want {
			t.Errorf("%q gives %q", output, got)
		}
	}
}
