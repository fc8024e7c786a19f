package hook

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"hookctl/pkg/config"
	"hookctl/pkg/hook/errlog"
)

// TestMain lets the test binary stand in for a hook that does what its event says.
func TestMain(m *testing.M) {
	if os.Getenv("HOOKCTL_TEST_AS_HOOK") == "" {
		os.Exit(m.Run())
	}
	Main("sample", func(call Call) ([]byte, error) {
		switch string(call.Input) {
		case "panic":
			panic("out of range")
		case "partly":
			return []byte("a reply"), errors.New("and an error")
		}
		return fmt.Appendf(nil, "%d bytes", len(call.Input)), nil
	})
}

// runHook fails the test unless the hook exits 0 with nothing on stderr.
func runHook(t *testing.T, stdin io.Reader) (reply, logged string) {
	t.Helper()
	paths := config.DefaultPaths(t.TempDir())
	if err := paths.Enable(); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	cmd := exec.Command(os.Args[0])
	cmd.Env = []string{"HOOKCTL_TEST_AS_HOOK=1", "HOME=" + paths.Home, "GOCOVERDIR=" + paths.Home}
	cmd.Stdin, cmd.Stderr = stdin, &stderr
	stdout, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%v: %s", err, &stderr)
	}
	entries, _ := errlog.Since(paths.State, time.Time{})
	for _, entry := range entries {
		logged += entry.Hook + ": " + entry.Message
	}
	return string(stdout), logged
}

func TestAFaultIsLoggedAndNeverBlocksTheAgent(t *testing.T) {
	for event, want := range map[string][2]string{
		"panic":      {"", "sample: panic: out of range"},
		"partly":     {"a reply", "sample: and an error"},
		"\ufefffine": {"4 bytes", ""},
	} {
		if reply, logged := runHook(t, strings.NewReader(event)); [2]string{reply, logged} != want {
			t.Errorf("%s: replied %q and logged %q, want %q", event, reply, logged, want)
		}
	}
}

// trickle gives one byte at a time, with a pause before each.
type trickle struct{ io.Reader }

func (r trickle) Read(buffer []byte) (int, error) {
	time.Sleep(inputPatience / 4)
	return r.Reader.Read(buffer[:1])
}

func TestALargeEventMayTakeItsTime(t *testing.T) {
	start, end := strings.NewReader(strings.Repeat(" ", 2*usualEventSize)), strings.NewReader("ended")
	reply, logged := runHook(t, io.MultiReader(start, trickle{end}))
	if reply != fmt.Sprint(2*usualEventSize+len("ended"), " bytes") {
		t.Errorf("replied %q and logged %q", reply, logged)
	}
}

func TestEventsArriveWholeUpToTheLimit(t *testing.T) {
	for _, size := range []int{0, usualEventSize - 1, usualEventSize, usualEventSize + 1, 3 << 20} {
		sent := bytes.Repeat([]byte("0123456"), size)[:size]
		if got, err := readEvent(iotest.HalfReader(bytes.NewReader(sent)), func() {}); !bytes.Equal(got, sent) {
			t.Errorf("got %d of %d bytes, %v", len(got), size, err)
		}
	}
	for size, fits := range map[int64]bool{MaxEventSize: true, MaxEventSize + 2: false} {
		stdin := &io.LimitedReader{R: untouched{}, N: size}
		got, err := readEvent(stdin, func() {})
		if arrived := err == nil && int64(len(got)) == size; arrived != fits || stdin.N > 0 {
			t.Errorf("got %d of %d bytes with %d left unread, %v", len(got), size, stdin.N, err)
		}
	}
}

// untouched reads endlessly without writing, so that a huge event takes no memory.
type untouched struct{}

func (untouched) Read(buffer []byte) (int, error) { return len(buffer), nil }
